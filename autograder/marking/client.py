"""Starts the server and asks it what the page would, for the benchmark and the tests."""

import subprocess
import sys
from pathlib import Path
from typing import Any

import requests

from autograder.errors import GraderError

TIMEOUT_SECONDS = 300


class PageClient:
    """Runs the marking page's server in a child process, and sends it requests."""

    def __init__(self, out: Path) -> None:
        command = [sys.executable, "-m", "autograder", "mark", "--out", str(out), "--no-browser"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        words = (word for line in self.process.stdout or () for word in line.split())
        self.address = next((word for word in words if word.startswith("http://")), "")
        self.session = requests.Session()
        self.session.trust_env = False  # a proxy must not see the token
        if not self.address:
            self.close()
            raise GraderError("The marking page did not start.")

    def ask(self, path: str, body: Any = None) -> Any:
        """Sends a GET, or a POST if there is a body, and returns the JSON. Raises on a refusal."""
        method = "GET" if body is None else "POST"
        reply = self.session.request(
            method, self.address + path, json=body, timeout=TIMEOUT_SECONDS
        )
        if not reply.ok:
            raise GraderError(f"The marking page refused {path}: {reply.text}")
        return reply.json()

    def close(self) -> None:
        """Stops the server as Ctrl-C would."""
        self.session.close()
        with self.process:
            self.process.terminate()
            self.process.wait()
