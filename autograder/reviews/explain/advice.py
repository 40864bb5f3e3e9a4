"""Remarks that cost nothing, and reasons for a person to look at a submission."""

import ast
import re
from collections.abc import Iterator

from autograder.grading.submission import Submission
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.details import Review
from autograder.reviews.diagnose import default_edition
from autograder.reviews.diagnose.diagnosis import Diagnosis
from autograder.reviews.diagnose.failures import COPIED, NO_OUTPUT, OWN_FOLDER
from autograder.source import Source
from autograder.text import one_line

SIGNS_OF_SCORING = re.compile("(?i)accura|precis|recall|glob|listdir|scandir|iterdir|walk")


def advice(
    assignment: ReviewAssignment, submission: Submission, found: Diagnosis, cited: list[Review]
) -> Iterator[str]:
    """What the handout does not ask for."""
    yield from accuracy_paradox(assignment, found)
    if found.undefined_on or any(f.divides_by_zero for f in found.functions.values()):
        yield (
            "If no review were called good, or none bad, your precision would divide by zero. "
            "The handout does not ask you to handle that, but a test before the division would."
        )
    if submission.source.opens_without_encoding():
        yield (
            'Open the reviews with encoding="utf-8". Without it, Windows cannot read some of them.'
        )
    if has_no_main_guard(submission.source):
        yield (
            "Your program runs as soon as it is imported. A main guard would let other programs "
            "use your functions."
        )
    run = found.seen.runs.get(assignment.public_sets[0].id)
    if run and (warning := next((t for t in run.stderr.split("\n") if "Warning: " in t), "")):
        yield f"Python printed a warning: {one_line(warning)}"
    practice = {path for each in assignment.public_sets if not each.root for path in each.reviews}
    if cited and all(review.name in practice for review in cited):
        yield (
            "Your error analysis names only the short reviews that are for practice. It must be "
            "about real ones, from the full set."
        )
    if submission.work.write_up_state == "fine" and not cited:
        yield "Your error analysis names no files. Names like 0_9.txt help a reader to find them."


def accuracy_paradox(assignment: ReviewAssignment, found: Diagnosis) -> Iterator[str]:
    facts = found.facts
    known = [d for d in assignment.public_sets if facts.sets[d.id].matrix]
    if not known or not (facts.labels_sure or facts.reading or found.undefined_on):
        return
    matrix = facts.sets[known[-1].id].matrix
    assert matrix
    for name, own, other in (("good", matrix.good, matrix.bad), ("bad", matrix.bad, matrix.good)):
        if own.right == own.size and other.opposite == other.size:
            yield (
                f"Your program calls every review {name}. On {known[-1].title} that is right "
                f"{own.size:,} times out of {own.size + other.size:,} without telling any two "
                "reviews apart. This is the lecture's accuracy paradox: like the system that calls "
                "nobody ill, it looks fair on accuracy, and its recall for the other class is 0."
            )


def has_no_main_guard(source: Source) -> bool:
    has_functions = any(isinstance(node, ast.FunctionDef) for node in source.program or ())
    return has_functions and "__name__" not in source.used_names()


def flags(found: Diagnosis) -> Iterator[str]:
    """Why a person should look. A failure needs none only if all the work was seen past it."""
    if failed := found.failed:
        runs = found.seen.runs
        seen_past = all(run.ended_well for run in runs.values()) and (
            (failed.failure is OWN_FOLDER and found.seen.redirected and found.facts.reproduced)
            or (failed.failure is NO_OUTPUT and all(map(found.unprinted, runs)))
        )
        if not seen_past:
            yield failed.failure.flag
    if found.solves_default:
        yield default_edition.FLAG
    if found.copying.typed_in:
        yield COPIED.flag
    elif found.copying.unproven:
        yield "It prints published numbers, but fails on unseen reviews, so they earned nothing."


def is_another_assignment(
    assignment: ReviewAssignment, submission: Submission, found: Diagnosis
) -> bool:
    """Whether nothing in it goes through a folder or scores the labels."""
    own_code = "\n".join(submission.source.lines_not_in(assignment.given))
    return not (found.facts.reading or SIGNS_OF_SCORING.search(own_code))
