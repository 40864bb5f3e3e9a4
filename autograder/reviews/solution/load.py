"""Loads the rubric's sets, and refuses those on which a correct student would be marked wrong."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from autograder.reviews.corpus import load_corpus
from autograder.reviews.dataset import Reviews, from_folders
from autograder.reviews.key import Key
from autograder.reviews.metrics import HALF_A_PLACE, agree, written
from autograder.reviews.rubric import ReviewRubric, ReviewSpec
from autograder.reviews.solution.build_key import load_key, load_set_key
from autograder.reviews.solution.unseen import generate
from autograder.rubric.source import Place, RubricFile

# The key that each built-in check needs.
NEEDS = {"classifier": "dataset", "program": "dataset", "metric": "metric"}
BUILT_IN = (*NEEDS, "runs", "format", "write_up", "manual")


def load_sets(
    file: RubricFile, rubric: ReviewRubric, data: Path | None
) -> tuple[dict[str, Reviews], Key]:
    """The sets by id, and the answer key."""
    check_items(file, rubric)
    key, datasets = load_key(), {}
    for index, spec in enumerate(rubric.datasets):
        dataset = load_set(file, spec, ("datasets", index), data)
        datasets[spec.id] = replace(dataset, load_key=partial(load_set_key, key, rubric.task))
    if all(dataset.large or dataset.spec.unseen for dataset in datasets.values()):
        raise file.error(
            ("datasets",), "feedback needs a small set that is not hidden. Add the tiny set."
        )
    for index, dataset in enumerate(datasets.values()):
        check_reference_values(file, rubric, dataset, ("datasets", index))
    return datasets, key


def check_items(file: RubricFile, rubric: ReviewRubric) -> None:
    for index, item in enumerate(rubric.items):
        for key in ("dataset", "metric"):
            if NEEDS.get(item.check) == key and not getattr(item, key):
                raise file.error(
                    ("items", index), f"a `{item.check}` check needs a `{key}`. Add one."
                )
            is_ours = item.check in BUILT_IN and not rubric.checks
            if is_ours and NEEDS.get(item.check) != key and getattr(item, key):
                raise file.error(
                    ("items", index, key), f"a `{item.check}` check has no `{key}`. Delete it."
                )


def load_set(file: RubricFile, spec: ReviewSpec, place: Place, data: Path | None) -> Reviews:
    if sum(map(bool, (spec.folders, spec.corpus, spec.generate))) != 1:
        raise file.error(place, "give exactly one of `folders`, `corpus` and `generate`.")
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


def check_reference_values(
    file: RubricFile, rubric: ReviewRubric, dataset: Reviews, place: Place
) -> None:
    actual, given = dataset.numbers(), dataset.spec.expected
    if None in actual.values():
        raise file.error(
            place,
            "a correct program would divide by zero on this set. "
            "Add reviews, so that it says good at least once and bad at least once.",
        )
    tolerances = [rubric.tolerance(item) for item in rubric.items if item.dataset == dataset.id]
    tolerance = max(min(tolerances, default=0), HALF_A_PLACE)
    if given is not None and not (
        len(given) == len(actual) and agree(dataset.expected, actual, tolerance)
    ):
        raise file.error(
            (*place, "expected"),
            f"a correct program gives [{', '.join(map(written, actual.values()))}] on this set. "
            "Use those values; to allow others, widen `tolerance` or list a mistake in `accept`.",
        )
