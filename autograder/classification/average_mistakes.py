"""The known mistakes in taking a macro or a micro average. Their words are in mistakes.ini."""

from functools import partial

from autograder.classification.formulas import Formulas, macro_average, mean, micro_average
from autograder.classification.matrix import Matrix
from autograder.classification.numbers import Fraction, value
from autograder.classification.task import Task
from autograder.classification.words import WORDS
from autograder.grading.mistake import Mistake


def average_mistakes(task: Task) -> list[Mistake]:
    """Every mistake of averaging, even if this task cannot show it."""
    return [
        WORDS["micro-for-macro"].made_by({"macro": micro_average}),
        WORDS["macro-for-micro"].made_by({"micro": macro_average}),
        WORDS["weighted-average"].made_by({"macro": _weighted_by_size}),
        WORDS["average-wrong-count"].made_by(
            *({"macro": partial(_divided_by, count)} for count in (1, 2))
        ),
        WORDS["f1-of-averages"].made_by({"macro": _f1_of_averages}),
        WORDS["average-from-rounded"].made_by({"macro": partial(_of_rounded, task.places)}),
        WORDS["none-as-a-class"].made_by({"macro": _with_one_more_class}),
        WORDS["micro-as-accuracy"].made_by({"micro": _as_accuracy}),
    ]


def _weighted_by_size(formulas: Formulas, matrix: Matrix, metric: str) -> Fraction:
    return mean(formulas.for_each_class(matrix, metric), [sum(row) for row in matrix.rows])


def _divided_by(count: int, formulas: Formulas, matrix: Matrix, metric: str) -> Fraction:
    return mean(formulas.for_each_class(matrix, metric), count=count)


def _f1_of_averages(formulas: Formulas, matrix: Matrix, metric: str) -> Fraction:
    if metric != "f1":
        return macro_average(formulas, matrix, metric)
    (p, p_bottom), (r, r_bottom) = (
        macro_average(formulas, matrix, each) for each in ("precision", "recall")
    )
    return 2 * p * r, p * r_bottom + r * p_bottom


def _of_rounded(places: int, formulas: Formulas, matrix: Matrix, metric: str) -> Fraction:
    scale = 10**places
    numbers = [value(each) or 0 for each in formulas.for_each_class(matrix, metric)]
    return mean([(round(round(number, places) * scale), scale) for number in numbers])


def _with_one_more_class(formulas: Formulas, matrix: Matrix, metric: str) -> Fraction:
    """The extra class is there only if the classifier abstained at least once."""
    abstained = any(row[-1] for row in matrix.rows)
    return _divided_by(len(matrix.labels) + abstained, formulas, matrix, metric)


def _as_accuracy(formulas: Formulas, matrix: Matrix, metric: str) -> Fraction:
    """This also comes of taking the abstention for a class."""
    return sum(counts.right for counts in matrix), sum(map(sum, matrix.rows))
