"""The answer key: what cleaning takes out, and what naive Bayes predicts on a made-up set.

It works out what scikit-learn would, without needing it. This is a solution, so the kit lacks it.
"""

import math
import re
import string
from collections import Counter
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

TOKEN = re.compile(r"\b\w\w+\b")
PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
TRAIN, TEST, BOTH = ("train",), ("test",), ("train", "test")

# By folder: how many times each text is there.
Texts = Mapping[str, Counter[str]]
Vector = dict[str, float]
# For the good reviews and then the bad ones: how many were called good, bad, and neither.
Rows = list[list[int]]


class Model(NamedTuple):
    vectorizer_on: tuple[str, ...] = TRAIN
    fitted_on: tuple[str, ...] = TRAIN
    # What is fitted afresh before the test split is scored.
    refits: Literal["", "model", "both"] = ""
    sizes: tuple[int, ...] = (1, 2)
    tfidf: bool = True
    alpha: float = 1
    # The splits that the Train lines and the Test lines are about.
    scores: tuple[str, str] = BOTH


# The right model, and each way to make each mistake. mistakes.ini has the words for their ids.
MODELS = {
    "": Model(),
    "fits-on-test/0": Model(vectorizer_on=BOTH, fitted_on=BOTH),
    "fits-on-test/1": Model(refits="model"),
    "fits-on-test/2": Model(refits="both"),
    "fits-on-test/3": Model(fitted_on=TEST),
    "vectorizer-sees-test/0": Model(vectorizer_on=BOTH),
    "train-and-test-exchanged/0": Model(scores=("test", "train")),
    "same-split-twice/0": Model(scores=("train", "train")),
    "same-split-twice/1": Model(scores=("test", "test")),
    "other-ngrams/0": Model(sizes=(1,)),
    "other-ngrams/1": Model(sizes=(2,)),
    "counts-not-tfidf/0": Model(tfidf=False),
    "other-smoothing/0": Model(alpha=0.01),
    "other-smoothing/1": Model(alpha=0.1),
    "other-smoothing/2": Model(alpha=0.5),
}
# Any of those can also be given the two splits the other way round.
SWAPPED = "splits-swapped/0"


def punctuation_in(text: str) -> list[int]:
    """The places of the characters that cleaning takes out of a review."""
    return [mark.start() for mark in PUNCTUATION.finditer(text)]


def predictions(reviews: Texts) -> dict[str, list[Rows]]:
    """For each mix of mistakes: the rows behind the Train lines and the Test lines."""
    texts: dict[str, Counter[str]] = {folder: Counter() for folder in reviews}
    for folder, own in reviews.items():
        for text, copies in own.items():
            texts[folder][text.translate(NO_PUNCTUATION)] += copies

    @cache
    def vectors(fitted_on: tuple[str, ...], sizes: tuple[int, ...], tfidf: bool) -> Vectors:
        return Vectors(texts, fitted_on, sizes, tfidf)

    fitted = cache(_fit)

    def rows(model: Model, split: str, is_swapped: bool) -> Rows:
        def real(splits: tuple[str, ...]) -> tuple[str, ...]:
            return {TRAIN: TEST, TEST: TRAIN}.get(splits, splits) if is_swapped else splits

        afresh = model.refits if split == "test" else ""
        vectorizer_on = real(TEST if afresh == "both" else model.vectorizer_on)
        made = vectors(vectorizer_on, model.sizes, model.tfidf)
        weights = fitted(made, real(TEST if afresh else model.fitted_on), model.alpha)
        return _predict(made, weights, real((split,))[0])

    return {
        "+".join(filter(None, [swap, way])): [rows(model, s, bool(swap)) for s in model.scores]
        for swap in ("", SWAPPED)
        for way, model in MODELS.items()
    }


class Vectors:
    """Each text as a vector, by a vocabulary and weights that are fitted on some splits."""

    def __init__(
        self, texts: Texts, fitted_on: tuple[str, ...], sizes: tuple[int, ...], tfidf: bool
    ) -> None:
        self.texts = texts
        self.tfidf = tfidf
        self.terms = {text: _terms(text, sizes) for folder in texts.values() for text in folder}
        having: Counter[str] = Counter()
        total = 0
        for folder in (f"{split}/{label}" for split in fitted_on for label in ("pos", "neg")):
            for text, copies in texts[folder].items():
                total += copies
                for term in self.terms[text]:
                    having[term] += copies
        self.idf = {term: math.log((1 + total) / (1 + n)) + 1 for term, n in having.items()}

    @cached_property
    def by_text(self) -> dict[str, Vector]:
        return {text: self.vector(counts) for text, counts in self.terms.items()}

    def vector(self, counts: Counter[str]) -> Vector:
        if not self.tfidf:
            return {term: n for term, n in counts.items() if term in self.idf}
        weights = {term: n * self.idf[term] for term, n in counts.items() if term in self.idf}
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}


def _terms(text: str, sizes: tuple[int, ...]) -> Counter[str]:
    words = TOKEN.findall(text.lower())
    pairs = [f"{first} {second}" for first, second in pairwise(words)]
    return Counter(term for size in sizes for term in (words if size == 1 else pairs))


def _fit(vectors: Vectors, splits: tuple[str, ...], alpha: float) -> Vector:
    """How much each term speaks for a good review. The classes are of one size, so no prior."""
    logs = []
    for label in ("pos", "neg"):
        sums = dict.fromkeys(vectors.idf, alpha)
        for split in splits:
            for text, copies in vectors.texts[f"{split}/{label}"].items():
                for term, weight in vectors.by_text[text].items():
                    sums[term] += weight * copies
        total = math.fsum(sums.values())
        logs.append({term: math.log(part / total) for term, part in sums.items()})
    return {term: good - logs[1][term] for term, good in logs[0].items()}


def _predict(vectors: Vectors, model: Vector, split: str) -> Rows:
    """What the model says of one split."""
    good, bad = (vectors.texts[f"{split}/{label}"] for label in ("pos", "neg"))

    def called_good(texts: Counter[str]) -> int:
        return sum(
            copies
            for text, copies in texts.items()
            if sum(weight * model[term] for term, weight in vectors.by_text[text].items()) > 0
        )

    hits, false_alarms = called_good(good), called_good(bad)
    return [[hits, good.total() - hits, 0], [false_alarms, bad.total() - false_alarms, 0]]
