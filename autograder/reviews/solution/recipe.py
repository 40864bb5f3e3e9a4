"""The reference solution, as steps that a mistake can replace one at a time."""

import string
from collections.abc import Callable
from dataclasses import dataclass

from autograder.reviews.metrics import BAD, GOOD, NONE, Fraction, Matrix, Said

DELETE_PUNCTUATION = str.maketrans("", "", string.punctuation)


@dataclass(frozen=True)
class Recipe:
    html: Callable[[str], str] = str
    case: Callable[[str], str] = str
    punctuation: Callable[[str], str] = lambda text: text.translate(DELETE_PUNCTUATION)
    split: Callable[[str], list[str]] = str.split
    count: Callable[[list[str], str], int] = list.count
    tally: Callable[[int], int] = int
    tie: str = NONE

    reads_strays: bool = False
    # From the labels of the two folders to the labels that reach the metrics.
    keep: Callable[[str, str], tuple[str, str]] = lambda good, bad: (good, bad)

    # These take what was said of the class in question, and of the other class.
    total: Callable[[Said, Said], int] = lambda own, other: own.size + other.size
    hits: Callable[[Said, Said], int] = lambda own, other: own.right
    false_alarms: Callable[[Said, Said], int] = lambda own, other: other.opposite
    misses: Callable[[Said, Said], int] = lambda own, other: own.opposite + own.none
    swapped: bool = False

    order: tuple[int, ...] = (0, 1, 2, 3, 4)

    def clean(self, text: str) -> str:
        return self.punctuation(self.case(self.html(text)))

    def counts(self, cleaned: str) -> tuple[int, int]:
        tokens = self.split(cleaned)
        return self.count(tokens, "good"), self.count(tokens, "bad")

    def label(self, counts: tuple[int, int]) -> str:
        good, bad = map(self.tally, counts)
        return self.tie if good == bad else GOOD if good > bad else BAD

    def fractions(self, matrix: Matrix) -> list[Fraction]:
        good, bad = matrix
        result = [(good.right + bad.right, self.total(good, bad))]
        for own, other in ((good, bad), (bad, good)):
            hits = self.hits(own, other)
            precision = hits, hits + self.false_alarms(own, other)
            recall = hits, hits + self.misses(own, other)
            result += [recall, precision] if self.swapped else [precision, recall]
        return result

    def printed(self, matrix: Matrix) -> tuple[Fraction, ...]:
        fractions = self.fractions(matrix)
        return tuple(fractions[position] for position in self.order)
