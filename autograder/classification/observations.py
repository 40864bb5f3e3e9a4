"""What a program was seen to do. Nothing here has been judged yet."""

from dataclasses import dataclass, field

from autograder.classification.assignment import ClassificationAssignment
from autograder.runner.records import Run


@dataclass
class MetricTrial:
    """One of the student's functions, with one spelling of the labels, on each of the lists."""

    metric: str
    function: str
    # Whether its name says that it is for this metric.
    named: bool
    # Whether its parameters' names say which list is which.
    sure: bool
    # For each of lecture.ALL_LISTS: a number, or the name of the exception.
    results: list[float | str]


@dataclass(frozen=True)
class CarriedOver:
    """Two examples of the first public set, of which the first changes the second's label."""

    first: int
    second: int
    # The second's letter by itself, and after the first.
    alone: str
    after: str


@dataclass
class Observations:
    """Each dictionary is by the id of a set."""

    # From the command line. Once a run had to be stopped, the rest are missing.
    runs: dict[str, Run] = field(default_factory=dict)
    # The runs that have a record. They are made only if the output does not settle everything.
    recorded: dict[str, Run] = field(default_factory=dict)
    # On the assignment's extra sets. Whatever goes wrong there costs nothing.
    extra_runs: dict[str, Run] = field(default_factory=dict)
    # The sets of which it opened too few examples to have worked anything out.
    unread: set[str] = field(default_factory=set)
    # Whether the runs work only with the program's own folders led to ours.
    redirected: bool = False
    # The letters that its functions give when we call them, and whether the program must agree.
    labels: dict[str, str] = field(default_factory=dict)
    labels_sure: bool = False
    # The names of those functions.
    classifier_steps: list[str] = field(default_factory=list)
    # Whether it calls its classifier for every example, and yet opens none.
    labels_unread: bool = False
    carried_over: CarriedOver | None = None
    metrics: list[MetricTrial] = field(default_factory=list)

    @property
    def outputs(self) -> dict[str, str]:
        """What each run printed."""
        return {name: run.stdout for name, run in self.runs.items()}

    def spoken_for(self, assignment: ClassificationAssignment) -> list[str]:
        """The sets that are too slow to record, and on which the program would do the same.

        That is so where it ended just as on the recorded sets, or was not run because of those.
        """
        endings = {_ending(run) for run in self.recorded.values()}
        return [
            name
            for name in assignment.datasets
            if endings and name not in self.recorded
            if name not in self.runs or _ending(self.runs[name]) in endings
            if name not in self.unread or self.unread >= self.recorded.keys()
        ]


def _ending(run: Run) -> object:
    return run.stopped, run.crash and (run.crash.kind, run.crash.file, run.crash.line)
