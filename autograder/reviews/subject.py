"""What the core is told about this package."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from autograder.assignment import Assignment
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.rubric import ReviewRubric
from autograder.subject import Subject

HERE = Path(__file__).parent


def acceptable() -> list[str]:
    from autograder.reviews.solution import edition  # the kit has no solution

    return edition.acceptable()


def split_at_keywords(text: str, words: Sequence[str] = ("good", "bad")) -> list[str]:
    """For analysis.html as copied from version 1.0. Every second piece is one of the words."""
    return re.split(rf"\b({'|'.join(words)})\b", text)


def bench(rubric: Path, data: Path | None, students: int) -> None:
    """Imported only when it is wanted."""
    from autograder.reviews.bench.rows import run

    run(rubric, data, students)


def assignment(rubric: ReviewRubric, **rest: Any) -> Assignment:
    """The kind that the rubric's sets call for."""
    if any(spec.has_splits for spec in rubric.datasets):
        from autograder.reviews.splits import SplitsAssignment

        return SplitsAssignment(rubric=rubric, **rest)
    return ReviewAssignment(rubric=rubric, **rest)


SUBJECT = Subject(
    rubric=ReviewRubric,
    assignment=assignment,
    checks=HERE / "checks.py",
    templates=HERE / "templates",
    filters={"split_at_keywords": split_at_keywords},
    acceptable=acceptable,
    bench=bench,
    secret=(
        "reviews/bench/",
        "reviews/solution/",
    ),
)
