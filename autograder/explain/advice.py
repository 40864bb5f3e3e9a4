"""Remarks that cost nothing, and reasons for a person to look at a submission."""

import ast
from collections.abc import Iterator

from autograder.assignment import Assignment
from autograder.diagnose.diagnosis import Diagnosis
from autograder.runner.records import Observations
from autograder.source import Source
from autograder.submissions.documents import PLAIN_TEXT
from autograder.text import one_line

PATH_ADVICE = {
    "slash": "Your program works only if each folder's name ends in a slash. Joining paths with "
    "pathlib works either way.",
    "backslash": "Your program joins paths with a backslash, which works on Windows only. "
    "Joining them with pathlib works everywhere.",
}


def advice(
    assignment: Assignment, diagnosis: Diagnosis, source: Source, seen: Observations
) -> Iterator[str]:
    yield from accuracy_paradox(assignment, diagnosis)
    if diagnosis.excused or any(f.divides_by_zero for f in diagnosis.functions.values()):
        yield (
            "Your code divides by zero when a class is never predicted. Precision is undefined "
            "then, as for the lecture's system that calls nobody ill. You could handle that case."
        )
    if source.opens_without_encoding():
        yield (
            'Open the reviews with encoding="utf-8". Without it, Windows cannot read some of them.'
        )
    if seen.paths in PATH_ADVICE:
        yield PATH_ADVICE[seen.paths]
    if needless := source.needless_imports():
        yield f"You import {', '.join(needless)} without using it. Not every computer has it."
    if has_no_main_guard(source):
        yield (
            "Your program runs as soon as it is imported. A main guard would let other programs "
            "use your functions."
        )
    run = seen.runs.get(assignment.public_sets[0].id)
    if run and (warning := next((t for t in run.stderr.split("\n") if "Warning: " in t), "")):
        yield f"Python printed a warning: {one_line(warning)}"
    write_up = diagnosis.write_up
    if write_up.file and not write_up.file.lower().endswith(PLAIN_TEXT):
        yield "The handout asks for the error analysis as plain text, in a .txt or .md file."
    if write_up.state == "present" and not write_up.citations:
        yield "Your error analysis names no files. Names like 0_9.txt help a reader to find them."


def accuracy_paradox(assignment: Assignment, diagnosis: Diagnosis) -> Iterator[str]:
    known = [d for d in assignment.public_sets if diagnosis.account.sets[d.id].matrix]
    account = diagnosis.account
    if not known or not (account.labels_sure or account.reading or diagnosis.excused):
        return
    matrix = account.sets[known[-1].id].matrix
    assert matrix
    for name, own, other in (("good", matrix.good, matrix.bad), ("bad", matrix.bad, matrix.good)):
        if own.right == own.size and other.opposite == other.size:
            yield (
                f"Your program calls every review {name}. On {known[-1].spec.title} that is right "
                f"{own.size:,} times out of {own.size + other.size:,} without telling any two "
                "reviews apart. This is the lecture's accuracy paradox: like the system that calls "
                "nobody ill, it looks fair on accuracy, and its recall for the other class is 0."
            )


def has_no_main_guard(source: Source) -> bool:
    has_functions = any(isinstance(node, ast.FunctionDef) for node in source.program or ())
    return has_functions and "__name__" not in source.used_names()


def flags(diagnosis: Diagnosis, lost_code_points: bool, below_half: bool) -> Iterator[str]:
    trouble = diagnosis.trouble
    if trouble and trouble.failure.for_staff:
        yield trouble.failure.for_staff
    elif trouble and diagnosis.attempted and below_half:
        yield f'"{trouble.failure.title}" cost over half the points, and may hide working code.'
    if diagnosis.unproven and "hard-coded-output" not in diagnosis.ids:
        yield "It prints published numbers, but fails on unseen reviews, so they earned nothing."
    elif lost_code_points and not trouble and not diagnosis.account.reproduced:
        yield "No known mistake explains its output. Check that the score is fair."
    if diagnosis.write_up.state == "unread":
        yield f"{diagnosis.write_up.file} got its points unread. Open it by hand."
