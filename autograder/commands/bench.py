"""`autograder bench`. The subject has the benchmark, since that needs a correct program."""

from pathlib import Path

from autograder.subject import subject


def run(rubric: Path, data: Path | None, students: int) -> None:
    """Measures grading, with a class of this size."""
    subject().bench(rubric, data, students)
