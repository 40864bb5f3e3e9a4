"""What the grader asks of a warden, and what it hears back."""

from typing import Literal

from msgspec import Struct

Stop = Literal["timeout", "out-of-memory", "too-much-output", "too-many-processes", "full-scratch"]

MEGABYTE = 1_000_000
MAX_PROCESSES = 128
MAX_SCRATCH_BYTES = 500 * MEGABYTE


class Job(Struct, frozen=True):
    command: list[str]
    environment: dict[str, str]
    # Holds everything that is made for this job.
    scratch: str
    # The part of the scratch folder that may be changed.
    writable: str
    working_folder: str
    readable: list[str]
    # Not readable, even inside a readable folder.
    secret: list[str]
    # The multiprocessing module needs shared memory, and signals its workers.
    has_workers: bool
    seconds: float
    memory_bytes: int
    output_bytes: int


class Outcome(Struct, frozen=True):
    stdout: str
    stderr: str
    exit_code: int
    stopped: Stop | None
    seconds: float


class Layers(Struct, frozen=True):
    """The protections that work on this machine."""

    limits: bool = False
    user: bool = False
    # Landlock's ABI version, or 0.
    landlock: int = 0
    seccomp: bool = False

    def describe(self) -> str:
        names = {
            "limits on time, memory and output": True,
            "an unprivileged user": self.user,
            f"Landlock {self.landlock}": self.landlock,
            "seccomp": self.seccomp,
        }
        return ", ".join(name for name, in_force in names.items() if in_force)

    def warning(self) -> str:
        gaps = {
            "read and change your files": not self.landlock and not self.user,
            "read or change any file that is open to all users": not self.landlock and self.user,
            "use the network": not self.seccomp and self.landlock < 4,
            "send UDP packets": not self.seccomp and 4 <= self.landlock < 10,
            "change the permissions of your files": not self.seccomp and not self.user,
            "signal your processes": not (self.seccomp or self.user or self.landlock >= 6),
        }
        allowed = "; ".join(gap for gap, is_open in gaps.items() if is_open)
        return allowed and (
            f"Student code is not fully contained here. It can: {allowed}. See docs/containment.md."
        )
