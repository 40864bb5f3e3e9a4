"""The one set of formulas for the numbers that are read off a confusion matrix."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from autograder.classification.matrix import ClassCounts, Matrices, Matrix
from autograder.classification.numbers import Fraction, Fractions, Numbers, values
from autograder.classification.task import Output


def harmonic_mean(precision: Fraction, recall: Fraction) -> Fraction:
    """F1. With no hits it is undefined, since the usual formula then divides by zero."""
    (hits, said), (_, real) = precision, recall
    return (2 * hits, said + real) if hits and said and real else (0, 0)


def mean(fractions: Sequence[Fraction], weights: Sequence[int] = (), count: int = 0) -> Fraction:
    """Their weighted sum, divided by `count` or else by the weights. An undefined one adds 0."""
    weights = weights or [1] * len(fractions)
    top, bottom = 0, 1
    for (own_top, own_bottom), weight in zip(fractions, weights, strict=True):
        if own_bottom:
            top, bottom = top * own_bottom + weight * own_top * bottom, bottom * own_bottom
    return top, bottom * (count or sum(weights))


def macro_average(formulas: "Formulas", matrix: Matrix, metric: str) -> Fraction:
    """The mean of the classes' numbers."""
    return mean(formulas.for_each_class(matrix, metric))


def micro_average(formulas: "Formulas", matrix: Matrix, metric: str) -> Fraction:
    """The number for the sums of the classes' counts."""
    return formulas.of_classes([_counts(matrix, label) for label in matrix.labels], metric)


Average = Callable[["Formulas", Matrix, str], Fraction]


@dataclass(frozen=True)
class Formulas:
    """The right formulas, as steps that a known mistake can replace one at a time."""

    total: Callable[[ClassCounts], int] = lambda counts: counts.total
    hits: Callable[[ClassCounts], int] = lambda counts: counts.right
    false_alarms: Callable[[ClassCounts], int] = lambda counts: counts.false_alarms
    misses: Callable[[ClassCounts], int] = lambda counts: counts.opposite + counts.none
    # Whether precision and recall have changed places.
    swapped: bool = False
    f1: Callable[[Fraction, Fraction], Fraction] = harmonic_mean
    macro: Average = macro_average
    micro: Average = micro_average
    # For each line of the output, the number that is really printed there.
    prints: Callable[[Output], Output] = lambda output: output

    def fraction(self, matrix: Matrix, output: Output) -> Fraction:
        """The numerator and the denominator of one number."""
        if output.label == "macro":
            return self.macro(self, matrix, output.metric)
        if output.label == "micro":
            return self.micro(self, matrix, output.metric)
        counts = _counts(matrix, output.label or matrix.labels[0])
        if output.metric == "accuracy":
            return counts.right + counts.others_right, self.total(counts)
        return self.of_classes([counts], output.metric)

    def of_classes(self, classes: list[ClassCounts], metric: str) -> Fraction:
        """Precision, recall or F1, for one class or for several taken together."""
        hits = sum(map(self.hits, classes))
        precision = hits, hits + sum(map(self.false_alarms, classes))
        recall = hits, hits + sum(map(self.misses, classes))
        if self.swapped:
            precision, recall = recall, precision
        if metric == "f1":
            return self.f1(precision, recall)
        return precision if metric == "precision" else recall

    def for_each_class(self, matrix: Matrix, metric: str) -> list[Fraction]:
        """Each class's precision, recall or F1."""
        return [self.of_classes([_counts(matrix, label)], metric) for label in matrix.labels]

    def fractions(self, matrices: Matrices, outputs: Iterable[Output]) -> Fractions:
        """The fraction behind each line that a program with these formulas prints."""
        return {o.name: self.fraction(matrices[o.split], self.prints(o)) for o in outputs}

    def numbers(self, matrices: Matrices, outputs: Iterable[Output]) -> Numbers:
        """The numbers that a program with these formulas prints."""
        return values(self.fractions(matrices, outputs))


RIGHT = Formulas()


@lru_cache(maxsize=1000)  # naming a mistake tries hundreds of formulas on each matrix
def _counts(matrix: Matrix, label: str) -> ClassCounts:
    return matrix[label]
