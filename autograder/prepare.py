"""From a rubric file to an Assignment."""

from pathlib import Path

from autograder.assignment import Assignment
from autograder.dataset import files_in
from autograder.rubric.load import check_files, load_rubric
from autograder.rubric.source import RubricFile
from autograder.subject import subject


def prepare(rubric_path: Path, data: Path | None = None) -> Assignment:
    """Reads the rubric and its sets. `data` is where the user keeps the large ones."""
    file = RubricFile(rubric_path)
    rubric = load_rubric(file)
    assignment = subject().assignment(
        rubric=rubric,
        checks=check_files(file, rubric),
        starter=files_in(file.folder(rubric.starter, ("starter",))),
        templates=file.folder(rubric.templates, ("templates",)) if rubric.templates else None,
    )
    return assignment.load_data(file, data)
