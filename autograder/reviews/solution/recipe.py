"""The reference solution, as steps that a mistake can replace one at a time."""

import string
from collections.abc import Callable
from dataclasses import dataclass

from autograder.reviews.metrics import BAD, GOOD, NONE, Formulas, Fractions, Matrix

DELETE_PUNCTUATION = str.maketrans("", "", string.punctuation)


@dataclass(frozen=True)
class Recipe(Formulas):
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

    # For each line of the output, the name of the number that is really printed there.
    prints: Callable[[str], str] = str

    def clean(self, text: str) -> str:
        return self.punctuation(self.case(self.html(text)))

    def counts(self, cleaned: str) -> tuple[int, int]:
        tokens = self.split(cleaned)
        return self.count(tokens, "good"), self.count(tokens, "bad")

    def label(self, counts: tuple[int, int]) -> str:
        good, bad = map(self.tally, counts)
        return self.tie if good == bad else GOOD if good > bad else BAD

    def printed(self, matrix: Matrix, outputs: list[str]) -> Fractions:
        fractions = self.fractions(matrix)
        return {name: fractions[self.prints(name)] for name in outputs}
