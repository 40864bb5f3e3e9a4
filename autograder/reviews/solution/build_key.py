"""Works out once what every mix of mistakes gives, so that diagnosis is a look-up."""

import sys
from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import Any

from autograder.reviews.dataset import Reviews
from autograder.reviews.key import RARE, Key, SetKey, ids_of, variants_of
from autograder.reviews.lecture import LECTURE
from autograder.reviews.metrics import METRICS, Matrix, close, tally, values
from autograder.reviews.solution.catalogue import catalogue
from autograder.reviews.solution.labelling import label_texts, numbered
from autograder.reviews.solution.recipe import Recipe, Steps, recipe
from autograder.reviews.task import DEFAULT, Task
from autograder.storage import cached, code_digest

MAX_MISTAKES = 3


def load_key(task: Task = DEFAULT) -> Key:
    """The task's mistakes and their mixes."""
    mistakes = {record.id: record.mistake for record in catalogue(task)}
    return Key(mistakes, **cached_key(task, lambda: build_mixes(task)))


def load_set_key(dataset: Reviews) -> SetKey:
    """What each mix gives on this set."""
    return SetKey(
        **cached_key((dataset.digest, dataset.task), lambda: vars(build_set_key(dataset)))
    )


def cached_key(name: object, build: Callable[[], Any]) -> Any:
    """What `build` gives, kept until this package changes."""
    return cached((name, code_digest("reviews")), build)


@cache
def variants(task: Task = DEFAULT) -> dict[str, Steps]:
    """Each way to make each mistake, by a name such as "strips-html/2"."""
    return {
        f"{record.id}/{index}": steps
        for record in catalogue(task)
        for index, steps in enumerate(record.ways)
    }


def recipe_for(mix: str, task: Task = DEFAULT) -> Recipe:
    """The solution that has this mix of mistakes."""
    ways = variants(task)
    return recipe(task, {step: how for v in variants_of(mix) for step, how in ways[v].items()})


@cache
def recipes(task: Task) -> dict[str, tuple[str, Recipe]]:
    """For each mix in the key's order: its classifier's part, and its solution."""
    key = load_key(task)
    return {mix: (key.part(mix, "classifier"), recipe_for(mix, task)) for mix in key.mixes}


def build_mixes(task: Task) -> dict[str, Any]:
    ways, common, rare = variants(task), list[str](), list[str]()
    for size in range(MAX_MISTAKES + 1):
        for names in combinations(ways, size):
            mix, steps = "+".join(names), [step for name in names for step in ways[name]]
            if len(set(steps)) == len(steps) and len(ids := set(ids_of(mix))) == size:
                (rare if ids.intersection(RARE) else common).append(mix)
    formulas = {record.id for record in catalogue(task) if record.stage == "metrics"}
    wrong = {mix: wrong_metrics(mix, task) for mix in common if formulas.issuperset(ids_of(mix))}
    return {"mixes": common + rare, "wrong_metrics": wrong, "first_rare": len(common)}


def wrong_metrics(mix: str, task: Task = DEFAULT) -> list[str]:
    """The metrics that this mix gets wrong on the lecture's examples."""
    solution = recipe_for(mix, task)
    names = {LECTURE[0].number(metric): metric for metric in (*METRICS, "f1")}
    matrices = [example.matrix() for example in LECTURE]
    pairs = [(values(solution.fractions(m, [*names])), m.numbers([*names])) for m in matrices]
    wrong = [
        metric
        for name, metric in names.items()
        if not all(close(got[name], wanted[name]) for got, wanted in pairs)
    ]
    # A wrong precision spoils F1, but is no fault of F1's formula.
    return [metric for metric in wrong if metric != "f1" or solution.f1 is not Recipe().f1]


def build_set_key(dataset: Reviews) -> SetKey:
    if dataset.large:
        print(f"Working out the known mistakes on {dataset.title} (once)", file=sys.stderr)
    task, rows = dataset.task, recipes(dataset.task)
    texts = {path: dataset.text(path) for path in dataset.paths}
    classifiers = {name: rows[name][1] for name, _ in rows.values()}
    labelling = label_texts(texts.values(), list(classifiers.values()))
    group_of = dict(zip(texts, labelling.groups, strict=True))
    group_labels = dict(zip(classifiers, labelling.labels, strict=True))
    groups_read = {
        strays: [
            [group_of[path] for path in paths if path.startswith(folder + "/")]
            for folder in dataset.folder_names
        ]
        for strays, paths in ((False, dataset.reviews), (True, dataset.paths))
    }

    @cache
    def folder_labels(labels: str, strays: bool) -> list[str]:
        return ["".join(map(labels.__getitem__, groups)) for groups in groups_read[strays]]

    @cache
    def matrix(labels: str, strays: bool, keep: Callable[..., tuple[str, str]]) -> Matrix:
        return tally(*keep(*folder_labels(labels, strays)))

    def outcome(classifier: str, solution: Recipe) -> tuple[int, ...]:
        seen = matrix(group_labels[classifier], solution.reads_strays, solution.keep)
        return tuple(n for pair in solution.printed(seen, task.outputs).values() for n in pair)

    outcome_of_row, outcomes = numbered(outcome(*row) for row in rows.values())
    return SetKey(
        groups=[group_of[path] for path in dataset.reviews],
        lengths=[len(texts[path]) for path in dataset.reviews],
        counts=labelling.counts,
        group_labels=group_labels,
        outputs=task.outputs,
        outcomes=list(map(list, outcomes)),
        outcome_of_row=outcome_of_row,
    )
