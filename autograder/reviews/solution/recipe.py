"""The reference classifier, as steps that a mistake can replace one at a time."""

import string
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from autograder.grading.mistake import Steps
from autograder.reviews.task import BAD, GOOD, NONE, ReviewTask

DELETE_PUNCTUATION = str.maketrans("", "", string.punctuation)
TIES = {"none": NONE, "good": GOOD, "bad": BAD}

# The words that count as good, and those that count as bad.
Sides = tuple[tuple[str, ...], tuple[str, ...]]


@dataclass(frozen=True)
class Recipe:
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

    def clean(self, text: str) -> str:
        """The text as it is when it is split."""
        return self.punctuation(self.case(self.html(text)))

    def found(self, cleaned: str) -> tuple[str, ...]:
        """The words that count, each as often as it is counted."""
        tokens = self.split(cleaned)
        words = dict.fromkeys(self.words[0] + self.words[1])
        return tuple(word for word in words for _ in range(self.count(tokens, word)))

    def counts(self, found: tuple[str, ...]) -> list[int]:
        """The count for the good class, and that for the bad one."""
        return [self.tally(map(found.count, side)) for side in self.words]

    def label(self, found: tuple[str, ...]) -> str:
        """The letter for a review in which these words were found."""
        good, bad = self.counts(found)
        return self.tie if good == bad else GOOD if good > bad else BAD


def recipe(task: ReviewTask, steps: Steps | None = None) -> Recipe:
    """The right solution to this task, but for these steps."""
    right: Steps = {
        "case": str.lower if task.lowercase else str,
        "words": (tuple(task.words.good), tuple(task.words.bad)),
        "tie": TIES[task.tie],
    }
    return Recipe(**right | (steps or {}))
