"""Loads the rubric's sets, and refuses those on which a correct student would be marked wrong."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from autograder.classification.item_rules import check_expected, check_items
from autograder.reviews import edits, splits
from autograder.reviews.assignment import ReviewAssignment, completed
from autograder.reviews.corpus import load_corpus
from autograder.reviews.dataset import Reviews, from_folders
from autograder.reviews.rubric import ReviewRubric, ReviewSpec
from autograder.reviews.solution import edition
from autograder.reviews.solution import edits as secret_edits
from autograder.reviews.solution.build_key import find_counted, load_key
from autograder.reviews.solution.classifier_mistakes import possible_mistakes
from autograder.reviews.solution.edition_sets import (
    default_set,
    rare_set,
    reworded,
    unseen_set,
    with_more_traps,
)
from autograder.reviews.task import DEFAULT, ReviewTask, classification_task
from autograder.reviews.words import WORDS
from autograder.rubric.source import Place, RubricFile

# The sets that come with the grader. An instructor's own are never reworded.
OUR_SETS = ("fixtures/tiny-test", "fixtures/tricky-test")
# What the default task's handout prints, for the tiny set and the full one.
DEFAULT_VALUES = ([0.625, 1.0, 0.5, 0.75, 0.75], [0.2751, 0.5558, 0.3214, 0.8072, 0.2287])


def load(
    file: RubricFile, rubric: ReviewRubric, data: Path | None, **fields: Any
) -> ReviewAssignment:
    """The assignment with its sets and keys, in the words of its task. `fields` are the others."""
    rubric, task = edition.without_leftovers(rubric), rubric.task
    check_items(file, rubric)
    edition.check_task(file, rubric)
    datasets = {}
    for index, spec in enumerate(rubric.datasets):
        dataset = _with_key(load_set(file, spec, ("datasets", index), data, task), task)
        datasets[spec.id] = _with_own_values(dataset, task)
    if all(dataset.large or dataset.unseen for dataset in datasets.values()):
        raise file.error(
            ("datasets",), "feedback needs a small set that is not hidden. Add the tiny set."
        )
    for index, dataset in enumerate(datasets.values()):
        _check_reference_values(file, rubric, dataset, ("datasets", index))
    # The ways to make them stay here, since the keys already say what each gives.
    mistakes = [mistake.made_by() for mistake in possible_mistakes(task)]
    if not task.is_edition:
        mistakes.append(WORDS["handouts-typo"])
    fields["starter"] = edition.reworded_starter(fields["starter"], rubric)
    assignment = ReviewAssignment(
        **fields,
        rubric=replace(
            edition.reworded_rubric(rubric), datasets=[d.spec for d in datasets.values()]
        ),
        task=classification_task(task),
        datasets=datasets,
        extra_sets=[_with_key(rare_set(task.words), task)] if rubric.items_of("classifier") else [],
        default_set=_with_key(default_set(task.words), DEFAULT) if task.is_edition else None,
        own_mistakes={mistake.id: mistake for mistake in mistakes},
        own_edits=edits.CHANGES | secret_edits.CHANGES,
        find_counted=partial(find_counted, task),
    )
    return completed(assignment)


def check_splits(file: RubricFile, rubric: ReviewRubric) -> None:
    """Refuses sets with two splits that do not go together."""
    for index, spec in enumerate(rubric.datasets):
        place = ("datasets", index)
        kinds = [spec.corpus, spec.made_up is not None, spec.folders, spec.generate]
        if not spec.has_splits or sum(map(bool, kinds)) != 1:
            raise file.error(
                place, "with two splits, give each set exactly one of `corpus: both` and `made_up`."
            )
        if len(spec.expected or ()) != (len(splits.OUTPUTS) if spec.corpus else 0):
            raise file.error(
                (*place, "expected"),
                "the real reviews need the handout's ten numbers as `expected`, and a made-up set "
                "takes none.",
            )
    if not any(spec.made_up is not None and not spec.unseen for spec in rubric.datasets):
        raise file.error(("datasets",), "feedback needs a `made_up` set that is not hidden.")
    if rubric.task.is_edition:
        raise file.error(("task",), "a model's task has no editions. Delete `task`.")


def _with_key(dataset: Reviews, task: ReviewTask) -> Reviews:
    return replace(
        dataset, task=classification_task(task), words=task.words, load_key=partial(load_key, task)
    )


def _with_own_values(dataset: Reviews, task: ReviewTask) -> Reviews:
    """In an edition, an `expected` that is left over from the default task is worked out anew."""
    if not (task.is_edition and dataset.spec.expected in DEFAULT_VALUES):
        return dataset
    expected = [round(number or 0, task.places) for number in dataset.numbers().values()]
    return replace(dataset, spec=replace(dataset.spec, expected=expected))


def load_set(
    file: RubricFile, spec: ReviewSpec, place: Place, data: Path | None, task: ReviewTask
) -> Reviews:
    """The reviews of one of the rubric's sets, in this task's words, and with no key yet."""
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
    for path in dataset.examples:
        if "\ufffd" in dataset.text(path):
            raise file.error(place, f"{path} is not UTF-8, so correct programs would crash on it.")
    is_ours = good.parent.as_posix().endswith(OUR_SETS) and _has_default_words(dataset)
    if is_ours and task.tie != "none" and good.parent.name == "tricky-test":
        dataset = with_more_traps(dataset)
    return reworded(dataset, task.words) if is_ours else dataset


def _has_default_words(dataset: Reviews) -> bool:
    """Whether most reviews hold "good" or "bad", as they do unless somebody has reworded them."""
    texts = [dataset.text(path) for path in dataset.examples]
    return sum(any(word in text for word in DEFAULT.words.all) for text in texts) > len(texts) / 2


def _check_reference_values(
    file: RubricFile, rubric: ReviewRubric, dataset: Reviews, place: Place
) -> None:
    if None in dataset.numbers().values():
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
    check_expected(file, rubric, dataset, place)
