"""What the commands, the gradebook and the kit need of the package that knows about reviews.

The rest of the grader reaches `reviews/` only through this file and, for staff, prepare.py.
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
from autograder.resources import CORE_CHECKS, PACKAGE
from autograder.reviews import public, splits
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.rubric import ReviewRubric
from autograder.reviews.tutor.steps import Tutor
from autograder.reviews.tutor.trace import trace

# The class that a rubric is read into.
RUBRIC = ReviewRubric
# The files of built-in checks.
CHECKS = [CORE_CHECKS, PACKAGE / "reviews" / "checks.py"]
# These come after an instructor's templates, and before the core's.
TEMPLATES = [PACKAGE / "reviews" / "templates", PACKAGE / "classification" / "templates"]
# The parts of this package that must not reach students.
SECRET = ("reviews/solution/",)


def renderer_for(own_templates: Path | None = None) -> Renderer:
    """A renderer for every page, which prefers an instructor's own templates."""
    folders = [own_templates, *TEMPLATES] if own_templates else TEMPLATES
    return Renderer(folders, {"split_at_keywords": _split_at_keywords})


def other_starters() -> dict[str, bytes]:
    """What students may have started from, whatever the rubric: version 1.0's starter, and the
    fingerprints of the skeletons that the course handed out in 2024 and 2026."""
    folders = [PACKAGE / "reviews" / name for name in ("earlier_starter", "course_starters")]
    return {
        f"{each.name}/{name}": code for each in folders for name, code in files_in(each).items()
    }


def from_public_data(
    rubric: ReviewRubric, stored: Any, data: Path | None, **fields: Any
) -> Assignment:
    """The kit's assignment, from what `prepare.public_data` stored. `fields` are its others."""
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
