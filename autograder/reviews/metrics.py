"""The confusion matrix, and the one set of formulas for the numbers that are read off it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

# A classifier's labels for a set are a string of these, one letter a review.
GOOD, BAD, NONE = "g", "b", "n"
LABEL_NAMES = {GOOD: "good", BAD: "bad", NONE: "NONE"}

METRICS = ("accuracy", "precision", "recall")
NUMBER_NAMES = {
    "accuracy": "accuracy",
    "precision_good": "precision for good reviews",
    "recall_good": "recall for good reviews",
    "precision_bad": "precision for bad reviews",
    "recall_bad": "recall for bad reviews",
    "f1_good": "F1 for good reviews",
    "f1_bad": "F1 for bad reviews",
}
DEFAULT_OUTPUTS = ("accuracy", "precision_good", "recall_good", "precision_bad", "recall_bad")
HALF_A_PLACE = 0.00005

Fraction = tuple[int, int]
# Both are by the number's name. None stands for a number whose denominator is zero.
Fractions = dict[str, Fraction]
Numbers = Mapping[str, float | None]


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

    def fractions(self, outputs: Sequence[str] = DEFAULT_OUTPUTS) -> Fractions:
        """Each number's numerator and denominator."""
        return Formulas().fractions(self, outputs)

    def numbers(self, outputs: Sequence[str] = DEFAULT_OUTPUTS) -> Numbers:
        """Each number, by the right formulas."""
        return values(self.fractions(outputs))


def harmonic_mean(precision: Fraction, recall: Fraction) -> Fraction:
    """F1. With no hits it is undefined, since the usual formula then divides by zero."""
    (hits, said), (_, real) = precision, recall
    return (2 * hits, said + real) if hits and said and real else (0, 0)


@dataclass(frozen=True)
class Formulas:
    """The right ones, unless a known mistake replaces a part.

    Each part takes what was said of the class in question, and of the other class.
    """

    total: Callable[[Said, Said], int] = lambda own, other: own.size + other.size
    hits: Callable[[Said, Said], int] = lambda own, other: own.right
    false_alarms: Callable[[Said, Said], int] = lambda own, other: other.opposite
    misses: Callable[[Said, Said], int] = lambda own, other: own.opposite + own.none
    swapped: bool = False
    f1: Callable[[Fraction, Fraction], Fraction] = harmonic_mean

    def fractions(self, matrix: Matrix, outputs: Sequence[str] = DEFAULT_OUTPUTS) -> Fractions:
        """Each number's numerator and denominator."""
        good, bad = matrix
        result = {"accuracy": (good.right + bad.right, self.total(good, bad))}
        for name, own, other in (("good", good, bad), ("bad", bad, good)):
            hits = self.hits(own, other)
            precision = hits, hits + self.false_alarms(own, other)
            recall = hits, hits + self.misses(own, other)
            if self.swapped:
                precision, recall = recall, precision
            result |= {f"precision_{name}": precision, f"recall_{name}": recall}
            if f"f1_{name}" in outputs:
                result[f"f1_{name}"] = self.f1(precision, recall)
        return {name: result[name] for name in outputs}


def metric_of(name: str) -> str:
    """Such as "recall", for "recall_bad"."""
    return name.partition("_")[0]


def tally(of_good: str, of_bad: str) -> Matrix:
    """The matrix for the labels that the good and the bad reviews got."""
    return Matrix(
        Said(of_good.count(GOOD), of_good.count(BAD), of_good.count(NONE)),
        Said(of_bad.count(BAD), of_bad.count(GOOD), of_bad.count(NONE)),
    )


def value(fraction: Fraction) -> float | None:
    """None if it is undefined."""
    top, bottom = fraction
    return top / bottom if bottom else None


def values(fractions: Fractions) -> Numbers:
    """The numbers that these fractions come to."""
    return {name: value(fraction) for name, fraction in fractions.items()}


def written(number: float | None, places: int = 4) -> str:
    """As the handout writes it."""
    return "undefined" if number is None else str(round(number, places))


def close(got: float | None, wanted: float | None, tolerance: float = HALF_A_PLACE) -> bool:
    """The handout does not say what to print for an undefined number, so anything will do."""
    return wanted is None or (got is not None and abs(got - wanted) <= tolerance + 1e-9)


def agreeing(got: Numbers, wanted: Numbers, tolerance: float = HALF_A_PLACE) -> set[str]:
    """The names of the numbers that both have, and on which they agree."""
    return {name for name in wanted if name in got and close(got[name], wanted[name], tolerance)}


def agree(got: Numbers, wanted: Numbers, tolerance: float = HALF_A_PLACE) -> bool:
    """Whether they agree on every number that both have."""
    return agreeing(got, wanted, tolerance) == got.keys() & wanted.keys()
