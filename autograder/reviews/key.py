"""The answer key: what the reference and each mix of mistakes give on each set.

It is data, not code, so the student kit can carry the part that is about public sets.
"""

from typing import Literal

from msgspec import Struct

from autograder.reviews.metrics import Fraction

# classifier: which label a review gets. files: which files are read.
# metrics: the formulas. printing: which number goes on which line.
Stage = Literal["classifier", "files", "metrics", "printing"]

REFERENCE = ""


class Mistake(Struct, frozen=True):
    id: str
    stage: Stage
    title: str
    message: str


class Row(Struct, frozen=True, array_like=True, gc=False):
    """One mix of mistakes. A variant is named like "strips-html/2"."""

    variants: tuple[str, ...]
    classifier: str
    # The metrics that it gets wrong even on the lecture's examples.
    spoils: tuple[str, ...]

    @property
    def ids(self) -> list[str]:
        return [mistake_id(variant) for variant in self.variants]


class SetKey(Struct, frozen=True):
    # Reviews that every classifier treats alike share a group.
    groups: list[int]
    lengths: list[int]
    counts: list[tuple[int, int]]
    group_labels: dict[str, str]
    # Most rows give what some other row gives, so each outcome is stored once.
    outcomes: list[tuple[Fraction, ...]]
    outcome_of_row: list[int]

    def labels(self, classifier: str = REFERENCE) -> str:
        return "".join(map(self.group_labels[classifier].__getitem__, self.groups))

    def fractions(self, row: int) -> tuple[Fraction, ...]:
        return self.outcomes[self.outcome_of_row[row]]


class Key(Struct, frozen=True):
    mistakes: dict[str, Mistake]
    # Fewest mistakes first, so row 0 is the reference.
    rows: list[Row]
    sets: dict[str, SetKey]


def mistake_id(variant: str) -> str:
    return variant.partition("/")[0]
