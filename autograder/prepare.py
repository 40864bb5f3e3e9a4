"""From a rubric file to an Assignment, and from that to what staff hand out."""

from pathlib import Path
from typing import Any, cast

from autograder import subject
from autograder.assignment import Assignment
from autograder.classification.assignment import ClassificationAssignment
from autograder.dataset import files_in, files_under
from autograder.errors import GraderError
from autograder.own_task.assignment import OwnTaskAssignment
from autograder.own_task.assignment import public_data as own_public_data
from autograder.own_task.rubric import OwnTaskRubric
from autograder.own_task.solution import load as own_task
from autograder.own_task.solution.blind_spots import unseen_formula_mistakes
from autograder.own_task.solution.mistakes import read_mistakes, with_mistake
from autograder.reviews import corpus, splits
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.rubric import ReviewRubric
from autograder.reviews.solution import edition, load, public
from autograder.reviews.solution.blind_spots import blind_spots
from autograder.reviews.solution.handout import handout
from autograder.rubric.load import load_rubric, own_checks
from autograder.rubric.schema import Rubric
from autograder.rubric.source import RubricFile
from autograder.submissions.documents import PLAIN_TEXT

MOST_GIVEN_FILES = 100


def read_rubric(file: RubricFile) -> Rubric:
    """The rubric in this file. Raises GraderError if it has a fault."""
    shape = subject.class_of(file.content)
    if shape is OwnTaskRubric:
        return own_task.read_rubric(file, subject.CHECKS[shape])
    acceptable = edition.acceptable() if shape is ReviewRubric else []
    return load_rubric(file, shape, subject.CHECKS[shape], acceptable)


def prepare(rubric_path: Path, data: Path | None = None) -> Assignment:
    """Reads the rubric and its sets. `data` is where the user keeps the large ones."""
    file = RubricFile(rubric_path)
    rubric = read_rubric(file)
    fields: dict[str, Any] = {
        "checks": [*subject.CHECKS[type(rubric)], *own_checks(file, rubric)],
        "starter": files_in(file.folder(rubric.starter, ("starter",))) if rubric.starter else {},
        "other_starters": _given_files(file, rubric) | subject.other_starters(rubric),
        "templates": file.folder(rubric.templates, ("templates",)) if rubric.templates else None,
    }
    if isinstance(rubric, OwnTaskRubric):
        return own_task.load(file, rubric, **fields)
    if not isinstance(rubric, ReviewRubric):
        return Assignment(rubric=rubric, **fields)
    if rubric.has_splits:
        load.check_splits(file, rubric)
        return splits.load(rubric, splits.own_folder(fields["checks"]), data, **fields)
    return load.load(file, rubric, data, **fields)


def _given_files(file: RubricFile, rubric: Rubric) -> dict[str, bytes]:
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
    if isinstance(assignment, OwnTaskAssignment):
        return own_public_data(assignment)
    if isinstance(assignment, ClassificationAssignment):
        return splits.public_data(assignment)
    return None


def large_data(assignment: Assignment) -> bytes:
    """A file that `prepare` takes as `data`, for Gradescope. Empty if none is needed."""
    is_about_reviews = isinstance(assignment.rubric, ReviewRubric)
    return corpus.tarball(*assignment.datasets.values()) if is_about_reviews else b""


def made_reference(rubric: Rubric) -> dict[str, bytes]:
    """Files to put in the rubric's `reference` folder, where its own would not pass."""
    return edition.reference_files(rubric) if isinstance(rubric, ReviewRubric) else {}


def reference_files(file: RubricFile, rubric: Rubric) -> dict[str, bytes]:
    """The solution's files, by name. Empty if the rubric has none."""
    if not rubric.reference:
        return {}
    return files_under(file.folder(rubric.reference, ("reference",))) | made_reference(rubric)


def mistaken_references(file: RubricFile, rubric: Rubric) -> dict[str, dict[str, bytes]]:
    """For each of the instructor's own mistakes, by id: the solution's files with that mistake."""
    if not isinstance(rubric, OwnTaskRubric):
        return {}
    right = reference_files(file, rubric)
    return {each.mistake.id: with_mistake(right, each) for each in read_mistakes(file, rubric)}


def may_give_a_starter_points(rubric: Rubric) -> bool:
    """Whether a build must allow that. Earlier releases did, for any rubric about reviews."""
    return isinstance(rubric, ReviewRubric)


def warnings_of(assignment: Assignment) -> list[str]:
    """What an assignment's sets cannot show, though it can be set."""
    if isinstance(assignment, OwnTaskAssignment):
        return unseen_formula_mistakes(assignment)
    has_numbers = isinstance(assignment, ReviewAssignment) and assignment.rubric.items_of("program")
    return blind_spots(cast(ReviewAssignment, assignment)) if has_numbers else []


def handout_and_warnings(assignment: Assignment) -> tuple[str, list[str]]:
    """The part of the handout that follows from the rubric, and warnings about its sets."""
    if not isinstance(assignment, ReviewAssignment):
        raise GraderError(
            "This assignment has no editions to write a handout for. `verify` prints its numbers."
        )
    if not assignment.rubric.items_of("classifier", "program"):
        raise GraderError(
            "A handout can be written only for a rubric with `classifier` or `program` checks."
        )
    return handout(assignment), blind_spots(assignment)
