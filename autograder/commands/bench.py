"""`autograder bench`: measures what grading costs, against running the same programs by hand."""

import tempfile
from pathlib import Path
from typing import Any

from autograder.bench.assignment4 import table_and_model
from autograder.bench.bench import Bench
from autograder.bench.compare import compare_checkouts
from autograder.bench.rows import LEAN_CODE, ROWS
from autograder.errors import GraderError
from autograder.prepare import prepare


def run(rubric: Path, data: Path | None, students: int, against: Path | None = None) -> None:
    """Prints every measurement or, with `against`, compares this checkout with that one."""
    if against and not (against / "autograder" / "__main__.py").is_file():
        raise GraderError(f"{against} is not a checkout of this project.")
    assignment = prepare(rubric, data)
    # Only a rubric about reviews has `corpus`, `task` and `has_splits`.
    review_rubric: Any = assignment.rubric
    real_sets = [
        each for each in assignment.datasets.values() if getattr(each.spec, "corpus", False)
    ]
    if not real_sets or real_sets[0].root is None:
        raise GraderError("The benchmark needs a rubric with the full set.")
    if review_rubric.task.is_edition:
        raise GraderError("The benchmark's programs solve the default task. Use a rubric for that.")
    is_assignment_4 = any(spec.has_splits for spec in review_rubric.datasets)
    if against and is_assignment_4:
        raise GraderError("--against times Assignment 3's programs. Use a rubric for that.")

    with tempfile.TemporaryDirectory() as temporary:
        bench = Bench(rubric.resolve(), data, real_sets[0].root, students, Path(temporary))
        if is_assignment_4:
            table_and_model(bench, assignment, real_sets[0])
        elif against:
            compare_checkouts(bench, against.resolve())
        else:
            bench.grade(bench.submission(LEAN_CODE))  # what is set up only once is not measured
            for row in ROWS:
                row(bench)
