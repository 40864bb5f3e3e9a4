"""Works out once what every mix of mistakes gives, so that diagnosis is a look-up."""

import re
import string
import sys
from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import TypeVar

import msgspec

from autograder.reviews.dataset import Dataset
from autograder.reviews.key import REFERENCE, Key, Row, SetKey, mistake_id
from autograder.reviews.lecture import LECTURE
from autograder.reviews.metrics import POSITIONS, Fraction, Matrix, close, tally, values
from autograder.reviews.solution.catalogue import CATALOGUE
from autograder.reviews.solution.recipe import Recipe
from autograder.storage import cache_folder, code_digest, digest, write_atomically

MAX_MISTAKES = 3
VARIANTS = {
    f"{record.id}/{index}": steps for record in CATALOGUE for index, steps in enumerate(record.ways)
}
MISTAKES = {record.id: record.mistake for record in CATALOGUE}

GAP = f"[{re.escape(string.punctuation)}]*"
COULD_COUNT = re.compile(f"{GAP.join('good')}|{GAP.join('bad')}", re.IGNORECASE)

T = TypeVar("T")


def build_key(datasets: list[Dataset]) -> Key:
    rows = cached("rows", list[Row], build_rows)
    sets = {
        dataset.id: cached(dataset.digest, SetKey, lambda d=dataset: build_set_key(d, rows))  # type: ignore[misc]
        for dataset in datasets
    }
    return Key(MISTAKES, rows, sets)


def cached(name: str, shape: type[T], build: Callable[[], T]) -> T:
    folder = cache_folder() / "keys"
    path = folder / f"{digest(name, code_digest('reviews'))}.json"
    try:
        return msgspec.json.decode(path.read_bytes(), type=shape)
    except (FileNotFoundError, msgspec.DecodeError):
        value = build()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, msgspec.json.encode(value))
        return value


def recipe_for(variants: tuple[str, ...]) -> Recipe:
    return Recipe(**{step: how for name in variants for step, how in VARIANTS[name].items()})


def build_rows() -> list[Row]:
    rows = []
    for size in range(MAX_MISTAKES + 1):
        for mix in combinations(VARIANTS, size):
            steps = [step for name in mix for step in VARIANTS[name]]
            if len(set(steps)) == len(steps) and len(set(map(mistake_id, mix))) == size:
                classifier = "+".join(in_stage(mix, "classifier"))
                rows.append(Row(mix, classifier, spoiled_metrics(in_stage(mix, "metrics"))))
    return rows


def in_stage(mix: tuple[str, ...], stage: str) -> tuple[str, ...]:
    return tuple(name for name in mix if MISTAKES[mistake_id(name)].stage == stage)


@cache
def spoiled_metrics(mix: tuple[str, ...]) -> tuple[str, ...]:
    recipe = recipe_for(mix)
    matrices = [example.matrix() for example in LECTURE]
    return tuple(
        metric
        for metric, (position, *_) in POSITIONS.items()
        if not all(
            close(values(recipe.fractions(matrix))[position], matrix.numbers()[position])
            for matrix in matrices
        )
    )


def excerpt(text: str) -> str:
    """Only the pieces that some variant could count, since most reviews then look alike."""
    glued = text.replace("<br />", "\0")
    if "<" in glued or "\0" in text:  # a tag may then span several pieces
        return text
    pieces = []
    end = 0
    while found := COULD_COUNT.search(glued, end):
        start = glued.rfind(" ", 0, found.start()) + 1
        end = glued.find(" ", found.end()) % (len(glued) + 1)
        pieces.append(glued[start:end])
    return " ".join(sorted(pieces)).replace("\0", "<br />")


def label_texts(texts: list[str], classifiers: list[str]) -> dict[str, str]:
    cleaned: dict[object, list[str]] = {}
    counted: dict[object, list[tuple[int, int]]] = {}
    labels = {}
    for name in classifiers:
        recipe = recipe_for(tuple(filter(None, name.split("+"))))
        cleaning = recipe.html, recipe.case, recipe.punctuation
        counting = cleaning, recipe.split, recipe.count
        if cleaning not in cleaned:
            cleaned[cleaning] = list(map(recipe.clean, texts))
        if counting not in counted:
            counted[counting] = list(map(cache(recipe.counts), cleaned[cleaning]))
        labels[name] = "".join(map(cache(recipe.label), counted[counting]))
    return labels


def build_set_key(dataset: Dataset, rows: list[Row]) -> SetKey:
    if dataset.large:
        print(f"Working out the known mistakes on {dataset.spec.title} (once)", file=sys.stderr)
    excerpts: dict[str, int] = {}
    group_of, length_of = {}, {}
    for path in dataset.paths:
        text = dataset.text(path)
        group_of[path] = excerpts.setdefault(excerpt(text), len(excerpts))
        length_of[path] = len(text)
    classifiers = list(dict.fromkeys([REFERENCE, *(row.classifier for row in rows)]))
    group_labels = label_texts(list(excerpts), classifiers)
    groups_read = {
        strays: [
            [group_of[path] for path in paths if path.startswith(folder + "/")]
            for folder in dataset.folders
        ]
        for strays, paths in ((False, dataset.reviews), (True, dataset.paths))
    }

    @cache
    def folder_labels(classifier: str, strays: bool) -> list[str]:
        label_of = group_labels[classifier].__getitem__
        return ["".join(map(label_of, groups)) for groups in groups_read[strays]]

    @cache
    def matrix(classifier: str, strays: bool, keep: Callable[..., tuple[str, str]]) -> Matrix:
        return tally(*keep(*folder_labels(classifier, strays)))

    outcomes: dict[tuple[Fraction, ...], int] = {}
    outcome_of_row = []
    for row in rows:
        recipe = recipe_for(row.variants)
        printed = recipe.printed(matrix(row.classifier, recipe.reads_strays, recipe.keep))
        outcome_of_row.append(outcomes.setdefault(printed, len(outcomes)))
    reference = Recipe()
    return SetKey(
        groups=[group_of[path] for path in dataset.reviews],
        lengths=[length_of[path] for path in dataset.reviews],
        counts=[reference.counts(reference.clean(text)) for text in excerpts],
        group_labels=group_labels,
        outcomes=list(outcomes),
        outcome_of_row=outcome_of_row,
    )
