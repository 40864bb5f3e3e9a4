"""Works back from printed numbers to the confusion matrix that they came from."""

from itertools import product

from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose.printed import Reading
from autograder.classification.formulas import RIGHT
from autograder.classification.matrix import Matrices, Matrix
from autograder.classification.task import Output


def infer_matrices(reading: Reading, dataset: LabelledSet) -> Matrices | None:
    """Matrices for which the right formulas give what was printed, if the numbers settle them."""
    matrices = {}
    for split in dataset.task.splits:
        matrix = _infer_matrix(reading, dataset, split)
        if matrix is None:
            return None
        matrices[split] = matrix
    return matrices


def _infer_matrix(reading: Reading, dataset: LabelledSet, split: str) -> Matrix | None:
    """Precision and recall settle a matrix of two classes, and leave a larger one open."""
    task, printed = dataset.task, reading.numbers(dataset.id)
    names, sizes = tuple(label.name for label in task.labels), dataset.sizes_in(split)
    outputs = [o for o in task.outputs if o.split == split and o.name in printed]
    got = {output.name: printed[output.name] for output in outputs}
    needed = [Output(m, name, split).name for name in names for m in ("precision", "recall")]
    if len(names) != 2 or not got.keys() >= set(needed):
        return None
    first_precision, first_recall, second_precision, second_recall = (got[n] or 0 for n in needed)

    for first, second in product(_near(first_recall * sizes[0]), _near(second_recall * sizes[1])):
        if task.abstain:
            errors = product(
                _false_alarms(first, first_precision), _false_alarms(second, second_precision)
            )
        else:
            errors = product([sizes[1] - second], [sizes[0] - first])
        for called_first, called_second in errors:
            rows = (
                (first, called_second, sizes[0] - first - called_second),
                (called_first, second, sizes[1] - second - called_first),
            )
            matrix = Matrix(names, rows)
            is_possible = min(map(min, rows)) >= 0
            if is_possible and reading.agree(got, RIGHT.numbers({split: matrix}, outputs)):
                return matrix
    return None


def _false_alarms(hits: int, precision: float) -> list[int]:
    return _near(hits / precision - hits) if precision else [0]


def _near(count: float) -> list[int]:
    """The whole numbers that a count may be, given that it comes from a rounded number."""
    return [n for step in (0, 1, -1, 2, -2) if (n := round(count) + step) >= 0]
