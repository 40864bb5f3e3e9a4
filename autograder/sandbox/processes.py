"""A job's processes: what they use, and how to end them. No other process is ever touched."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass

try:
    import psutil
except ImportError:  # the student kit has none; there the clock stands in for CPU time
    CAN_MEASURE = False
else:
    CAN_MEASURE = True


@dataclass
class Child:
    """The first process of a job. Outside Windows it leads a process group."""

    pid: int
    stdout: int
    stderr: int
    # Waits for it to end, and gives its exit code.
    wait: Callable[[], int]
    # Within this, the watcher may read the details of its memory.
    as_owner: Callable[[], AbstractContextManager[None]] = nullcontext

    @classmethod
    def of(cls, process: "subprocess.Popen[bytes]") -> "Child":
        assert process.stdout and process.stderr
        return cls(process.pid, process.stdout.fileno(), process.stderr.fileno(), process.wait)


class Processes:
    """The descendants of this process, which has only one job at a time."""

    def __init__(self, child: Child) -> None:
        self.child = child
        # Remembered, because outside Linux an orphan is no longer our descendant.
        self.members: set[psutil.Process] = set()
        self.cpu_before = _cpu_of_ended_children()

    def refresh(self) -> None:
        """Finds the processes that have been started since the last look."""
        if CAN_MEASURE:
            self.members = {member for member in self.members if member.is_running()}
            self.members.update(_descendants())

    def cpu_seconds(self) -> float:
        """The processor time that the job has used so far, its ended processes included."""
        total = _cpu_of_ended_children() - self.cpu_before
        for member in self.members:
            with suppress(psutil.Error):
                total += sum(member.cpu_times()[:4])
        return total

    def are_asleep(self) -> bool:
        """On Linux, whether no thread is running, or waiting for a core or the disk."""
        awake = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        for member in self.members:
            with suppress(psutil.Error):
                if any(psutil.Process(thread.id).status() in awake for thread in member.threads()):
                    return False
        return True

    def use_more_than(self, limit: int) -> bool:
        """Whether the job holds more memory than this. A shared page counts once."""
        resident = {}
        for member in self.members:
            with suppress(psutil.Error):
                resident[member] = member.memory_info().rss
        if sum(resident.values()) <= limit:  # spares the slow look at what is shared
            return False
        shares = 0
        with self.child.as_owner():
            for member in resident:
                with suppress(psutil.Error):
                    shares += _share_of_memory(member)
        # Where the shares cannot be read, all that is certain is the largest process.
        return max(shares, *resident.values()) > limit

    def end(self, child_has_ended: bool) -> None:
        """Kills all of the job's processes, and waits until they have gone."""
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.child.pid, signal.SIGKILL)
        elif not child_has_ended:
            end = ["taskkill", "/F", "/T", "/PID", str(self.child.pid)]
            with suppress(OSError):
                subprocess.run(end, stdin=subprocess.DEVNULL, capture_output=True, check=False)
            with suppress(OSError):  # taskkill also ends its workers, but may be forbidden
                os.kill(self.child.pid, signal.SIGTERM)
        self.child.wait()
        deadline = time.monotonic() + 10
        while self.any_left() and time.monotonic() < deadline:
            for member in self.members:
                with suppress(psutil.Error):
                    member.kill()
            time.sleep(0.002)
        self.members.clear()

    def any_left(self) -> bool:
        """Whether any of the job's processes is still there."""
        if sys.platform == "linux":  # where the watcher inherits every orphan
            try:
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
            except ChildProcessError:
                return False
        self.refresh()
        return bool(self.members)


def _cpu_of_ended_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _share_of_memory(process: "psutil.Process") -> int:
    """A process's memory, with each shared page divided among its users. 0 if unknown."""
    memory = process.memory_full_info()
    share: int = getattr(memory, "pss", memory.uss)
    # Every real process shares some library. A kernel that says otherwise has not measured.
    return 0 if share == memory.rss else share


def _descendants() -> Iterator["psutil.Process"]:
    """Yields this process's children, their children, and so on."""
    if not os.path.exists(f"/proc/self/task/{os.getpid()}/children"):
        yield from psutil.Process().children(recursive=True)
        return
    # psutil would read about every process on the machine, at every look.
    parents = [os.getpid()]
    while parents:
        threads = f"/proc/{parents.pop()}/task"
        with suppress(OSError):
            for thread in os.listdir(threads):
                with suppress(OSError, psutil.Error), open(f"{threads}/{thread}/children") as file:
                    for pid in map(int, file.read().split()):
                        parents.append(pid)
                        yield psutil.Process(pid)
