"""Judges the student's metric functions on the lecture's examples and on short lists."""

from typing import NamedTuple

from autograder.classification.lecture import ALL_LISTS, LECTURE, LabelLists
from autograder.classification.numbers import Fraction, close, value
from autograder.classification.observations import MetricTrial
from autograder.classification.task import METRICS, NO_LABEL, Task

# For each of the lists: the right fraction, by metric.
WANTED = [{metric: lists.fraction(metric) for metric in METRICS} for lists in ALL_LISTS]


class Miss(NamedTuple):
    """Lists for which a function gives the wrong number, or an error's name."""

    lists: LabelLists
    got: float | str
    wanted: Fraction


class MetricFunction(NamedTuple):
    """How the student's function for one metric did."""

    name: str
    # Whether we surely called it as it was meant to be called.
    sure: bool
    lecture_misses: list[Miss]
    # Shortest first.
    short_misses: list[Miss]
    divides_by_zero: bool

    @property
    def right(self) -> bool:
        """Whether it gave the right number wherever there is one."""
        return not self.lecture_misses and not self.short_misses


def judge_functions(
    trials: list[MetricTrial], tolerance: float, task: Task
) -> dict[str, MetricFunction]:
    """How the function for each metric did. Of all the ways to call it, the best counts."""
    best = {}
    for metric in filter(task.outputs_using, METRICS):
        whole = [t for t in trials if t.metric == metric and len(t.results) == len(ALL_LISTS)]
        distinct = {(trial.sure, *trial.results): trial for trial in whole}
        judged = [(trial.named, _judge(trial, tolerance, task)) for trial in distinct.values()]
        # Only by being right does a function with another name show that it is for this metric.
        tried = [function for named, function in judged if named or not function.lecture_misses]
        if tried:
            best[metric] = min(tried, key=lambda f: (len(f.lecture_misses), len(f.short_misses)))
    return best


def _judge(trial: MetricTrial, tolerance: float, task: Task) -> MetricFunction:
    in_lecture, in_short_lists = list[Miss](), list[Miss]()
    divides_by_zero = False
    for index, (lists, got) in enumerate(zip(ALL_LISTS, trial.results, strict=True)):
        if NO_LABEL in lists.predicted and not task.right_abstains:
            continue
        wanted = WANTED[index]
        # One function often gives both precision and recall, so either may be what crashed.
        if isinstance(got, str) and any(bottom == 0 for _, bottom in wanted.values()):
            divides_by_zero |= got == "ZeroDivisionError"
        elif isinstance(got, str) or not close(got, value(wanted[trial.metric]), tolerance):
            misses = in_lecture if index < len(LECTURE) else in_short_lists
            misses.append(Miss(lists, got, wanted[trial.metric]))
    sure = trial.sure and not isinstance(trial.results[0], str)
    return MetricFunction(trial.function, sure, in_lecture, in_short_lists, divides_by_zero)
