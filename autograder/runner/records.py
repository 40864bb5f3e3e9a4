"""What student code did, as plain values. A child's report is untrusted until it fits these."""

from typing import Annotated

from msgspec import Meta, Struct, field

from autograder.sandbox.job import Stop

Labels = Annotated[str, Meta(pattern="^[gbn]*$")]


class Crash(Struct, frozen=True):
    kind: str
    message: str
    # The last place in the student's own code.
    file: str = ""
    line: int = 0
    missing_module: str = ""


class Tap(Struct, frozen=True):
    """Where to listen for labels while the program runs."""

    function: str
    place: str
    codes: tuple[str | float | bool, str | float | bool] | None


class Classifier(Struct, frozen=True):
    """One way of calling the student's functions that gives a label."""

    name: str
    # Whether this is surely how the program itself labels a review.
    sure: bool
    labels: dict[str, Labels]
    tap: Tap | None = None


class MetricTrial(Struct, frozen=True):
    """One function, with one spelling of the labels, on each of `lecture.EXAMPLES`."""

    metric: str
    function: str
    sure: bool
    # A number, or the name of the exception.
    results: list[float | str]


class Report(Struct, frozen=True):
    finished: bool = False
    crash: Crash | None = None
    called_exit: bool = False
    # How many of the given reviews it opened, up to a thousand.
    opened: int = 0
    # Folders that it looked in, other than the given ones.
    elsewhere: list[str] = field(default_factory=list)
    kept_asking: bool = False
    asked: bool = False
    tapped: Labels = ""
    leftovers: Annotated[list[float], Meta(max_length=60)] = field(default_factory=list)
    classifiers: list[Classifier] = field(default_factory=list)
    metrics: list[MetricTrial] = field(default_factory=list)


class Run(Struct, frozen=True):
    stdout: str = ""
    stderr: str = ""
    exit_code: int = 0
    stopped: Stop | None = None
    seconds: float = 0
    report: Report = Report()


class Observations(Struct):
    # The program's runs from its command line, by dataset. After a stop, the rest are missing.
    runs: dict[str, Run] = field(default_factory=dict)
    # How the program gets its folders: plain, slash, backslash, or redirected from its own.
    paths: str = "plain"
    classifier: Classifier | None = None
    metrics: list[MetricTrial] = field(default_factory=list)
    # For a program that prints nothing: the numbers that it worked out, by dataset.
    leftovers: dict[str, list[float]] = field(default_factory=dict)
