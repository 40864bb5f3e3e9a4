"""The grader's side of containment: scratch folders, and the servers that run jobs."""

import errno
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from autograder.errors import GraderError
from autograder.sandbox.copies import is_open_to_all
from autograder.sandbox.disk import disk_is_full
from autograder.sandbox.interpreter import Interpreter, find_interpreter
from autograder.sandbox.job import Ending, Job, Layers

LAYERS = ("limits", "user", "landlock", "seccomp")
HOME_VARIABLES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")


def _turned_off() -> set[str]:
    """The names in AUTOGRADER_WITHOUT, which must all be known."""
    names = set(os.environ.get("AUTOGRADER_WITHOUT", "").replace(",", " ").split())
    known = (*LAYERS, "warm")
    if unknown := names.difference(known):
        raise GraderError(f"AUTOGRADER_WITHOUT takes {', '.join(known)}, not {min(unknown)}.")
    return names


def wanted_layers() -> list[str]:
    """The layers that AUTOGRADER_WITHOUT leaves on."""
    return [layer for layer in LAYERS if layer not in _turned_off()]


class Sandbox:
    """Runs up to `size` jobs at once, inside those of the layers that work on this machine."""

    def __init__(self, size: int, layers: Collection[str]) -> None:
        self.size = size
        self.settings = {"layers": list(layers), "warm": "warm" not in _turned_off()}
        self.is_root = sys.platform == "linux" and "user" in layers and os.geteuid() == 0
        self.python = find_interpreter(self.is_root)
        self.first = Server(self.python, self.settings)  # it finds out which layers work here
        self.servers = [self.first]
        self.lock = threading.Lock()
        self.is_closed = False

    @cached_property
    def layers(self) -> Layers:
        """The layers in force."""
        return self.first.layers()

    def start(self, job: Job) -> "Running":
        """Starts the job. If `size` jobs are running already, the oldest is waited for first."""
        python = self.python
        job = replace(
            job,
            readable=[str(python.executable), str(python.libraries), job.entry, *job.readable],
            environment=python.environment()
            | dict.fromkeys(HOME_VARIABLES, job.writable)
            | job.environment,
        )
        with self.lock:
            server = self.free_server()
            self.servers.remove(server)
            self.servers.append(server)  # so the oldest job comes first
            server.running = Running(server, job)
            return server.running

    def run(self, job: Job) -> Ending:
        """Starts the job, and waits for it."""
        return self.start(job).wait()

    def free_server(self) -> "Server":
        """A server that has no job. One is started, or waited for, if need be."""
        while not self.is_closed:
            self.servers = [server for server in self.servers if not server.is_closed]
            for server in self.servers:
                if not server.running or server.running.reply:
                    return server
            if len(self.servers) < self.size:
                self.servers.append(Server(self.python, self.settings))
            elif oldest := self.servers[0].running:
                oldest.collect()
        raise GraderError("Grading was stopped.")

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A new private folder, removed afterwards."""
        base = Path(tempfile.gettempdir()).resolve()
        if self.is_root and not is_open_to_all(base):
            base = Path("/tmp")
        # Hex digits cannot spell "pos" or "neg", which some programs look for in a path.
        folder = base / f"grade-{os.urandom(8).hex()}"
        try:
            folder.mkdir(mode=0o700)
            yield folder
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise disk_is_full(str(folder)) from None
            raise
        finally:
            with suppress(RecursionError):
                shutil.rmtree(folder, ignore_errors=True)

    def close(self) -> None:
        """Ends the jobs that are still running, and the servers."""
        self.is_closed = True
        for server in list(self.servers):
            server.close()


class Running:
    """A job that has been started."""

    def __init__(self, server: "Server", job: Job) -> None:
        self.server = server
        self.reply: dict[str, Any] = {}
        self.lock = threading.Lock()
        server.send(job)

    def wait(self) -> Ending:
        """How the job ended. Raises GraderError if the machine, not the program, was at fault."""
        self.collect()
        if "error" in self.reply:
            raise GraderError(self.reply["error"])
        return Ending(**self.reply)

    def cancel(self) -> None:
        """Ends the job, unless it has been waited for."""
        if not self.reply:
            self.reply = {"error": "The run was cancelled."}
            self.server.close()

    def collect(self) -> None:
        """Waits for the server's reply, unless the reply has come already."""
        with self.lock:
            if not self.reply:
                self.reply = self.server.receive()


class Server:
    """A process that runs one job at a time: see server.py. Each message is a line of JSON."""

    def __init__(self, python: Interpreter, settings: dict[str, Any]) -> None:
        script = Path(__file__).with_name("boot.py")
        # The server needs a few of our packages. Its children lose this path again.
        path = [str(script.parents[2]), *(os.path.abspath(part) for part in sys.path[1:] if part)]
        self.process = subprocess.Popen(
            [python.executable, "-S", "-B", script, json.dumps(settings | {"path": path})],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=script.parent,
            env=python.environment(),
            start_new_session=True,
        )
        self.running: Running | None = None
        self.greeting: dict[str, Any] = {}
        self.greeting_lock = threading.Lock()
        self.is_closed = False

    def layers(self) -> Layers:
        if "error" in self.greet():
            raise GraderError(self.greeting["error"])
        return Layers(**self.greeting)

    def greet(self) -> dict[str, Any]:
        """The server's first message: the layers that work, or an error."""
        with self.greeting_lock:
            self.greeting = self.greeting or self.read()
        return self.greeting

    def send(self, job: Job) -> None:
        if not self.running:  # a new server is first told what to keep imported
            self.write(json.dumps(job.entry))
        self.write(json.dumps(vars(job)))

    def receive(self) -> dict[str, Any]:
        return self.greeting if "error" in self.greet() else self.read()

    def write(self, line: str) -> None:
        assert self.process.stdin
        with suppress(OSError, ValueError):  # if it has gone, the missing reply says so
            self.process.stdin.write(f"{line}\n".encode())
            self.process.stdin.flush()

    def read(self) -> dict[str, Any]:
        assert self.process.stdout and self.process.stderr
        said = ""
        with suppress(ValueError):  # it has been closed
            if (line := self.process.stdout.readline()).endswith(b"\n"):
                return dict(json.loads(line))
            said = self.process.stderr.read()[-500:].decode(errors="replace")
        self.close()
        return {"error": f"The process that watches student code ended unexpectedly. {said}"}

    def close(self) -> None:
        assert self.process.stdin and self.process.stdout and self.process.stderr
        self.is_closed = True
        self.write("")  # an empty line says stop, even in the middle of a job
        for pipe in (self.process.stdin, self.process.stdout, self.process.stderr):
            with suppress(OSError):
                pipe.close()
        self.process.wait()
