"""What the commands, the gradebook and the kit need to know of each kind of assignment.

There are three: about reviews, a task of the instructor's own, and one with no sets. The rest of
the grader reaches `reviews/` and `own_task/` only through this file and, for staff, prepare.py.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from autograder.assignment import Assignment
from autograder.dataset import files_in
from autograder.errors import GraderError
from autograder.feedback.render import Renderer
from autograder.feedback.result import Result, Step
from autograder.grading.submission import Submission
from autograder.own_task.assignment import from_data
from autograder.own_task.rubric import OwnTaskRubric
from autograder.records import converter
from autograder.resources import CORE_CHECKS, PACKAGE
from autograder.reviews import public, splits
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.rubric import ReviewRubric
from autograder.reviews.tutor.steps import Tutor
from autograder.reviews.tutor.trace import trace
from autograder.rubric.schema import Rubric

CLASSIFICATION_TEMPLATES = PACKAGE / "classification" / "templates"
# For each class of rubric: the files of built-in checks.
CHECKS: dict[type[Rubric], list[Path]] = {
    ReviewRubric: [CORE_CHECKS, PACKAGE / "reviews" / "checks.py"],
    OwnTaskRubric: [CORE_CHECKS, PACKAGE / "own_task" / "checks.py"],
    Rubric: [CORE_CHECKS],
}
# Likewise the folders of templates, which come after an instructor's and before the core's.
TEMPLATES: dict[type[Rubric], list[Path]] = {
    ReviewRubric: [PACKAGE / "reviews" / "templates", CLASSIFICATION_TEMPLATES],
    OwnTaskRubric: [CLASSIFICATION_TEMPLATES],
    Rubric: [],
}
# The parts of this package that must not reach students.
SECRET = ("reviews/solution/", "own_task/solution/")


def class_of(rubric: Any) -> type[Rubric]:
    """The class that a rubric is read into, from its plain values as typed or as stored."""
    keys = rubric if isinstance(rubric, dict) else {}
    task, sets = keys.get("task"), keys.get("datasets")
    has_csv = isinstance(sets, list) and any(isinstance(s, dict) and "csv" in s for s in sets)
    if has_csv or (isinstance(task, dict) and "labels" in task):
        return OwnTaskRubric
    return ReviewRubric if sets or task else Rubric


def stored_rubric(stored: Any) -> Rubric:
    """A rubric from the plain values that a kit or an output folder has for it."""
    return converter().structure(stored, class_of(stored))


def renderer_for(own_templates: Path | None = None, rubric: Rubric | None = None) -> Renderer:
    """A renderer for this rubric's pages, or else Assignment 3's. It prefers `own_templates`."""
    folders = TEMPLATES[type(rubric) if rubric else ReviewRubric]
    own = [own_templates] if own_templates else []
    return Renderer([*own, *folders], {"split_at_keywords": _split_at_keywords})


def other_starters(rubric: Rubric) -> dict[str, bytes]:
    """What students may have started from, in any assignment about reviews: version 1.0's
    starter, and the fingerprints of the skeletons that the course handed out in 2024 and 2026."""
    if not isinstance(rubric, ReviewRubric):
        return {}
    folders = [PACKAGE / "reviews" / name for name in ("earlier_starter", "course_starters")]
    return {
        f"{each.name}/{name}": code for each in folders for name, code in files_in(each).items()
    }


def from_public_data(rubric: Rubric, stored: Any, data: Path | None, **fields: Any) -> Assignment:
    """The kit's assignment, from what `prepare.public_data` stored. `fields` are its others."""
    if isinstance(rubric, OwnTaskRubric):
        return from_data(rubric, stored, **fields)
    if not isinstance(rubric, ReviewRubric):
        return Assignment(rubric=rubric, **fields)
    if rubric.has_splits:
        return splits.load(rubric, splits.own_folder(fields["checks"]), data, stored, **fields)
    return public.from_public_data(rubric, stored, data, **fields)


def steps(submission: Submission, result: Result) -> list[Step]:
    """For the kit: the parts to write, in order, where those say more than the result does."""
    assignment = submission.assignment
    if result.to_fix and isinstance(assignment, ReviewAssignment):
        return Tutor(assignment, submission, result).steps()
    return []


def explain(submission: Submission, example: str, file: Path | None) -> str:
    """For the kit: what the student's code makes of one example, which may name a file."""
    assignment = submission.assignment
    if not (assignment.example_to_explain and isinstance(assignment, ReviewAssignment)):
        raise GraderError("This assignment has no --explain.")
    return trace(assignment, submission, example, file)


def _split_at_keywords(text: str, words: Sequence[str] = ("good", "bad")) -> list[str]:
    """For analysis.html as copied from version 1.0. Every second piece is one of the words."""
    return re.split(rf"\b({'|'.join(words)})\b", text)
