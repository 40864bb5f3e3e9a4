"""What a program was seen to do. Nothing here has been judged yet."""

from dataclasses import dataclass, field

from autograder.runner.records import Run


@dataclass
class MetricTrial:
    """One of the student's functions, with one spelling of the labels, on each of the lists."""

    metric: str
    function: str
    # Whether its parameters' names say which list is which.
    sure: bool
    # For each of lecture.ALL_LISTS: a number, or the name of the exception.
    results: list[float | str]


@dataclass
class Observations:
    """Each dictionary is by the id of a set."""

    # From the command line. Once a run had to be stopped, the rest are missing.
    runs: dict[str, Run] = field(default_factory=dict)
    # On the assignment's extra sets. Whatever goes wrong there costs nothing.
    extra_runs: dict[str, Run] = field(default_factory=dict)
    # The sets of which it opened too few examples to have worked anything out.
    unread: set[str] = field(default_factory=set)
    # Whether the runs work only with the program's own folders led to ours.
    redirected: bool = False
    # The letters that its functions give when we call them, and whether the program must agree.
    labels: dict[str, str] = field(default_factory=dict)
    labels_sure: bool = False
    metrics: list[MetricTrial] = field(default_factory=list)
    # For a program that prints nothing: the numbers that it worked out.
    unprinted: dict[str, list[float]] = field(default_factory=dict)

    @property
    def outputs(self) -> dict[str, str]:
        """What each run printed."""
        return {name: run.stdout for name, run in self.runs.items()}
