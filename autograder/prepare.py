"""From a rubric file to an Assignment, and from that to what staff hand out."""

from pathlib import Path
from typing import Any, cast

from autograder import subject
from autograder.assignment import Assignment
from autograder.classification.assignment import ClassificationAssignment
from autograder.dataset import files_in
from autograder.errors import GraderError
from autograder.reviews import corpus, splits
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.rubric import ReviewRubric
from autograder.reviews.solution import edition, load, public
from autograder.reviews.solution.blind_spots import blind_spots
from autograder.reviews.solution.handout import handout
from autograder.rubric.load import load_rubric, own_checks
from autograder.rubric.source import RubricFile
from autograder.submissions.documents import PLAIN_TEXT

MOST_GIVEN_FILES = 100


def read_rubric(file: RubricFile) -> ReviewRubric:
    """The rubric in this file. Raises GraderError if it has a fault."""
    return load_rubric(file, subject.RUBRIC, subject.CHECKS, edition.acceptable())


def prepare(rubric_path: Path, data: Path | None = None) -> Assignment:
    """Reads the rubric and its sets. `data` is where the user keeps the large ones."""
    file = RubricFile(rubric_path)
    rubric = read_rubric(file)
    fields: dict[str, Any] = {
        "checks": [*subject.CHECKS, *own_checks(file, rubric)],
        "starter": files_in(file.folder(rubric.starter, ("starter",))),
        "other_starters": _given_files(file, rubric) | subject.other_starters(),
        "templates": file.folder(rubric.templates, ("templates",)) if rubric.templates else None,
    }
    if rubric.has_splits:
        load.check_splits(file, rubric)
        return splits.load(rubric, splits.own_folder(fields["checks"]), data, **fields)
    return load.load(file, rubric, data, **fields)


def _given_files(file: RubricFile, rubric: ReviewRubric) -> dict[str, bytes]:
    """The code and the write-up templates that the rubric's `given` names."""
    files: dict[str, bytes] = {}
    for at, name in enumerate(rubric.given):
        path = file.find(name, ("given", at), "file or folder")
        inside = sorted(path.rglob("[!.]*")) if path.is_dir() else [path]
        found = [each for each in inside if each.suffix.lower() in (".py", *PLAIN_TEXT)]
        if not 0 < len(found) <= MOST_GIVEN_FILES:
            raise file.error(
                ("given", at),
                f"{name} has {len(found)} files that end in .py, .txt or .md. "
                f"It needs from 1 to {MOST_GIVEN_FILES}.",
            )
        files |= {
            f"given-{at}-{number}{each.suffix.lower()}": each.read_bytes()
            for number, each in enumerate(found)
        }
    return files


def public_data(assignment: Assignment) -> Any:
    """What the kit carries of the sets and their keys, as plain values for JSON."""
    if isinstance(assignment, ReviewAssignment):
        return public.public_data(assignment)
    return splits.public_data(cast(ClassificationAssignment, assignment))


def large_data(assignment: Assignment) -> bytes:
    """A file that `prepare` takes as `data`, for Gradescope. Empty if none is needed."""
    return corpus.tarball(*assignment.datasets.values())


def made_reference(assignment: Assignment) -> dict[str, bytes]:
    """Files to put in the rubric's `reference` folder, where its own would not pass."""
    return edition.reference_files(cast(ReviewRubric, assignment.rubric))


def handout_and_warnings(assignment: Assignment) -> tuple[str, list[str]]:
    """The part of the handout that follows from the rubric, and warnings about its sets."""
    if not isinstance(assignment, ReviewAssignment):
        raise GraderError("This assignment has no editions, so its handout stays as it is.")
    if not assignment.rubric.items_of("classifier", "program"):
        raise GraderError(
            "A handout can be written only for a rubric with `classifier` or `program` checks."
        )
    return handout(assignment), blind_spots(assignment)
