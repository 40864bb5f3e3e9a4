"""What scikit-learn's TfidfVectorizer and MultinomialNB work out, without needing either."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise

from autograder.reviews.metrics import Matrix, Said

TOKEN = re.compile(r"\b\w\w+\b")

# By folder: how many times each cleaned text is there.
Texts = Mapping[str, Counter[str]]
Vector = dict[str, float]


class Vectors:
    """Each text as a vector, by a vocabulary and weights that are fitted on some splits."""

    def __init__(
        self, texts: Texts, fitted_on: tuple[str, ...], sizes: tuple[int, ...], tfidf: bool
    ) -> None:
        self.texts = texts
        self.tfidf = tfidf
        self.terms = {text: terms(text, sizes) for folder in texts.values() for text in folder}
        having: Counter[str] = Counter()
        total = 0
        for folder in (f"{split}/{label}" for split in fitted_on for label in ("pos", "neg")):
            for text, copies in texts[folder].items():
                total += copies
                for term in self.terms[text]:
                    having[term] += copies
        self.idf = {term: math.log((1 + total) / (1 + n)) + 1 for term, n in having.items()}

    @cached_property
    def of(self) -> dict[str, Vector]:
        return {text: self.vector(counts) for text, counts in self.terms.items()}

    def vector(self, counts: Counter[str]) -> Vector:
        if not self.tfidf:
            return {term: n for term, n in counts.items() if term in self.idf}
        weights = {term: n * self.idf[term] for term, n in counts.items() if term in self.idf}
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}


def terms(text: str, sizes: tuple[int, ...]) -> Counter[str]:
    words = TOKEN.findall(text.lower())
    pairs = [f"{first} {second}" for first, second in pairwise(words)]
    return Counter(words * (1 in sizes) + pairs * (2 in sizes))


def fit(vectors: Vectors, splits: tuple[str, ...], alpha: float) -> Vector:
    """How much each term speaks for a good review. The classes are of one size, so no prior."""
    logs = []
    for label in ("pos", "neg"):
        sums = dict.fromkeys(vectors.idf, alpha)
        for split in splits:
            for text, copies in vectors.texts[f"{split}/{label}"].items():
                for term, weight in vectors.of[text].items():
                    sums[term] += weight * copies
        total = math.fsum(sums.values())
        logs.append({term: math.log(part / total) for term, part in sums.items()})
    return {term: good - logs[1][term] for term, good in logs[0].items()}


def predict(vectors: Vectors, model: Vector, split: str) -> Matrix:
    """What the model says of one split."""
    good, bad = (vectors.texts[f"{split}/{label}"] for label in ("pos", "neg"))

    def called_good(texts: Counter[str]) -> int:
        return sum(
            copies
            for text, copies in texts.items()
            if sum(weight * model[term] for term, weight in vectors.of[text].items()) > 0
        )

    hits, false_alarms = called_good(good), called_good(bad)
    return Matrix(
        Said(hits, good.total() - hits, 0), Said(bad.total() - false_alarms, false_alarms, 0)
    )
