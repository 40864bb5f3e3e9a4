"""Loads the rubric's sets, and refuses those on which a correct student would be marked wrong."""

from dataclasses import replace
from pathlib import Path

from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.corpus import load_corpus
from autograder.reviews.dataset import Reviews, from_folders
from autograder.reviews.metrics import agree, written
from autograder.reviews.rubric import ReviewRubric, ReviewSpec
from autograder.reviews.solution import edition
from autograder.reviews.solution.build_key import load_key, load_set_key
from autograder.reviews.solution.edition_sets import (
    default_set,
    rare_set,
    reworded,
    unseen_set,
    with_more_traps,
)
from autograder.reviews.task import DEFAULT, Task
from autograder.rubric.source import Place, RubricFile

# The key that each built-in check needs.
NEEDS = {"classifier": "dataset", "program": "dataset", "metric": "metric"}
BUILT_IN = (*NEEDS, "runs", "format", "write_up", "manual")
# The sets that come with the grader. An instructor's own are never reworded.
OUR_SETS = ("fixtures/tiny-test", "fixtures/tricky-test")
# What the default task's handout prints, for the tiny set and the full one.
DEFAULT_VALUES = ([0.625, 1.0, 0.5, 0.75, 0.75], [0.2751, 0.5558, 0.3214, 0.8072, 0.2287])


def load(assignment: ReviewAssignment, file: RubricFile, data: Path | None) -> ReviewAssignment:
    """The assignment with its sets and answer key, and in the words of its task."""
    rubric, task = assignment.rubric, assignment.rubric.task
    check_items(file, rubric)
    edition.check_task(file, rubric)
    datasets = {}
    for index, spec in enumerate(rubric.datasets):
        dataset = answered(load_set(file, spec, ("datasets", index), data, task), task)
        datasets[spec.id] = with_own_values(dataset)
    if all(dataset.large or dataset.unseen for dataset in datasets.values()):
        raise file.error(
            ("datasets",), "feedback needs a small set that is not hidden. Add the tiny set."
        )
    for index, dataset in enumerate(datasets.values()):
        check_reference_values(file, rubric, dataset, ("datasets", index))
    has_classifier = bool(rubric.items_of("classifier"))
    return replace(
        assignment,
        rubric=replace(
            edition.reworded_rubric(rubric), datasets=[d.spec for d in datasets.values()]
        ),
        starter=edition.reworded_starter(assignment.starter, rubric),
        datasets=datasets,
        key=load_key(task),
        rare_set=answered(rare_set(task.words), task) if has_classifier else None,
        default_set=answered(default_set(task.words), DEFAULT) if task.is_edition else None,
    )


def answered(dataset: Reviews, task: Task) -> Reviews:
    return replace(dataset, task=task, load_key=load_set_key)


def with_own_values(dataset: Reviews) -> Reviews:
    """In an edition, an `expected` that is left over from the default task is worked out anew."""
    task = dataset.task
    if not (task.is_edition and dataset.spec.expected in DEFAULT_VALUES):
        return dataset
    expected = [round(number or 0, task.places) for number in dataset.numbers().values()]
    return replace(dataset, spec=replace(dataset.spec, expected=expected))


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


def load_set(
    file: RubricFile, spec: ReviewSpec, place: Place, data: Path | None, task: Task
) -> Reviews:
    if sum(map(bool, (spec.folders, spec.corpus, spec.generate))) != 1:
        raise file.error(place, "give exactly one of `folders`, `corpus` and `generate`.")
    if spec.generate:
        return unseen_set(spec, spec.generate, task.words)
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
    is_ours = good.parent.as_posix().endswith(OUR_SETS) and has_default_words(dataset)
    if is_ours and task.tie != "none" and good.parent.name == "tricky-test":
        dataset = with_more_traps(dataset)
    return reworded(dataset, task.words) if is_ours else dataset


def has_default_words(dataset: Reviews) -> bool:
    """False once somebody has reworded the set by hand."""
    texts = [dataset.text(path) for path in dataset.reviews]
    return sum(any(word in text for word in DEFAULT.words.all) for text in texts) > len(texts) / 2


def check_reference_values(
    file: RubricFile, rubric: ReviewRubric, dataset: Reviews, place: Place
) -> None:
    actual, given = dataset.numbers(), dataset.spec.expected
    if None in actual.values():
        raise file.error(
            place,
            "a correct program would divide by zero on this set. "
            "Add reviews, so that it says good at least once and bad at least once"
            + (
                ", and rightly, or choose `words` that they hold."
                if rubric.task.is_edition
                else "."
            ),
        )
    tolerances = [rubric.tolerance(item) for item in rubric.items if item.dataset == dataset.id]
    tolerance = max(min(tolerances, default=0), dataset.task.half_a_place)
    if given is not None and not (
        len(given) == len(actual) and agree(dataset.expected, actual, tolerance)
    ):
        right = ", ".join(written(number, dataset.task.places) for number in actual.values())
        raise file.error(
            (*place, "expected"),
            f"a correct program gives [{right}] on this set. "
            "Use those values; to allow others, widen `tolerance` or list a mistake in `accept`.",
        )
