"""Changes that undo a mistake in an average, or in F1."""

import ast
from collections.abc import Iterator

from autograder.classification.locate.edits import Change, KindOfChange, TaskCode, calls
from autograder.mends.code import called_name


def _divided_by_the_classes(code: TaskCode) -> Iterator[Change]:
    """Makes the number of classes a denominator: of a sum, or in the place of another."""
    count = str(len(code.task.labels))
    operations = code.find(ast.BinOp)
    for division in (each for each in operations if isinstance(each.op, ast.Div)):
        if isinstance(division.right, ast.Constant | ast.Name | ast.Call):
            yield [code.replace(division.right, count)]
    sums = [each for each in operations if isinstance(each.op, ast.Add)]
    for total in (*sums, *calls(code, "sum")):
        if not isinstance(code.parents[total], ast.BinOp):
            yield [code.replace(total, f"({code.source(total)}) / {count}")]
    for call in calls(code, "round"):
        if call.args and isinstance(call.args[0], ast.Name | ast.Subscript):
            yield [code.replace(call.args[0], f"{code.source(call.args[0])} / {count}")]


def _doubled(code: TaskCode) -> Iterator[Change]:
    """Doubles a product that is divided by a sum."""
    for division in code.find(ast.BinOp):
        top, bottom = (getattr(each, "op", None) for each in (division.left, division.right))
        if isinstance(top, ast.Mult) and isinstance(bottom, ast.Add):
            yield [code.replace(division.left, f"2 * {code.source(division.left)}")]


def _unrounded(code: TaskCode) -> Iterator[Change]:
    """Takes out a rounding whose result is kept, and not printed at once."""
    for call in calls(code, "round"):
        around = [each for each in code.around(call) if isinstance(each, ast.Call)]
        if call.args and "print" not in map(called_name, around):
            yield [code.replace(call, f"({code.source(call.args[0])})")]


# For each mistake, the likeliest kind of change first.
CHANGES: dict[str, list[KindOfChange]] = {
    "average-wrong-count": [_divided_by_the_classes],
    "none-as-a-class": [_divided_by_the_classes],
    "average-from-rounded": [_unrounded],
    "f1-from-rounded": [_unrounded],
    "f1-halved": [_doubled],
}
