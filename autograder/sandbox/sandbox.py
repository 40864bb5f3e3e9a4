"""The grader's side of containment: a pool of wardens, and scratch folders."""

import os
import queue
import secrets
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec

from autograder.errors import GraderError
from autograder.resources import PACKAGE
from autograder.sandbox.job import Job, Layers, Outcome
from autograder.sandbox.reach import is_reachable

LAYERS = ("limits", "user", "landlock", "seccomp")

T = TypeVar("T")


def wanted_layers() -> list[str]:
    without = os.environ.get("AUTOGRADER_WITHOUT", "").replace(",", " ").split()
    if unknown := set(without) - set(LAYERS):
        raise GraderError(f"AUTOGRADER_WITHOUT takes {', '.join(LAYERS)}, not {min(unknown)}.")
    return [layer for layer in LAYERS if layer not in without]


class Warden:
    def __init__(self, wanted: Collection[str]) -> None:
        # Our own import path, and a working folder that is not a student's.
        path = os.pathsep.join([str(PACKAGE.parent), *filter(None, sys.path[1:])])
        self.process = subprocess.Popen(
            [sys.executable, "-m", "autograder.sandbox.warden", *wanted],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=PACKAGE.parent,
            env={**os.environ, "PYTHONPATH": path},
            start_new_session=True,
        )
        self.greeted: Layers | None = None

    def layers(self) -> Layers:
        self.greeted = self.greeted or self.hear(Layers)
        return self.greeted

    def run(self, job: Job) -> Outcome:
        assert self.process.stdin
        self.layers()
        with suppress(OSError, ValueError):  # if it has gone, the missing reply says so
            self.process.stdin.write(msgspec.json.encode(job) + b"\n")
            self.process.stdin.flush()
        return self.hear(Outcome)

    def hear(self, shape: type[T]) -> T:
        assert self.process.stdout
        line = self.process.stdout.readline()
        if not line.endswith(b"\n"):
            raise GraderError("The process that watches student code ended unexpectedly.")
        return msgspec.json.decode(line, type=shape)

    def close(self) -> None:
        assert self.process.stdin
        self.process.terminate()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()


class Sandbox:
    def __init__(self, size: int, wanted: Collection[str]) -> None:
        self.wanted = wanted
        self.wardens = [Warden(wanted) for _ in range(size)]
        self.idle: queue.SimpleQueue[Warden] = queue.SimpleQueue()
        for warden in self.wardens:
            self.idle.put(warden)
        self.closed = False

    @cached_property
    def layers(self) -> Layers:
        with self.warden() as warden:
            return warden.layers()

    def run(self, job: Job) -> Outcome:
        with self.warden() as warden:
            return warden.run(job)

    @contextmanager
    def warden(self) -> Iterator[Warden]:
        warden = self.idle.get()
        try:
            yield warden
        except GraderError:
            if not self.closed:  # the next student needs a live one
                warden.close()
                warden = Warden(self.wanted)
                self.wardens.append(warden)
            raise
        finally:
            self.idle.put(warden)

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        base = Path(tempfile.gettempdir()).resolve()
        if self.layers.user and not is_reachable(base):
            base = Path("/tmp")
        # Hex digits cannot spell "pos" or "neg", which some programs look for in a path.
        folder = base / f"grade-{secrets.token_hex(8)}"
        folder.mkdir(mode=0o700)
        try:
            yield folder
        finally:
            with suppress(RecursionError):
                shutil.rmtree(folder, ignore_errors=True)

    def close(self) -> None:
        self.closed = True
        for warden in self.wardens:
            warden.close()
