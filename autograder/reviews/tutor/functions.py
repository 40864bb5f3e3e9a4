"""The handout's functions in the student's code: whether each is there, and what it returns."""

import ast
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from autograder.classification.child.labels import LabelReader
from autograder.classification.spelling import label_patterns
from autograder.dataset import DataPath
from autograder.feedback.result import Finding, Location
from autograder.grading import failures
from autograder.grading.mistake import first_that_fits
from autograder.grading.submission import Submission
from autograder.reviews.task import DEFAULT, classification_task
from autograder.source import is_stub, parse
from autograder.text import one_line

CLEAN, COUNT, PREDICT = "cleanFileContents", "countTokens", "simplisticPrediction"
ACCURACY, PRECISION_RECALL, MAIN = "computeAccuracy", "computePrecisionRecall", "main"
HELPER = "evaluation.py"
LEFT_IN = (
    'The starter\'s line that begins with "raise" is still there, and it stops the function. '
    "Delete it. If the function is to hand something back, end it with a return."
)


class Definition(NamedTuple):
    place: Location
    is_written: bool
    docstring: str


class Returned(NamedTuple):
    # As far as the calls went.
    values: list[Any]
    # Why they went no further.
    trouble: Finding | None


def definitions(files: dict[str, bytes], names: Sequence[str]) -> dict[str, Definition]:
    """The functions in these files. As in Python, the first file's last definition counts."""
    found = {}
    for name in reversed(names):
        tree = parse(files.get(name, b""))
        for node in tree.body if tree else ():
            if isinstance(node, ast.FunctionDef):
                place = Location(name, node.lineno, node.name)
                found[node.name] = Definition(
                    place, not is_stub(node), ast.get_docstring(node) or ""
                )
    return found


def own_definitions(submission: Submission) -> dict[str, Definition]:
    """The student's functions, also those of an evaluation.py that is not imported yet."""
    helper = submission.work.program.rpartition("/")[0] + "/" + HELPER
    return definitions(submission.work.files, [*submission.source.names, helper.lstrip("/")])


def call_on_files(submission: Submission, name: str, files: Sequence[DataPath]) -> Returned:
    """Calls the function on each file."""
    return call_on_values(submission, name, [[file] for file in files])


def call_on_values(submission: Submission, name: str, calls: list[list[Any]]) -> Returned:
    """Calls the function with each list of arguments."""
    place = own_definitions(submission).get(name)
    # With its module's name, a function is found even if the program does not import it yet.
    is_in_helper = place and PurePosixPath(place.place.file).name == HELPER
    run, made = submission.call_each(f"{HELPER[:-3]}.{name}" if is_in_helper else name, calls)
    returned = [call.returned for call in made.calls]
    if len(returned) >= len(calls):
        return Returned(returned[: len(calls)], None)
    symptoms = failures.Symptoms(run.safe_to_show(), submission.source)
    failure, crash = first_that_fits(failures.ANY_FAILURE, symptoms), symptoms.crash
    if failure is None:
        return Returned(returned, failures.no_function(name, len(calls[0])))
    finding = failures.describe(failure, symptoms, submission.work.files)
    if failure is failures.UNFILLED:
        finding = replace(finding, title="Delete the line that says raise", message=LEFT_IN)
    elif failure is failures.CRASHED:
        finding = replace(finding, title=f"{name} stops with an error")
    if crash.kind == "NameError" and crash.name in sys.stdlib_module_names:
        message = f"To use {crash.name}, put this line at the top of the file: import {crash.name}"
        finding = replace(finding, message=message)
    shown = [each.in_kit if isinstance(each, DataPath) else each for each in calls[len(returned)]]
    example = f"This happened when we called {written_call(name, shown)}."
    return Returned(returned, replace(finding, example=example))


def letter_of(value: object) -> str | None:
    """The letter of the label that a value spells, or None if it is no label."""
    return LabelReader(label_patterns(classification_task(DEFAULT))).meaning(value)


def written_call(name: str, arguments: Sequence[object]) -> str:
    """A call as a student could type it."""
    return f"{name}({', '.join(map(written_value, arguments))})"


def written_value(value: object) -> str:
    """A value as Python would show it, but not at any length."""
    return one_line(repr(value), 240)
