"""What the grader asks of the sandbox, and what it hears back."""

from dataclasses import dataclass, field
from typing import Literal

Stop = Literal["timeout", "out-of-memory", "too-much-output", "too-many-processes", "full-scratch"]

MEGABYTE = 1_000_000
MAX_PROCESSES = 128
MAX_SCRATCH_BYTES = 500 * MEGABYTE
DOES_NOT_START = (
    "Python does not start inside the sandbox. docs/containment.md says how to turn off a layer. "
    "It said:"
)


@dataclass(frozen=True, kw_only=True)
class Job:
    """One call of `_child.main.main()` in a process of its own, and its limits."""

    # The folder that holds the package `_child`. It is ours, never a student's.
    entry: str
    # The child sees sys.argv == ["-c", entry, *arguments].
    arguments: list[str]
    # Holds everything that is made for this job.
    scratch: str
    # The part of the scratch folder that may be changed.
    writable: str
    working_folder: str
    # Besides Python, the entry and the scratch folder.
    readable: list[str] = field(default_factory=list)
    # Not readable, even inside a readable folder.
    secret: list[str] = field(default_factory=list)
    # Besides the few variables that every job gets.
    environment: dict[str, str] = field(default_factory=dict)
    # The multiprocessing module needs shared memory, and signals its workers.
    has_workers: bool = False
    # Of the program's own time: see Ending.seconds.
    seconds: float
    memory_bytes: int
    output_bytes: int


@dataclass(frozen=True)
class Ending:
    """How a job ended."""

    stdout: str
    stderr: str
    exit_code: int
    stopped: Stop | None
    # The time that the program computed or chose to sleep, but not its wait for a free core.
    seconds: float
    wall_seconds: float


@dataclass(frozen=True)
class Layers:
    """The protections that work on this machine."""

    limits: bool = False
    user: bool = False
    # Landlock's ABI version, or 0.
    landlock: int = 0
    seccomp: bool = False

    @property
    def protect_files(self) -> bool:
        """Whether student code can change nothing about the files that it is given to read."""
        return self.user or (bool(self.landlock) and self.seccomp)

    def describe(self) -> str:
        """The layers in force, for staff."""
        names = {
            "limits on time, memory and output": True,
            "an unprivileged user": self.user,
            f"Landlock {self.landlock}": self.landlock,
            "seccomp": self.seccomp,
        }
        return ", ".join(name for name, in_force in names.items() if in_force)

    def warning(self) -> str:
        """A warning of what student code can still do here. Empty if it is fully contained."""
        only_landlock = not self.seccomp and not self.user
        gaps = {
            "read and change your files": not self.landlock and not self.user,
            "read or change any file that is open to all users": not self.landlock and self.user,
            "empty your files": only_landlock and 1 <= self.landlock < 3,
            "use the network": not self.seccomp and self.landlock < 4,
            "send UDP packets": not self.seccomp and 4 <= self.landlock < 10,
            "change the permissions of your files": only_landlock,
            "signal your processes": only_landlock and self.landlock < 6,
        }
        allowed = "; ".join(gap for gap, is_open in gaps.items() if is_open)
        return allowed and (
            f"Student code is not fully contained here. It can: {allowed}. See docs/containment.md."
        )
