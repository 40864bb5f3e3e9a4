"""Works out once what every mix of mistakes gives, so that diagnosis is a look-up."""

import json
import re
import string
import sys
from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import Any

from autograder.reviews.dataset import Reviews
from autograder.reviews.key import Key, SetKey, ids_of, variants_of
from autograder.reviews.lecture import LECTURE
from autograder.reviews.metrics import METRICS, Matrix, close, tally, values
from autograder.reviews.solution.catalogue import CATALOGUE
from autograder.reviews.solution.recipe import Recipe
from autograder.reviews.task import Task
from autograder.storage import cache_folder, code_digest, digest, write_atomically

MAX_MISTAKES = 3
VARIANTS = {
    f"{record.id}/{index}": steps for record in CATALOGUE for index, steps in enumerate(record.ways)
}
MISTAKES = {record.id: record.mistake for record in CATALOGUE}

GAP = f"[{re.escape(string.punctuation)}]*"
COULD_COUNT = re.compile(f"{GAP.join('good')}|{GAP.join('bad')}", re.IGNORECASE)


def load_key() -> Key:
    """The mistakes and their mixes."""
    return Key(MISTAKES, **cached("mixes", build_mixes))


def load_set_key(key: Key, task: Task, dataset: Reviews) -> SetKey:
    """What each mix gives on this set."""
    return SetKey(**cached((dataset.digest, task), lambda: vars(build_set_key(key, task, dataset))))


def cached(name: object, build: Callable[[], dict[str, Any]]) -> Any:
    folder = cache_folder() / "keys"
    path = folder / f"{digest(name, code_digest('reviews'))}.json"
    try:
        return json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        value = build()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, json.dumps(value, separators=(",", ":")))
        return value


@cache
def recipe_for(mix: str) -> Recipe:
    """The solution that has this mix of mistakes."""
    return Recipe(
        **{step: how for name in variants_of(mix) for step, how in VARIANTS[name].items()}
    )


def build_mixes() -> dict[str, Any]:
    mixes = []
    for size in range(MAX_MISTAKES + 1):
        for variants in combinations(VARIANTS, size):
            mix, steps = "+".join(variants), [step for name in variants for step in VARIANTS[name]]
            if len(set(steps)) == len(steps) and len(set(ids_of(mix))) == size:
                mixes.append(mix)
    key = Key(MISTAKES, mixes, {})
    wrong = {mix: wrong_metrics(mix) for mix in mixes if key.part(mix, "metrics") == mix}
    return {"mixes": mixes, "wrong_metrics": wrong}


def wrong_metrics(mix: str) -> list[str]:
    matrices = [example.matrix() for example in LECTURE]
    pairs = [(values(recipe_for(mix).fractions(each)), each.numbers()) for each in matrices]
    names = {metric: LECTURE[0].number(metric) for metric in METRICS}
    return [
        metric
        for metric, name in names.items()
        if not all(close(got[name], wanted[name]) for got, wanted in pairs)
    ]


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
        recipe = recipe_for(name)
        cleaning = recipe.html, recipe.case, recipe.punctuation
        counting = cleaning, recipe.split, recipe.count
        if cleaning not in cleaned:
            cleaned[cleaning] = list(map(recipe.clean, texts))
        if counting not in counted:
            counted[counting] = list(map(cache(recipe.counts), cleaned[cleaning]))
        labels[name] = "".join(map(cache(recipe.label), counted[counting]))
    return labels


def build_set_key(key: Key, task: Task, dataset: Reviews) -> SetKey:
    if dataset.large:
        print(f"Working out the known mistakes on {dataset.spec.title} (once)", file=sys.stderr)
    excerpts: dict[str, int] = {}
    group_of, length_of = {}, {}
    for path in dataset.paths:
        text = dataset.text(path)
        group_of[path] = excerpts.setdefault(excerpt(text), len(excerpts))
        length_of[path] = len(text)
    classifiers = {mix: key.part(mix, "classifier") for mix in key.mixes}
    group_labels = label_texts(list(excerpts), list(dict.fromkeys(classifiers.values())))
    groups_read = {
        strays: [
            [group_of[path] for path in paths if path.startswith(folder + "/")]
            for folder in dataset.folder_names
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

    outcomes: dict[tuple[int, ...], int] = {}
    outcome_of_row = []
    for mix, classifier in classifiers.items():
        recipe = recipe_for(mix)
        printed = recipe.printed(matrix(classifier, recipe.reads_strays, recipe.keep), task.outputs)
        parts = tuple(part for fraction in printed.values() for part in fraction)
        outcome_of_row.append(outcomes.setdefault(parts, len(outcomes)))
    reference = Recipe()
    return SetKey(
        groups=[group_of[path] for path in dataset.reviews],
        lengths=[length_of[path] for path in dataset.reviews],
        counts=[list(reference.counts(reference.clean(text))) for text in excerpts],
        group_labels=group_labels,
        outputs=task.outputs,
        outcomes=list(map(list, outcomes)),
        outcome_of_row=outcome_of_row,
    )
