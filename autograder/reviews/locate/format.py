"""Edits that undo a mistake in how the numbers are printed."""

import ast
from collections.abc import Iterator
from functools import partial

from autograder.mends.code import Code, string_value
from autograder.reviews.locate.probes import Probe, Propose, calls


def printed_values(node: ast.expr) -> Iterator[ast.expr]:
    """What is printed, without the words and the formatting around it."""
    match node:
        case ast.JoinedStr(values=parts) | ast.Tuple(elts=parts):
            for part in parts:
                yield from printed_values(part)
        case (
            ast.FormattedValue(value=part)
            | ast.Call(func=ast.Name(id="str" | "format"), args=[part, *_])
        ):
            yield from printed_values(part)
        case ast.Call(func=ast.Attribute(attr="format"), args=parts):
            yield from parts
        case ast.BinOp(left=ast.Constant(value=str()), op=ast.Mod(), right=part):
            yield from printed_values(part)
        case ast.BinOp(left=left, op=ast.Add(), right=right) if "'" in ast.unparse(node):
            yield from (*printed_values(left), *printed_values(right))
        case _ if string_value(node) is None:
            yield node


def bare(node: ast.expr) -> str:
    """The number itself, before any rounding, and as a fraction of 1."""
    match node:
        case ast.Call(func=ast.Name(id="round"), args=[part, *_]):
            return bare(part)
        case ast.BinOp(left=ast.Constant(value=100), op=ast.Mult(), right=part):
            return bare(part)
        case ast.BinOp(left=part, op=ast.Mult(), right=ast.Constant(value=100)):
            return bare(part)
    return ast.unparse(node)


def only_the_number(places: int, fits: str, code: Code) -> Iterator[Probe]:
    """Each print whose code holds one of the characters in `fits` gives just its last value."""
    for call in calls(code, "print"):
        values = [value for argument in call.args for value in printed_values(argument)]
        if not fits or any(mark in ast.unparse(call) for mark in fits):
            number = f"round({bare(values[-1])}, {places})" if values else None
            yield [code.replace(call, f"print({number})" if number else "None")]


def not_printed(code: Code) -> Iterator[Probe]:
    yield from ([code.replace(call, "None")] for call in calls(code, "print"))


def other_places(places: int, code: Code) -> Iterator[Probe]:
    for call in calls(code, "round"):
        if call.args and [ast.unparse(each) for each in call.args[1:]] != [str(places)]:
            yield [code.replace(call, f"round({code.source(call.args[0])}, {places})")]


def as_a_fraction(code: Code) -> Iterator[Probe]:
    for node in code.find(ast.BinOp):
        if isinstance(node.op, ast.Mult) and "100" in map(ast.unparse, (node.left, node.right)):
            yield [code.replace(node, f"({bare(node)})")]


def one_a_line(code: Code) -> Iterator[Probe]:
    for call in calls(code, "print"):
        values = [ast.unparse(v) for argument in call.args for v in printed_values(argument)]
        if values:
            yield [code.replace(call, f"print({', '.join(values)}, sep='\\n')")]
        if len(values) == 1:
            yield [code.replace(call, f"print(*{values[0].lstrip('*')}, sep='\\n')")]


def format_probes(places: int) -> dict[str, list[Propose]]:
    """For each mistake, the likeliest kind of edit first."""
    return {
        "percentages": [as_a_fraction, partial(only_the_number, places, "%1")],
        "wrong-rounding": [partial(other_places, places), partial(only_the_number, places, "")],
        "one-line": [one_a_line],
        "extra-text": [not_printed, partial(only_the_number, places, "'")],
    }
