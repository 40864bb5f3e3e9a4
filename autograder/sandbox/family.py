"""The processes that a job has started: this warden's descendants, and no others."""

import time
from contextlib import suppress

try:
    import psutil
except ImportError:  # psutil needs `resource` on Linux, and the student kit must not
    CAN_SEE = False
else:
    CAN_SEE = True


class Family:
    def __init__(self) -> None:
        # Remembered, because outside Linux an orphan is no longer our descendant.
        self.members: set[psutil.Process] = set()

    def refresh(self) -> None:
        if CAN_SEE:
            self.members = {member for member in self.members if member.is_running()}
            self.members.update(psutil.Process().children(recursive=True))

    def uses_more_than(self, limit: int) -> bool:
        # Workers share most of their memory, but finding out how much is slow.
        return self.memory(shared_once=False) > limit and self.memory(shared_once=True) > limit

    def memory(self, shared_once: bool) -> int:
        total = 0
        for member in self.members:
            with suppress(psutil.Error):
                size = member.memory_info().rss
                with suppress(psutil.AccessDenied):
                    size = getattr(member.memory_full_info(), "pss", size) if shared_once else size
                total += size
        return total

    def end(self) -> None:
        deadline = time.monotonic() + 10
        self.refresh()
        while self.members and time.monotonic() < deadline:
            for member in self.members:
                with suppress(psutil.Error):
                    member.kill()
            self.members = set(psutil.wait_procs(self.members, timeout=0.2)[1])
            self.refresh()
