"""The one set of formulas for the numbers that are read off a confusion matrix."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from autograder.classification.matrix import ClassCounts, Matrices, Matrix
from autograder.classification.numbers import Fraction, Fractions, Numbers, values
from autograder.classification.task import Output


def harmonic_mean(precision: Fraction, recall: Fraction) -> Fraction:
    """F1. With no hits it is undefined, since the usual formula then divides by zero."""
    (hits, said), (_, real) = precision, recall
    return (2 * hits, said + real) if hits and said and real else (0, 0)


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
    # For each line of the output, the number that is really printed there.
    prints: Callable[[Output], Output] = lambda output: output

    def fraction(self, matrix: Matrix, output: Output) -> Fraction:
        """The numerator and the denominator of one number."""
        counts = _counts(matrix, output.label or matrix.labels[0])
        if output.metric == "accuracy":
            return counts.right + counts.others_right, self.total(counts)
        hits = self.hits(counts)
        precision = hits, hits + self.false_alarms(counts)
        recall = hits, hits + self.misses(counts)
        if self.swapped:
            precision, recall = recall, precision
        if output.metric == "f1":
            return self.f1(precision, recall)
        return precision if output.metric == "precision" else recall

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
