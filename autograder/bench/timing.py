"""Times commands. A machine's speed drifts, so each is timed in turn with its baseline."""

import os
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from autograder.errors import GraderError


class Time(NamedTuple):
    clock: float
    # Of the command and all that it started, on every core.
    cpu: float


def timed(command: Sequence[str | Path], folder: Path | None = None) -> Time:
    """Times a command, which must succeed."""
    return time_of(lambda: run_quietly(command, folder))


def time_of(action: Callable[[], object]) -> Time:
    """Times an action that runs commands and waits for them."""
    before, started = os.times(), time.perf_counter()
    action()
    clock, after = time.perf_counter() - started, os.times()
    cpu_before = before.children_user + before.children_system
    return Time(clock, after.children_user + after.children_system - cpu_before)


def run_quietly(command: Sequence[str | Path], folder: Path | None = None) -> None:
    """Runs a command without showing its output. Raises GraderError if the command fails."""
    if subprocess.run(command, stdout=subprocess.DEVNULL, cwd=folder, check=False).returncode:
        raise GraderError(f"The benchmark's command failed: {' '.join(map(str, command))}")


def spread(values: Sequence[float], unit: str) -> str:
    """The median, then the least and the most."""
    return f"{median(values):.2f} {unit} ({min(values):.2f} to {max(values):.2f})"


def in_b(pairs: Sequence[tuple[Time, Time]]) -> str:
    """The times as multiples of B. Each pair is a time and the B that was taken beside it."""
    cpu = median(ours.cpu / (base.cpu or base.clock) for ours, base in pairs)
    return f"{spread([ours.clock / base.clock for ours, base in pairs], 'B')}; CPU {cpu:.2f} B"


@contextmanager
def peak_memory() -> Iterator[Callable[[], float]]:
    """Gives the most that any one process of ours has held so far, in MB."""
    sizes, done = [0], threading.Event()

    def sample() -> None:
        while not done.wait(1):
            with suppress(psutil.Error):
                sizes.extend(p.memory_info().rss for p in psutil.Process().children(recursive=True))

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield lambda: max(sizes) / 1e6
    finally:
        done.set()
