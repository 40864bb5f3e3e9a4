"""Runs one job, stops it at its limits, and ends whatever it started. Works on any system."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO

from autograder.sandbox.family import Family
from autograder.sandbox.job import MAX_PROCESSES, MAX_SCRATCH_BYTES, Job, Outcome, Stop

HEAD_BYTES = 16_000
TAIL_BYTES = 240_000
POLL_SECONDS = 0.1


class Capture(threading.Thread):
    """Keeps the start and the end of a stream, since the five numbers may follow a flood."""

    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(daemon=True)
        self.stream = stream
        self.kept = bytearray()
        self.size = 0
        self.start()

    def run(self) -> None:
        with self.stream:
            while chunk := os.read(self.stream.fileno(), 1 << 18):
                self.size += len(chunk)
                self.kept += chunk
                if len(self.kept) > 4 * TAIL_BYTES:
                    del self.kept[HEAD_BYTES:-TAIL_BYTES]

    def text(self) -> str:
        self.join(1)
        kept = self.kept
        if self.size > HEAD_BYTES + TAIL_BYTES:
            kept = kept[:HEAD_BYTES] + b"\n...\n" + kept[-TAIL_BYTES:]
        return kept.decode(errors="replace")


def run_job(job: Job, confine: Callable[[], None] | None, parent: int) -> Outcome:
    started = time.monotonic()
    process = subprocess.Popen(
        job.command,
        cwd=job.working_folder,
        env=job.environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=confine,
    )
    family = Family()
    try:
        assert process.stdout and process.stderr
        stdout, stderr = Capture(process.stdout), Capture(process.stderr)
        stopped: Stop | None = None
        while not stopped and not has_ended(process, stdout):
            if os.getppid() != parent:  # the grader was killed
                sys.exit(1)
            family.refresh()
            elapsed = time.monotonic() - started
            stopped = limit_passed(job, family, elapsed, stdout.size + stderr.size)
    finally:
        end_all(process, family)
    printed, errors = stdout.text(), stderr.text()
    if stdout.size + stderr.size > job.output_bytes:  # however quickly it was printed
        stopped = "too-much-output"
    return Outcome(printed, errors, process.returncode, stopped, time.monotonic() - started)


def has_ended(process: subprocess.Popen[bytes], stdout: Capture) -> bool:
    # The end of the output is the quickest sign of the end of the process.
    stdout.join(POLL_SECONDS)
    with suppress(subprocess.TimeoutExpired):
        process.wait(0 if stdout.is_alive() else POLL_SECONDS)
    return process.returncode is not None


def limit_passed(job: Job, family: Family, elapsed: float, output: int) -> Stop | None:
    if output > job.output_bytes:
        return "too-much-output"
    if len(family.members) > MAX_PROCESSES:
        return "too-many-processes"
    if family.uses_more_than(job.memory_bytes):
        return "out-of-memory"
    if folder_bytes(job.writable) > MAX_SCRATCH_BYTES:
        return "full-scratch"
    return "timeout" if elapsed > job.seconds else None


def folder_bytes(folder: str | os.PathLike[str]) -> int:
    total = 0
    waiting = [folder]
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                total += max(entry.stat(follow_symlinks=False).st_size, 4096)
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
    return total


def end_all(process: subprocess.Popen[bytes], family: Family) -> None:
    """Only the job's own processes: its group, and this warden's descendants."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    family.end()
