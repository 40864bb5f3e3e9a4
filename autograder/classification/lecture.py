"""Lists of labels on which to try a student's metric functions.

As in the lecture, the two classes are 1 and 0. They stand for a task's first two labels.
"""

from itertools import combinations_with_replacement, product
from typing import NamedTuple

from autograder.classification.formulas import RIGHT, Formulas
from autograder.classification.matrix import Matrix, count_rows
from autograder.classification.numbers import Fraction, close, value
from autograder.classification.task import METRICS, NO_LABEL, Label, Output, Task

CLASSES = "10"


class LabelLists(NamedTuple):
    name: str
    gold: str
    predicted: str
    # The class whose precision and recall are asked for.
    relevant: str = "1"

    def fraction(self, metric: str, formulas: Formulas = RIGHT) -> Fraction:
        """What the formulas give for this metric."""
        pairs = list(zip(self.gold, self.predicted, strict=True))
        by_class = ["".join(said for true, said in pairs if true == each) for each in CLASSES]
        matrix = Matrix(tuple(CLASSES), count_rows(by_class, CLASSES))
        return formulas.fraction(matrix, Output(metric, self.relevant))


TWEETS = "1101001101"
ONE_ILL = "1" + "0" * 999

LECTURE = [
    LabelLists("apples and lemons", "11110000", "10110010"),
    LabelLists("political tweets", TWEETS, "1110001001"),
    LabelLists("political tweets, never 1", TWEETS, "0" * 10),
    LabelLists("political tweets, always 1", TWEETS, "1" * 10),
    LabelLists("political tweets, perfect", TWEETS, TWEETS),
    LabelLists("diagnosis, system A", ONE_ILL, "0" * 1000),
    LabelLists("diagnosis, system B", ONE_ILL, "1" * 10 + "0" * 990),
]

# Every list of up to three examples, shortest first. Unlike the lecture's, these hold abstentions.
SHORT_LISTS = [
    LabelLists("", "".join(true for true, _ in pairs), "".join(said for _, said in pairs), relevant)
    for length in (1, 2, 3)
    for pairs in combinations_with_replacement(product(CLASSES, CLASSES + NO_LABEL), length)
    for relevant in CLASSES
]

ALL_LISTS = LECTURE + SHORT_LISTS
# As the child gets them, to call a student's function with.
CALLS = [(each.predicted, each.gold, each.relevant) for each in ALL_LISTS]


def labels_in(task: Task, letters: str) -> list[Label]:
    """The task's labels for the letters of one of these lists."""
    own = task.by_letter | dict(zip(CLASSES, task.labels, strict=False))
    return [own[letter] for letter in letters]


def wrong_in_the_lecture(formulas: Formulas) -> list[str]:
    """The metrics that these formulas get wrong on the lecture's examples."""
    # A wrong precision spoils F1, but is no fault of F1's formula.
    metrics = METRICS if formulas.f1 is RIGHT.f1 else (*METRICS, "f1")
    return [
        metric
        for metric in metrics
        if not all(
            close(value(lists.fraction(metric, formulas)), value(lists.fraction(metric)))
            for lists in LECTURE
        )
    ]
