"""The confusion matrix, and the five numbers that are read off it."""

from collections.abc import Sequence
from typing import NamedTuple

# A classifier's labels for a set are a string of these, one letter a review.
GOOD, BAD, NONE = "g", "b", "n"
LABEL_NAMES = {GOOD: "good", BAD: "bad", NONE: "NONE"}

NUMBER_NAMES = (
    "accuracy",
    "precision for good reviews",
    "recall for good reviews",
    "precision for bad reviews",
    "recall for bad reviews",
)
POSITIONS = {"accuracy": (0,), "precision": (1, 3), "recall": (2, 4)}
HALF_A_PLACE = 0.00005

Fraction = tuple[int, int]
# None stands for a number that is undefined, its denominator being zero.
Numbers = Sequence[float | None]


class Said(NamedTuple):
    """What a classifier said of the reviews of one true class."""

    right: int
    opposite: int
    none: int

    @property
    def size(self) -> int:
        return self.right + self.opposite + self.none


class Matrix(NamedTuple):
    good: Said
    bad: Said

    def fractions(self) -> list[Fraction]:
        good, bad = self
        return [
            (good.right + bad.right, good.size + bad.size),
            (good.right, good.right + bad.opposite),
            (good.right, good.size),
            (bad.right, bad.right + good.opposite),
            (bad.right, bad.size),
        ]

    def numbers(self) -> Numbers:
        return values(self.fractions())


def tally(of_good: str, of_bad: str) -> Matrix:
    return Matrix(
        Said(of_good.count(GOOD), of_good.count(BAD), of_good.count(NONE)),
        Said(of_bad.count(BAD), of_bad.count(GOOD), of_bad.count(NONE)),
    )


def values(fractions: Sequence[Fraction]) -> Numbers:
    return [top / bottom if bottom else None for top, bottom in fractions]


def close(got: float | None, wanted: float | None, tolerance: float = HALF_A_PLACE) -> bool:
    """The handout does not say what to print for an undefined number, so anything will do."""
    return wanted is None or (got is not None and abs(got - wanted) <= tolerance + 1e-9)


def agreeing(got: Numbers, wanted: Numbers, tolerance: float = HALF_A_PLACE) -> list[bool]:
    return [close(mine, theirs, tolerance) for mine, theirs in zip(got, wanted, strict=True)]
