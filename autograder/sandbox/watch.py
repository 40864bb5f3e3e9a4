"""Watches one job, stops it at its limits, and ends whatever it started. Works on any system."""

import os
import select
import signal
import sys
import threading
import time
from contextlib import suppress

from autograder.errors import GraderError
from autograder.sandbox.disk import check_disk, folder_bytes
from autograder.sandbox.job import MAX_PROCESSES, MAX_SCRATCH_BYTES, Ending, Job, Stop
from autograder.sandbox.processes import CAN_MEASURE, Child, Processes

HEAD_BYTES = 16_000
TAIL_BYTES = 240_000
PIPE_BYTES = 65_536
# A look costs a millisecond or two.
POLL_SECONDS = 0.25
LAST_WORDS_SECONDS = 3
# After this many times its limit by the clock, a program that still has time left is given up.
PATIENCE = 100


class Capture(threading.Thread):
    """Keeps the start and the end of a stream, since the answer may follow a flood."""

    def __init__(self, descriptor: int) -> None:
        super().__init__(daemon=True)
        self.descriptor = os.dup(descriptor)
        self.kept = bytearray()
        self.size = 0
        self.start()

    def run(self) -> None:
        while chunk := os.read(self.descriptor, PIPE_BYTES):
            self.size += len(chunk)
            self.kept += chunk
            if len(self.kept) > 4 * TAIL_BYTES:
                del self.kept[HEAD_BYTES:-TAIL_BYTES]
        os.close(self.descriptor)

    def text(self) -> str:
        self.join(10)  # it ends at once, unless a process that we could not find holds the pipe
        kept = self.kept
        if self.size > HEAD_BYTES + TAIL_BYTES:
            kept = kept[:HEAD_BYTES] + b"\n...\n" + kept[-TAIL_BYTES:]
        return kept.decode(errors="replace")


class Clock:
    """Counts a program's own time: what it computes or sleeps, not its wait for a busy machine."""

    def __init__(self, processes: Processes) -> None:
        self.processes = processes
        self.started = self.last_look = time.monotonic()
        self.cpu = self.asleep = 0.0
        self.output = 0

    def wall_seconds(self) -> float:
        return time.monotonic() - self.started

    def own_seconds(self) -> float:
        # Working on several cores at once is not held against a program.
        wall = self.wall_seconds()
        return min(self.cpu + self.asleep, wall) if CAN_MEASURE else wall

    def look(self, output: int) -> None:
        """Adds the time since the last look. `output` is how many bytes were printed so far."""
        now, cpu = time.monotonic(), max(self.cpu, self.processes.cpu_seconds())
        # A longer gap means that the watcher itself was kept waiting.
        gap, used = min(now - self.last_look, 2 * POLL_SECONDS), cpu - self.cpu
        waits_for_us = output - self.output >= PIPE_BYTES / 2
        if CAN_MEASURE and not waits_for_us and used < 0.9 * gap:
            # Other systems call a sleeping process "running".
            is_asleep = self.processes.are_asleep() if sys.platform == "linux" else used < gap / 50
            self.asleep += max(gap - used, 0) if is_asleep else 0
        self.last_look, self.cpu, self.output = now, cpu, output


def watch(job: Job, child: Child) -> Ending:
    """Follows the job to its end. Raises GraderError if the machine got in its way."""
    processes = Processes(child)
    clock = Clock(processes)
    exit_codes: list[int] = []
    waiter = threading.Thread(target=lambda: exit_codes.append(child.wait()), daemon=True)
    stopped: Stop | None = None
    try:
        stdout, stderr = Capture(child.stdout), Capture(child.stderr)
        waiter.start()
        waiter.join(POLL_SECONDS)
        while not stopped and not exit_codes:
            if _grader_says_stop():
                raise GraderError("Grading was stopped.")
            processes.refresh()
            clock.look(stdout.size + stderr.size)
            stopped = _limit_passed(job, processes, clock)
            if not stopped:
                waiter.join(POLL_SECONDS)
        if stopped in ("timeout", "too-much-output") and sys.platform != "win32":
            with suppress(ProcessLookupError):
                os.kill(child.pid, signal.SIGXCPU)  # its chance to say how far it got
            waiter.join(LAST_WORDS_SECONDS)
        ended_alone = bool(exit_codes)
    finally:
        processes.end(child_has_ended=bool(exit_codes))
    waiter.join()
    printed, errors = stdout.text(), stderr.text()
    if stdout.size + stderr.size > job.output_bytes:  # however quickly it was printed
        stopped = "too-much-output"
    if stopped != "full-scratch":
        check_disk(job.scratch, errors)
    if not stopped and ended_alone and exit_codes[0] == -9:
        raise GraderError(
            "The system killed the student's program, as it does when it runs out of memory. "
            "Grade again with fewer jobs at once, or give the machine more memory."
        )
    if sys.platform == "win32":  # where nothing is known of a process that has ended
        clock.cpu += time.monotonic() - clock.last_look
    clock.cpu = max(clock.cpu, processes.cpu_seconds())
    return Ending(
        printed, errors, exit_codes[0], stopped, clock.own_seconds(), clock.wall_seconds()
    )


def _grader_says_stop() -> bool:
    """Whether the grader has written to its pipe or closed it. In a job, both mean stop."""
    if sys.platform != "win32":
        return bool(select.select([0], [], [], 0)[0])
    import _winapi  # only Windows has these two
    import msvcrt

    try:
        return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(0))[0])
    except OSError:
        return True


def _limit_passed(job: Job, processes: Processes, clock: Clock) -> Stop | None:
    """The limit that the job has gone over, if any."""
    if clock.output > job.output_bytes:
        return "too-much-output"
    if len(processes.members) > MAX_PROCESSES:
        return "too-many-processes"
    if processes.use_more_than(job.memory_bytes):
        return "out-of-memory"
    if folder_bytes(job.writable) > MAX_SCRATCH_BYTES:
        return "full-scratch"
    check_disk(job.scratch)
    if clock.own_seconds() > job.seconds:
        return "timeout"
    if clock.wall_seconds() > PATIENCE * max(job.seconds, 1):
        raise GraderError(
            "The machine is too busy to give the student's program its time. "
            "Grade again with fewer jobs at once."
        )
    return None
