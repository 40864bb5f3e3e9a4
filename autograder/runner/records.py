"""What is asked of a student's code, and what it did. The child's part of that is untrusted."""

import builtins
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

from autograder.dataset import DataPath, Dataset
from autograder.records import converter
from autograder.rubric.schema import DatasetSpec
from autograder.runner.kept import KeptFile
from autograder.sandbox.job import Stop
from autograder.storage import digest

# How folders are passed: as they are, with a slash after them, or with Windows's backslashes.
Paths = Literal["plain", "slash", "backslash"]
Argument = str | DataPath | KeptFile
T = TypeVar("T")


@dataclass(frozen=True)
class Request:
    files: dict[str, bytes]
    program: str
    arguments: list[Argument] = field(default_factory=list)
    # Called in the child in place of running the program, with a child.program.Program and options.
    driver: Callable[..., Any] | None = None
    options: dict[str, Any] = field(default_factory=dict)
    paths: Paths = "plain"
    # For child/portability.py.
    settings: dict[str, Any] = field(default_factory=dict)
    has_workers: bool = False
    keep_files: bool = False
    # What it reads as standard input.
    stdin: str = ""

    @property
    def datasets(self) -> list[Dataset]:
        """The sets that its arguments come from."""
        given = [each.dataset for each in self.arguments if isinstance(each, DataPath)]
        return list({dataset.id: dataset for dataset in given}.values())

    @property
    def kept_files(self) -> list[KeptFile]:
        """The kept files among its arguments."""
        return [each for each in self.arguments if isinstance(each, KeptFile)]

    @property
    def specs(self) -> list[DatasetSpec]:
        """The rubric's entry for each set that the program sees, as it is or in a kept file."""
        through_files = [spec for file in self.kept_files for spec in file.specs]
        return [dataset.spec for dataset in self.datasets] + through_files

    @property
    def unseen(self) -> bool:
        """Whether the program gets to see an unseen set."""
        return any(spec.unseen for spec in self.specs)

    @property
    def is_large(self) -> bool:
        """Whether the run is slow."""
        return any(f.large for f in self.kept_files) or any(d.large for d in self.datasets)

    @property
    def has_folders(self) -> bool:
        """Whether a set's folder is among its arguments."""
        return any(map(is_folder, self.arguments))

    @property
    def digest(self) -> str:
        """The same for two requests that must give the same run."""
        arguments = list(map(by_content, self.arguments))
        driver = self.driver and (self.driver.__module__, self.driver.__name__)
        return digest(vars(self) | {"arguments": arguments, "driver": driver})


def by_content(argument: Argument) -> object:
    if isinstance(argument, DataPath):
        return argument.dataset.digest, argument.path
    return (argument.digest, argument.name) if isinstance(argument, KeptFile) else argument


def is_folder(argument: Argument) -> bool:
    """Whether this argument is one of a set's folders."""
    return isinstance(argument, DataPath) and argument.path in argument.dataset.folder_names


@dataclass(frozen=True)
class Frame:
    file: str
    line: int
    function: str


@dataclass(frozen=True)
class Crash:
    kind: str
    message: str
    # The last place in the student's own code.
    file: str = ""
    line: int = 0
    # The variable, attribute, module or path that was not found.
    name: str = ""
    missing_module: str = ""
    # The calls in the student's own code, outermost first.
    frames: list[Frame] = field(default_factory=list)


@dataclass(frozen=True)
class Report:
    """What the child says of the run."""

    # False if the child never got to say anything.
    reported: bool = False
    crash: Crash | None = None
    called_exit: bool = False
    # How many of the files that it was given it opened, up to a thousand.
    opened: int = 0
    # Folders that it looked in, other than the given ones.
    elsewhere: list[str] = field(default_factory=list)
    # Whether it wrote into a folder that we had to make.
    made_folder: bool = False
    # Whether it waited for someone to type, and whether it went on doing so.
    asked: bool = False
    kept_asking: bool = False
    # What the driver returned.
    value: Any = None


@dataclass(frozen=True)
class Run(Report):
    stdout: str = ""
    stderr: str = ""
    exit_code: int = 0
    stopped: Stop | None = None
    seconds: float = 0
    unseen: bool = False
    # What it wrote, if the request says to keep that.
    files: list[KeptFile] = field(default_factory=list)

    @property
    def ended_well(self) -> bool:
        """Whether it neither crashed nor had to be stopped."""
        return not (self.stopped or self.crash or self.kept_asking)

    def went_wrong(self, answered: bool = False) -> bool:
        """Whether it failed to run to its end. Once it has `answered`, any exit code will do."""
        return not self.ended_well or bool(self.exit_code and not answered)

    @property
    def final(self) -> bool:
        """A timeout is not remembered, since the limit varies; nor is a death by a signal."""
        return self.stopped != "timeout" and bool(self.stopped or self.exit_code >= 0)

    def safe_to_show(self) -> "Run":
        """Any text from a run on an unseen set could carry that set's contents."""
        if not self.unseen:
            return self
        crash = self.crash
        if crash:
            is_built_in = isinstance(vars(builtins).get(crash.kind), type)
            crash = Crash(crash.kind if is_built_in else "Exception", "", crash.file, crash.line)
        return replace(self, stdout="", stderr="", crash=crash, value=None, files=[])


@dataclass(frozen=True)
class Call:
    """One call of a student's function that returned."""

    function: str
    returned: Any
    # The end of what it printed.
    printed: str


@dataclass(frozen=True)
class Calls:
    """What child/call.py says of the calls that it made."""

    calls: list[Call] = field(default_factory=list)
    # Why the function could not be called at all.
    problem: str = ""


def value_of(run: Run, shape: type[T]) -> T | None:
    """What the run's driver returned, or None unless it has this shape. It is untrusted."""
    with suppress(Exception):  # each way of not fitting has an error of its own
        return converter().structure(run.value, shape)
    return None
