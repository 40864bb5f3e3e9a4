"""Works out once what the classifier gives with each mix of mistakes, for a set's key."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from autograder.classification.key import Outcome, stored_outcomes
from autograder.classification.matrix import count_rows
from autograder.classification.mixes import joined, possible_mixes, steps_by_way, steps_of, ways_in
from autograder.grading.mistake import Steps
from autograder.reviews.dataset import ReviewKey, Reviews
from autograder.reviews.solution.classifier_mistakes import OF_FILES, possible_mistakes
from autograder.reviews.solution.labelling import label_texts
from autograder.reviews.solution.recipe import Recipe, recipe
from autograder.reviews.task import DEFAULT, ReviewTask
from autograder.storage import cached, code_digest


def load_key(task: ReviewTask, dataset: Reviews) -> ReviewKey:
    """The set's key for this task. It is kept until the set, the task or the code changes."""
    name = dataset.digest, task, code_digest("reviews", "classification")
    return ReviewKey(**cached(name, lambda: _build_key(task, dataset)))


@cache
def ways(task: ReviewTask = DEFAULT) -> dict[str, Steps]:
    """Each way to make each mistake, by a name such as "strips-html/2"."""
    return steps_by_way(possible_mistakes(task))


def recipe_for(mix: str, task: ReviewTask = DEFAULT) -> Recipe:
    """The solution that has this mix of mistakes."""
    return recipe(task, steps_of(mix, ways(task)))


def find_counted(task: ReviewTask, mix: str, texts: list[str]) -> set[str]:
    """The texts in which the classifier with this mix of mistakes finds a word that counts."""
    solution = recipe_for(mix, task)
    return {text for text in texts if solution.found(solution.clean(text))}


@cache
def _recipes(task: ReviewTask) -> dict[str, tuple[str, Recipe]]:
    """For each mix: the part of it that is about labels and not files, and its solution."""
    of_files = steps_by_way(OF_FILES)
    return {
        mix: (joined(*(way for way in ways_in(mix) if way not in of_files)), recipe_for(mix, task))
        for mix in possible_mixes(ways(task))
    }


def _build_key(task: ReviewTask, dataset: Reviews) -> dict[str, Any]:
    if dataset.large:
        print(f"Working out the known mistakes on {dataset.title} (once)", file=sys.stderr)
    recipes = _recipes(task)
    texts = {path: dataset.text(path) for path in dataset.paths}
    classifiers = {name: recipes[name][1] for name, _ in recipes.values()}
    labelling = label_texts(texts.values(), list(classifiers.values()))
    group_of = dict(zip(texts, labelling.groups, strict=True))
    group_labels = dict(zip(classifiers, labelling.labels, strict=True))
    groups_read = {
        reads_strays: [
            [group_of[path] for path in paths if path.startswith(folder + "/")]
            for folder in dataset.folder_names
        ]
        for reads_strays, paths in ((False, dataset.examples), (True, dataset.paths))
    }

    @cache
    def by_folder(labels: str, reads_strays: bool) -> list[str]:
        return ["".join(map(labels.__getitem__, groups)) for groups in groups_read[reads_strays]]

    @cache
    def outcome(labels: str, reads_strays: bool, keep: Callable[..., tuple[str, str]]) -> Outcome:
        return [count_rows(keep(*by_folder(labels, reads_strays)), dataset.task.letters)]

    outcomes = {
        mix: outcome(group_labels[classifier], solution.reads_strays, solution.keep)
        for mix, (classifier, solution) in recipes.items()
    }
    return stored_outcomes(outcomes) | {
        "groups": [group_of[path] for path in dataset.examples],
        "lengths": [len(texts[path]) for path in dataset.examples],
        "group_labels": group_labels,
        "counts": labelling.counts,
    }
