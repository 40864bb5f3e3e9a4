"""The ten numbers that naive Bayes gives on a made-up set, done rightly and with each mistake."""

from collections import Counter
from functools import cache
from itertools import combinations
from typing import Literal, NamedTuple

from autograder.reviews.key import Mistake
from autograder.reviews.metrics import DEFAULT_OUTPUTS, Matrix, Said, values
from autograder.reviews.rubric import ReviewRubric
from autograder.reviews.solution import bayes
from autograder.reviews.solution.build_key import cached_key
from autograder.reviews.solution.catalogue import catalogue
from autograder.reviews.solution.recipe import Recipe
from autograder.reviews.splits import OUTPUTS, Splits, Way
from autograder.rubric.source import RubricFile

TRAIN: tuple[str, ...] = ("train",)
TEST: tuple[str, ...] = ("test",)
BOTH = ("train", "test")
# A matrix on which every mistake shows, unless it needs NONE, which this model never says.
TELLING = Matrix(Said(9000, 3500, 0), Said(11000, 1500, 0))


class Model(NamedTuple):
    # The id of its mistake. assignments/a4/words.py says it to the student.
    mistake: str = ""
    vectorizer_on: tuple[str, ...] = TRAIN
    fitted_on: tuple[str, ...] = TRAIN
    # What is fitted afresh before the test split is scored.
    refits: Literal["", "model", "both"] = ""
    sizes: tuple[int, ...] = (1, 2)
    tfidf: bool = True
    alpha: float = 1
    # The splits that the Train lines and the Test lines are about.
    scores: tuple[str, str] = BOTH


MODELS = [
    Model(),
    Model("fits-on-test", vectorizer_on=BOTH, fitted_on=BOTH),
    Model("fits-on-test", refits="model"),
    Model("fits-on-test", refits="both"),
    Model("vectorizer-sees-test", vectorizer_on=BOTH),
    Model("train-and-test-exchanged", scores=("test", "train")),
    Model("same-split-twice", scores=("train", "train")),
    Model("same-split-twice", scores=("test", "test")),
    Model("other-ngrams", sizes=(1,)),
    Model("other-ngrams", sizes=(2,)),
    Model("counts-not-tfidf", tfidf=False),
    *(Model("other-smoothing", alpha=alpha) for alpha in (0.01, 0.1, 0.5)),
]


@cache
def arithmetic() -> list[tuple[tuple[str, ...], Recipe]]:
    """No mistake, then each of Assignment 3's in the formulas and the printing, then pairs."""
    right = Recipe().printed(TELLING, DEFAULT_OUTPUTS)
    singles = [
        (record.id, steps)
        for record in catalogue()
        for steps in record.ways
        if record.stage in ("metrics", "printing")
        and Recipe(**steps).printed(TELLING, DEFAULT_OUTPUTS) != right
    ]
    return [
        ((), Recipe()),
        *(((name,), Recipe(**steps)) for name, steps in singles),
        *(
            ((first, second), Recipe(**steps, **more))
            for (first, steps), (second, more) in combinations(singles, 2)
            if first != second and steps.keys().isdisjoint(more)
        ),
    ]


def ways_and_mistakes() -> tuple[list[Way], dict[str, Mistake]]:
    """The ways in the order of `outcomes`, and the words for their mistakes of arithmetic."""
    ways = [
        Way(tuple(filter(None, [swap, model.mistake])), ids)
        for swap in ("", "splits-swapped")
        for model in MODELS
        for ids, _ in arithmetic()
    ]
    used = {name for way in ways for name in way.arithmetic}
    return ways, {record.id: record.mistake for record in catalogue() if record.id in used}


def outcomes(dataset: Splits) -> list[list[float | None]]:
    """The ten numbers of each way."""
    return list(cached_key(dataset.digest, lambda: work_out(dataset)))


def work_out(dataset: Splits) -> list[list[float | None]]:
    texts: dict[str, Counter[str]] = {folder: Counter() for folder in dataset.folder_names}
    clean = cache(Recipe().clean)
    for path in dataset.paths:
        texts[path.rpartition("/")[0]][clean(dataset.text(path))] += 1

    @cache
    def vectors(fitted_on: tuple[str, ...], sizes: tuple[int, ...], tfidf: bool) -> bayes.Vectors:
        return bayes.Vectors(texts, fitted_on, sizes, tfidf)

    fit = cache(bayes.fit)

    def matrix(model: Model, split: str, swapped: bool) -> Matrix:
        def real(splits: tuple[str, ...]) -> tuple[str, ...]:
            return {TRAIN: TEST, TEST: TRAIN}.get(splits, splits) if swapped else splits

        afresh = model.refits if split == "test" else ""
        made = vectors(
            real(TEST if afresh == "both" else model.vectorizer_on), model.sizes, model.tfidf
        )
        fitted = fit(made, real(TEST if afresh else model.fitted_on), model.alpha)
        return bayes.predict(made, fitted, real((split,))[0])

    rows = []
    for swapped in (False, True):
        for model in MODELS:
            matrices = [matrix(model, split, swapped) for split in model.scores]
            for _, recipe in arithmetic():
                printed = [values(recipe.printed(m, DEFAULT_OUTPUTS)) for m in matrices]
                rows.append([n and round(n, 7) for each in printed for n in each.values()])
    return rows


def check_sets(file: RubricFile, rubric: ReviewRubric) -> None:
    """Refuses sets that do not go together."""
    for index, spec in enumerate(rubric.datasets):
        place = ("datasets", index)
        kinds = [spec.corpus, spec.made_up is not None, spec.folders, spec.generate]
        if not spec.has_splits or sum(map(bool, kinds)) != 1:
            raise file.error(
                place, "with two splits, give each set exactly one of `corpus: both` and `made_up`."
            )
        if len(spec.expected or ()) != (len(OUTPUTS) if spec.corpus else 0):
            raise file.error(
                (*place, "expected"),
                "the real reviews need the handout's ten numbers as `expected`, and a made-up set "
                "takes none.",
            )
    if not any(spec.made_up is not None and not spec.unseen for spec in rubric.datasets):
        raise file.error(("datasets",), "feedback needs a `made_up` set that is not hidden.")
    if rubric.task.is_edition:
        raise file.error(("task",), "a model's task has no editions. Delete `task`.")
