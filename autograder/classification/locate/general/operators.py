"""Changes to an operator, or to the order of what it works on."""

import ast
from collections.abc import Iterator
from itertools import combinations

from autograder.classification.locate.edits import Change, TaskCode, grouped, swap

ORDERINGS = ("==", "!=", ">", ">=", "<", "<=")
COMPARISONS = {ast.In: ("not in", "=="), ast.NotIn: ("in", "!=")}
SIGNS = {
    ast.Add: ("-", "*"),
    ast.Sub: ("+",),
    ast.Mult: ("/", "+"),
    ast.Div: ("*",),
    ast.FloorDiv: ("/",),
    ast.Mod: ("/",),
    ast.Pow: ("*",),
    ast.BitAnd: ("|",),
    ast.BitOr: ("&",),
}


def other_comparisons(code: TaskCode) -> Iterator[Change]:
    """Changes a comparison's sign, such as > to >=."""
    for test in code.find(ast.Compare):
        for at, sign in enumerate(test.ops):
            parts = [grouped(code, each) for each in (test.left, *test.comparators)]
            old = [ast.unparse(ast.Compare(ast.Name(""), [op], [ast.Name("")])) for op in test.ops]
            for new in COMPARISONS.get(type(sign), (*ORDERINGS, "in")):
                signs = [*old[:at], f" {new} ", *old[at + 1 :], ""]
                if signs[at] != old[at]:
                    yield [code.replace(test, "".join(map(str.__add__, parts, signs)))]


def other_arithmetic(code: TaskCode) -> Iterator[Change]:
    """Changes an operator such as //, or adds the brackets that a sum needs."""
    for node in code.find(ast.BinOp):
        left, right = grouped(code, node.left), grouped(code, node.right)
        for sign in SIGNS.get(type(node.op), ()):
            yield [code.replace(node, f"{left} {sign} {right}")]
        if not isinstance(node.op, ast.Add | ast.Sub):
            continue
        sign = "+" if isinstance(node.op, ast.Add) else "-"
        terms, first = [f"{sign} {right}"], node.left
        while isinstance(first, ast.BinOp) and isinstance(first.op, ast.Add):
            terms, first = [f"+ {grouped(code, first.right)}", *terms], first.left
        if isinstance(first, ast.BinOp) and isinstance(first.op, ast.Div):
            top, bottom = grouped(code, first.left), grouped(code, first.right)
            yield [code.replace(node, f"{top} / ({bottom} {' '.join(terms)})")]
        if isinstance(node.right, ast.BinOp) and isinstance(node.right.op, ast.Div):
            top, bottom = grouped(code, node.right.left), grouped(code, node.right.right)
            yield [code.replace(node, f"({left} {sign} {top}) / {bottom}")]


def other_logic(code: TaskCode) -> Iterator[Change]:
    """Exchanges `and` with `or`, and puts `not` in or takes it out."""
    for test in code.find(ast.BoolOp):
        word = " or " if isinstance(test.op, ast.And) else " and "
        yield [code.replace(test, word.join(grouped(code, each) for each in test.values))]
    for node in code.find(ast.UnaryOp):
        yield [code.replace(node, grouped(code, node.operand))]
    for condition in code.find(ast.expr):
        is_a_condition = getattr(code.parents[condition], "test", None) is condition
        if is_a_condition and not isinstance(condition, ast.Compare | ast.UnaryOp):
            yield [code.replace(condition, f"not ({code.source(condition)})")]


def other_assignments(code: TaskCode) -> Iterator[Change]:
    """Exchanges = with +=, and makes an assignment of a comparison that stands alone."""
    for added in code.find(ast.AugAssign):
        target, value = code.source(added.target), code.source(added.value)
        sign = "=" if isinstance(added.op, ast.Add) else "+="
        yield [code.replace(added, f"{target} {sign} {value}")]
    for given in code.find(ast.Assign):
        is_in_loop = any(isinstance(each, ast.For | ast.While) for each in code.around(given))
        if is_in_loop and len(given.targets) == 1:
            target, value = code.source(given.targets[0]), code.source(given.value)
            yield [code.replace(given, f"{target} += {value}")]
            yield [code.replace(given, f"{target}.append({value})")]
    for statement in code.find(ast.Expr):
        if isinstance(test := statement.value, ast.Compare):
            left, right = code.source(test.left), code.source(test.comparators[0])
            yield [code.replace(statement, f"{left} = {right}")]
        elif isinstance(total := statement.value, ast.BinOp):
            yield [code.replace(total, f"{code.source(total.left)} = {code.source(total)}")]


def other_order(code: TaskCode) -> Iterator[Change]:
    """Exchanges two arguments, two items, or the two sides of a division or a difference."""
    for node in code.find(ast.expr):
        parts: list[ast.expr] = []
        if isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Mult):
            yield [
                code.replace(node.left, grouped(code, node.right)),
                code.replace(node.right, grouped(code, node.left)),
            ]
        elif isinstance(node, ast.Call):
            parts = node.args
        elif isinstance(node, ast.Tuple | ast.List):
            parts = node.elts
        elif isinstance(node, ast.IfExp):
            parts = [node.body, node.orelse]
        yield from (swap(code, one, other) for one, other in combinations(parts[:6], 2))
    for function in code.find(ast.FunctionDef):
        parameters = [ast.copy_location(ast.Name(each.arg), each) for each in function.args.args]
        yield from (swap(code, one, other) for one, other in combinations(parameters[:4], 2))
