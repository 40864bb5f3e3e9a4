"""From a rubric file to an Assignment: its sets, and the answer key for them."""

from pathlib import Path

from autograder import resources
from autograder.assignment import Assignment
from autograder.diagnose.slips import SLIPS
from autograder.reviews.corpus import load_corpus
from autograder.reviews.dataset import Dataset, files_in, from_folders
from autograder.reviews.metrics import HALF_A_PLACE, agreeing
from autograder.reviews.solution.build_key import MISTAKES, build_key
from autograder.reviews.solution.unseen import generate
from autograder.rubric.load import load_rubric
from autograder.rubric.schema import DatasetSpec
from autograder.rubric.source import Place, RubricFile
from autograder.text import number


def prepare(rubric_path: Path, data: Path | None = None) -> Assignment:
    file = RubricFile(rubric_path)
    rubric = load_rubric(file, acceptable=[*MISTAKES, *SLIPS])
    templates = file.folder(rubric.templates, ("templates",)) if rubric.templates else None
    datasets = {
        spec.id: load_dataset(file, spec, ("datasets", index), data)
        for index, spec in enumerate(rubric.datasets)
    }
    if all(dataset.large or dataset.spec.unseen for dataset in datasets.values()):
        raise file.error(
            ("datasets",), "feedback needs a small set that is not hidden. Add the tiny set."
        )
    key = build_key(list(datasets.values()))
    assignment = Assignment(rubric, datasets, key, files_in(resources.STARTER), templates)
    check_reference_values(file, assignment)
    return assignment


def load_dataset(file: RubricFile, spec: DatasetSpec, place: Place, data: Path | None) -> Dataset:
    if spec.generate:
        return generate(spec, spec.generate)
    if not spec.folders:
        return load_corpus(spec, data)
    place = (*place, "folders")
    good, bad = (file.folder(name, place) for name in (spec.folders.good, spec.folders.bad))
    dataset = from_folders(spec, good, bad)
    if 0 in dataset.sizes:
        raise file.error(place, "each folder needs at least one .txt file.")
    for path in dataset.reviews:
        if "\ufffd" in dataset.text(path):
            raise file.error(place, f"{path} is not UTF-8, so correct programs would crash on it.")
    return dataset


def check_reference_values(file: RubricFile, assignment: Assignment) -> None:
    """A typo here would mark every correct student wrong."""
    rubric = assignment.rubric
    for index, spec in enumerate(rubric.datasets):
        actual = assignment.numbers(spec.id)
        if None in actual:
            raise file.error(
                ("datasets", index),
                "a correct program would divide by zero on this set. "
                "Add reviews, so that it says good at least once and bad at least once.",
            )
        tolerances = [rubric.tolerance(item) for item in rubric.items if item.dataset == spec.id]
        tolerance = max(min(tolerances, default=0), HALF_A_PLACE)
        if spec.expected and not all(agreeing(spec.expected, actual, tolerance)):
            raise file.error(
                ("datasets", index, "expected"),
                f"a correct program gives [{', '.join(map(number, actual))}] on this set. Use "
                "those values; to allow others, widen `tolerance` or list a mistake in `accept`.",
            )
