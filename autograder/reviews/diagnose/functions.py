"""Judges the student's metric functions on the lecture's examples and on short lists."""

from typing import NamedTuple

from autograder.reviews.lecture import EXAMPLES, LECTURE, Example
from autograder.reviews.metrics import METRICS, NONE, Fraction, close, value
from autograder.reviews.observe import MetricTrial
from autograder.reviews.task import DEFAULT, Task


class Miss(NamedTuple):
    example: Example
    got: float | str
    wanted: Fraction


class FunctionFacts(NamedTuple):
    name: str
    # Whether we surely called it as it was meant to be called.
    sure: bool
    lecture_misses: list[Miss]
    # Shortest first.
    short_misses: list[Miss]
    divides_by_zero: bool

    @property
    def right(self) -> bool:
        return not self.lecture_misses and not self.short_misses


WANTED = [example.matrix().fractions() for example in EXAMPLES]


def judge_functions(
    trials: list[MetricTrial], tolerance: float, task: Task = DEFAULT
) -> dict[str, FunctionFacts]:
    """Of all the ways in which we called a function, the best one counts."""
    best = {}
    for metric in filter(task.numbers_using, METRICS):
        distinct = {(t.sure, *t.results): t for t in trials if t.metric == metric}
        tried = [facts_of(trial, tolerance, task) for trial in distinct.values()]
        if tried:
            best[metric] = min(tried, key=lambda f: (len(f.lecture_misses), len(f.short_misses)))
    return best


def facts_of(trial: MetricTrial, tolerance: float, task: Task) -> FunctionFacts:
    lecture, short = list[Miss](), list[Miss]()
    divides_by_zero = False
    for index, (example, got) in enumerate(zip(EXAMPLES, trial.results, strict=True)):
        if task.tie != "none" and NONE in example.predicted:
            continue
        wanted = {metric: WANTED[index][example.number(metric)] for metric in METRICS}
        # One function often gives both precision and recall, so either may be what crashed.
        if isinstance(got, str) and any(bottom == 0 for _, bottom in wanted.values()):
            divides_by_zero |= got == "ZeroDivisionError"
        elif isinstance(got, str) or not close(got, value(wanted[trial.metric]), tolerance):
            (lecture if index < len(LECTURE) else short).append(
                Miss(example, got, wanted[trial.metric])
            )
    gave_numbers = not isinstance(trial.results[0], str)
    return FunctionFacts(
        trial.function, trial.sure and gave_numbers, lecture, short, divides_by_zero
    )
