"""The reference solution, as steps that a mistake can replace one at a time."""

import string
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from autograder.reviews.metrics import BAD, GOOD, NONE, NUMBER_NAMES, Formulas, Fractions, Matrix
from autograder.reviews.task import Task

DELETE_PUNCTUATION = str.maketrans("", "", string.punctuation)
TIES = {"none": NONE, "good": GOOD, "bad": BAD}

# Fields of a Recipe, by name.
Steps = dict[str, Any]
# The words that count as good, and those that count as bad.
Sides = tuple[tuple[str, ...], tuple[str, ...]]


@dataclass(frozen=True)
class Recipe(Formulas):
    html: Callable[[str], str] = str
    case: Callable[[str], str] = str
    punctuation: Callable[[str], str] = lambda text: text.translate(DELETE_PUNCTUATION)
    split: Callable[[str], list[str]] = str.split
    words: Sides = (("good",), ("bad",))
    count: Callable[[list[str], str], int] = list.count
    # From how often each of a class's words occurs to the class's count.
    tally: Callable[[Iterable[int]], int] = sum
    tie: str = NONE

    reads_strays: bool = False
    # From the labels of the two folders to the labels that reach the metrics.
    keep: Callable[[str, str], tuple[str, str]] = lambda good, bad: (good, bad)

    # For each line of the output, the name of the number that is really printed there.
    prints: Callable[[str], str] = str

    def clean(self, text: str) -> str:
        return self.punctuation(self.case(self.html(text)))

    def found(self, cleaned: str) -> tuple[str, ...]:
        """The words that count, each as often as it is counted."""
        tokens = self.split(cleaned)
        words = dict.fromkeys(self.words[0] + self.words[1])
        return tuple(word for word in words for _ in range(self.count(tokens, word)))

    def counts(self, found: tuple[str, ...]) -> list[int]:
        return [self.tally(map(found.count, side)) for side in self.words]

    def label(self, found: tuple[str, ...]) -> str:
        good, bad = self.counts(found)
        return self.tie if good == bad else GOOD if good > bad else BAD

    def printed(self, matrix: Matrix, outputs: Sequence[str]) -> Fractions:
        fractions = self.fractions(matrix, tuple(NUMBER_NAMES))
        return {name: fractions[self.prints(name)] for name in outputs}


def recipe(task: Task, steps: Steps | None = None) -> Recipe:
    """The right solution to this task, but for these steps."""
    right: Steps = {
        "case": str.lower if task.lowercase else str,
        "words": (tuple(task.words.good), tuple(task.words.bad)),
        "tie": TIES[task.tie],
    }
    return Recipe(**right | (steps or {}))
