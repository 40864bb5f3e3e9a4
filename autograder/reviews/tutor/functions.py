"""The handout's functions in the student's code: whether each is there, and what it returns."""

import ast
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from autograder.dataset import DataPath
from autograder.feedback.result import Finding, Location
from autograder.grading import failures
from autograder.grading.submission import Submission
from autograder.reviews.child.calls import call_each
from autograder.source import is_stub, parse
from autograder.text import one_line

CLEAN, COUNT, PREDICT = "cleanFileContents", "countTokens", "simplisticPrediction"
ACCURACY, PRECISION_RECALL, MAIN = "computeAccuracy", "computePrecisionRecall", "main"
LABELS = {"g": "POSITIVE", "b": "NEGATIVE", "n": "NONE"}
HELPER = "evaluation.py"
LEFT_IN = (
    'The starter\'s line that begins with "raise" is still there, and it stops the function. '
    "Delete it. If the function is to hand something back, end it with a return."
)


class Definition(NamedTuple):
    place: Location
    is_written: bool
    docstring: str


class Calls(NamedTuple):
    # As far as the calls went.
    returned: list[Any]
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
    """Also those in evaluation.py, which the program may not import yet."""
    helper = submission.work.program.rpartition("/")[0] + "/" + HELPER
    return definitions(submission.work.files, [*submission.source.names, helper.lstrip("/")])


def call_on_files(submission: Submission, name: str, files: Sequence[DataPath]) -> Calls:
    """Calls the function on each file."""
    return perform(submission, name, files, [], [[file.in_kit] for file in files])


def call_on_values(submission: Submission, name: str, calls: list[list[Any]]) -> Calls:
    """Calls the function with each list of arguments."""
    return perform(submission, name, [], calls, calls)


def perform(
    submission: Submission,
    name: str,
    files: Sequence[DataPath],
    calls: list[list[Any]],
    shown: list[list[Any]],
) -> Calls:
    run = submission.run(*files, check=False, driver=call_each, name=name, calls=calls)
    returned = run.value if isinstance(run.value, list) else []
    if len(returned) >= len(shown):
        return Calls(returned[: len(shown)], None)
    symptoms = submission.symptoms(run)
    failure = failures.first_of(failures.BEFORE_RUNNING + failures.ANY_CRASH, symptoms)
    crash = symptoms.crash
    if failure is None or (crash.kind == "TypeError" and not crash.frames):
        return Calls(returned, failures.no_function(name, len(shown[0])))
    finding = failures.describe(failure, symptoms, submission.work.files)
    if failure is failures.UNFILLED:
        finding = replace(finding, title="Delete the line that says raise", message=LEFT_IN)
    elif failure is failures.CRASHED:
        finding = replace(finding, title=f"{name} stops with an error")
    if crash.kind == "NameError" and crash.name in sys.stdlib_module_names:
        message = f"To use {crash.name}, put this line at the top of the file: import {crash.name}"
        finding = replace(finding, message=message)
    example = f"This happened when we called {written_call(name, shown[len(returned)])}."
    return Calls(returned, replace(finding, example=example))


def written_call(name: str, arguments: Sequence[object]) -> str:
    """As a student could type it."""
    return f"{name}({', '.join(map(written_value, arguments))})"


def written_value(value: object) -> str:
    """As Python would show it, but not at any length."""
    return one_line(repr(value), 240)
