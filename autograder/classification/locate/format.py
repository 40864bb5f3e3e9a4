"""Changes that undo a mistake in how the answers are printed."""

import ast
from collections.abc import Iterator
from functools import partial

from autograder.classification.child.labels import LabelReader
from autograder.classification.locate.edits import Change, KindOfChange, TaskCode, atoms, calls
from autograder.classification.spelling import label_patterns
from autograder.mends.code import called_name, string_value


def _printed_values(node: ast.expr) -> Iterator[ast.expr]:
    """What is printed, without the words and the formatting around it."""
    match node:
        case ast.JoinedStr(values=parts) | ast.Tuple(elts=parts):
            for part in parts:
                yield from _printed_values(part)
        case (
            ast.FormattedValue(value=part)
            | ast.Call(func=ast.Name(id="str" | "format"), args=[part, *_])
        ):
            yield from _printed_values(part)
        case ast.Call(func=ast.Attribute(attr="format"), args=parts):
            yield from parts
        case ast.BinOp(left=ast.Constant(value=str()), op=ast.Mod(), right=part):
            yield from _printed_values(part)
        case ast.BinOp(left=left, op=ast.Add(), right=right) if "'" in ast.unparse(node):
            yield from (*_printed_values(left), *_printed_values(right))
        case _ if string_value(node) is None:
            yield node


def _bare(node: ast.expr) -> str:
    """The number itself, before any rounding, and as a fraction of 1."""
    match node:
        case ast.Call(func=ast.Name(id="round"), args=[part, *_]):
            return _bare(part)
        case ast.BinOp(left=ast.Constant(value=100), op=ast.Mult(), right=part):
            return _bare(part)
        case ast.BinOp(left=part, op=ast.Mult(), right=ast.Constant(value=100)):
            return _bare(part)
    return ast.unparse(node)


def _only_the_number(fits: str, code: TaskCode) -> Iterator[Change]:
    """Makes a print give just its last value, if its code holds one of the characters in `fits`."""
    for call in calls(code, "print"):
        values = [value for argument in call.args for value in _printed_values(argument)]
        if not fits or any(mark in ast.unparse(call) for mark in fits):
            number = f"round({_bare(values[-1])}, {code.task.places})" if values else None
            yield [code.replace(call, f"print({number})" if number else "None")]


def _not_printed(code: TaskCode) -> Iterator[Change]:
    """Takes out a print."""
    yield from ([code.replace(call, "None")] for call in calls(code, "print"))


def _other_places(code: TaskCode) -> Iterator[Change]:
    """Rounds to the task's places."""
    for call in calls(code, "round"):
        if call.args and [ast.unparse(each) for each in call.args[1:]] != [str(code.task.places)]:
            yield [code.replace(call, f"round({code.source(call.args[0])}, {code.task.places})")]


def _as_a_fraction(code: TaskCode) -> Iterator[Change]:
    """Takes out a multiplication by 100."""
    for node in code.find(ast.BinOp):
        if isinstance(node.op, ast.Mult) and "100" in map(ast.unparse, (node.left, node.right)):
            yield [code.replace(node, f"({_bare(node)})")]


def _rounded_as_a_fraction(code: TaskCode) -> Iterator[Change]:
    """Rounds the fraction to the task's places, where a percentage was rounded to fewer."""
    for call in calls(code, "round"):
        if call.args and _bare(call) != ast.unparse(call.args[0]):
            yield [code.replace(call, f"round({_bare(call)}, {code.task.places})")]


def _one_a_line(code: TaskCode) -> Iterator[Change]:
    """Makes a print put each value on a line of its own."""
    for call in calls(code, "print"):
        values = [ast.unparse(v) for argument in call.args for v in _printed_values(argument)]
        if values:
            yield [code.replace(call, f"print({', '.join(values)}, sep='\\n')")]
        if len(values) == 1:
            yield [code.replace(call, f"print(*{values[0].lstrip('*')}, sep='\\n')")]


def _respelt_labels(code: TaskCode) -> Iterator[Change]:
    """Puts the handout's spelling in the place of a label's."""
    reader = LabelReader(label_patterns(code.task))
    for node in atoms(code):
        if letter := reader.meaning(string_value(node)):
            yield [code.replace(node, repr(code.task.by_letter[letter].word))]


def _returned_not_printed(code: TaskCode) -> Iterator[Change]:
    """Makes a function return each thing that it prints."""
    for function in code.find(ast.FunctionDef):
        yield [
            code.replace(statement, f"return {code.source(statement.value.args[0])}")
            for statement in code.find(ast.Expr, function)
            if isinstance(statement.value, ast.Call) and called_name(statement.value) == "print"
            if len(statement.value.args) == 1
        ]


def _called_not_printed(code: TaskCode) -> Iterator[Change]:
    """Calls a function without printing what it gives back."""
    for call in calls(code, "print"):
        if len(call.args) == 1 and isinstance(call.args[0], ast.Call):
            yield [code.replace(call, code.source(call.args[0]))]


# For each mistake, the likeliest kind of change first.
CHANGES: dict[str, list[KindOfChange]] = {
    "percentages": [_as_a_fraction, _rounded_as_a_fraction, partial(_only_the_number, "%1")],
    "wrong-rounding": [_other_places, partial(_only_the_number, "")],
    "one-line": [_one_a_line],
    "wrong-labels": [],
    "extra-text": [_not_printed, partial(_only_the_number, "'"), _called_not_printed],
    "misspelt-label": [_respelt_labels],
    "prints-not-returns": [_returned_not_printed],
}
