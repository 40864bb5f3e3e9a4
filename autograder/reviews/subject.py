"""What the core is told about this package."""

import re
from pathlib import Path

from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.rubric import ReviewRubric
from autograder.subject import Subject

HERE = Path(__file__).parent


def acceptable() -> list[str]:
    """Any mistake in the numbers or their format."""
    from autograder.reviews.diagnose.format import FORMAT_MISTAKES
    from autograder.reviews.solution.build_key import MISTAKES

    return [*MISTAKES, *FORMAT_MISTAKES]


def bench(rubric: Path, data: Path | None, students: int) -> None:
    """Imported only when it is wanted."""
    from autograder.reviews.bench.rows import run

    run(rubric, data, students)


SUBJECT = Subject(
    rubric=ReviewRubric,
    assignment=ReviewAssignment,
    checks=HERE / "checks.py",
    templates=HERE / "templates",
    filters={"split_at_keywords": re.compile(r"\b(good|bad)\b").split},
    acceptable=acceptable,
    bench=bench,
    secret=(
        "reviews/bench/",
        "reviews/solution/",
    ),
)
