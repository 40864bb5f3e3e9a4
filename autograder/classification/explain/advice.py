"""Remarks that are no findings. They move no point."""

import ast
from collections.abc import Iterator
from pathlib import Path

from autograder.classification.diagnose.diagnosis import Diagnosis
from autograder.classification.diagnose.functions import WANTED
from autograder.classification.lecture import ALL_LISTS
from autograder.classification.numbers import HALF_A_PLACE, Fraction, close, value
from autograder.classification.observations import MetricTrial
from autograder.classification.task import NO_LABEL
from autograder.grading.mistake import read_mistakes
from autograder.source import Source
from autograder.text import one_line

WORDS = read_mistakes(Path(__file__).with_name("advice.ini"))
MAY_BE_UNDEFINED = ("precision", "recall")


def advice(diagnosis: Diagnosis) -> Iterator[str]:
    """The remarks for a program that reads folders of examples and prints its numbers."""
    task, source = diagnosis.task, diagnosis.submission.source
    yield from _accuracy_paradox(diagnosis)
    yield from _division_by_zero(diagnosis)
    if source.opens_without_encoding():
        yield (
            f'Open the {task.noun}s with encoding="utf-8". '
            "Without it, Windows can fail on an accent."
        )
    if _has_no_main_guard(source):
        yield (
            "Your program runs as soon as it is imported. A main guard would let other programs "
            "use your functions."
        )
    run = diagnosis.seen.runs.get(diagnosis.assignment.public_sets[0].id)
    if run and (warning := next((t for t in run.stderr.split("\n") if "Warning: " in t), "")):
        yield f"Python printed a warning: {one_line(warning)}"


def _division_by_zero(diagnosis: Diagnosis) -> Iterator[str]:
    """Says that the program divided by zero or, if it never did, which formulas could."""
    task = diagnosis.task
    if any(each.id in diagnosis.undefined_on for each in diagnosis.assignment.public_sets):
        yield WORDS["did-divide-by-zero"].message
        return
    crashes = [run.crash.kind for run in diagnosis.seen.runs.values() if run.crash]
    metrics = [metric for metric in MAY_BE_UNDEFINED if _is_unguarded(diagnosis, metric)]
    if metrics and "ZeroDivisionError" not in crashes:
        terms = {"metrics": metrics, "first": task.labels[0].name, "last": task.labels[-1].name}
        yield WORDS["could-divide-by-zero"].worded(task.terms | terms).message


def _is_unguarded(diagnosis: Diagnosis, metric: str) -> bool:
    """Whether the student's function for this metric is shown to divide by its zero denominator."""
    function = diagnosis.functions.get(metric)
    if not (function and function.divides_by_zero):
        return False
    trials = [
        trial
        for trial in diagnosis.seen.metrics
        if (trial.metric, trial.function) == (metric, function.name)
        and _is_right_where_defined(trial, diagnosis.task.half_a_place)
    ]
    # With its lists the other way round, a function's precision passes for its recall.
    trials = [trial for trial in trials if trial.sure] or trials
    return bool(trials) and all(
        "ZeroDivisionError" in [got for got, _ in _results_where(trial, undefined={metric})]
        for trial in trials
    )


def _is_right_where_defined(trial: MetricTrial, tolerance: float) -> bool:
    """Whether a way to call a function gives the right number wherever no denominator is zero."""
    return len(trial.results) == len(ALL_LISTS) and all(
        not isinstance(got, str) and close(got, value(wanted), max(tolerance, HALF_A_PLACE))
        for got, wanted in _results_where(trial, undefined=set())
    )


def _results_where(trial: MetricTrial, undefined: set[str]) -> list[tuple[float | str, Fraction]]:
    """The result and the right fraction for the lists on which just these metrics are undefined.

    One function often gives both precision and recall, so only such lists tell which one crashed.
    """
    return [
        (got, wanted[trial.metric])
        for lists, wanted, got in zip(ALL_LISTS, WANTED, trial.results, strict=True)
        if NO_LABEL not in lists.predicted
        and undefined == {metric for metric in MAY_BE_UNDEFINED if wanted[metric][1] == 0}
    ]


def _accuracy_paradox(diagnosis: Diagnosis) -> Iterator[str]:
    facts, task = diagnosis.facts, diagnosis.task
    known = [each for each in diagnosis.assignment.public_sets if facts.sets[each.id].matrices]
    if not known or not (facts.labels_sure or facts.reading or diagnosis.undefined_on):
        return
    others = "the other class" if len(task.labels) == 2 else "each other class"
    for matrix in (facts.sets[known[-1].id].matrices or {}).values():
        for name, counts in zip(matrix.labels, matrix, strict=True):
            if counts.right + counts.false_alarms == counts.total:
                yield (
                    f"Your program calls every {task.noun} {name}. On {known[-1].title} that is "
                    f"right {counts.size:,} times out of {counts.total:,} without telling any two "
                    f"{task.noun}s apart. This is {task.terms['the_lectures']} accuracy paradox: "
                    f"like the system that calls nobody ill, it looks fair on accuracy, and its "
                    f"recall for {others} is 0."
                )


def _has_no_main_guard(source: Source) -> bool:
    has_functions = any(isinstance(node, ast.FunctionDef) for node in source.program or ())
    return has_functions and "__name__" not in source.used_names()
