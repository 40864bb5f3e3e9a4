"""A pair that is used as one number, and an array or a table's column that is used as a list."""

import ast
import re
from collections.abc import Iterator

from ..code import Code, called_name
from ..edits import Edit
from ..fault import Fault, Kind, Proposal


def _pair_for_number(fault: Fault) -> Iterator[Proposal]:
    """Proposes the first of a pair, wherever a function's whole pair is rounded or formatted."""
    if not re.search(r"tuple.*__(round|format)__", fault.message):
        return
    # The other value is a list, so the first is the only one that can have been meant.
    functions = {
        function.name
        for code in fault.in_use
        for function in code.find(ast.FunctionDef)
        for result in code.find(ast.Return, function)
        if isinstance(result.value, ast.Tuple) and len(result.value.elts) == 2
        if _is_a_list(code, result.value.elts[1])
    }
    edits = [
        code.insert(code.span(call)[1], "[0]")
        for code in fault.in_use
        for call in code.find(ast.Call)
        if called_name(call) in functions and not _is_taken_apart(code, call)
    ]
    yield Proposal(edits, name=min(functions, default=""))


def _is_a_list(code: Code, node: ast.expr) -> bool:
    values = [each.value for each in code.assignments(getattr(node, "id", ""))] or [node]
    return any(isinstance(each, ast.List | ast.ListComp) for each in values)


def _is_taken_apart(code: Code, call: ast.Call) -> bool:
    match code.parents[call]:
        case ast.Subscript() | ast.Starred() | ast.Assign(targets=[ast.Tuple() | ast.List()]):
            return True
        case ast.Assign(targets=[ast.Name(id=name)]):
            return any(isinstance(code.parents[use], ast.Subscript) for use in code.reads(name))
    return False


def _not_a_list(fault: Fault) -> Iterator[Proposal]:
    """Proposes `list(...)` for each sequence that is looked up by position, or counted in."""
    by_position = fault.kind == "KeyError" and fault.message.isdigit()
    counted = re.search(r"ndarray' object has no attribute 'count'|count\(\) takes", fault.message)
    if any({"pandas", "numpy", "sklearn"} & code.imported for code in fault.in_use):
        find = _made_lists_before_loops if by_position else _made_lists_to_count
        if by_position or counted:
            yield Proposal([edit for code in fault.in_use for edit in find(code)])


def _made_lists_to_count(code: Code) -> Iterator[Edit]:
    for call in code.find(ast.Call):
        match call:
            case ast.Call(func=ast.Attribute(attr="count", value=owner), args=[_]):
                yield code.replace(owner, f"list({code.source(owner)})")


def _made_lists_before_loops(code: Code) -> Iterator[Edit]:
    """Before the loop and not at each look-up, which would take quadratic time."""
    for node in code.find(ast.Subscript):
        match node:
            case ast.Subscript(value=ast.Name(id=name), slice=ast.Name(id=index), ctx=ast.Load()):
                for loop in (each for each in code.around(node) if _counts_with(code, each, index)):
                    statement = (
                        loop if isinstance(loop, ast.stmt) else code.statement_at(node.lineno)
                    )
                    if statement:
                        yield code.insert_before(statement, f"{name} = list({name})")


def _counts_with(code: Code, node: ast.AST, index: str) -> bool:
    """Whether the node is a loop or a comprehension in which this variable counts upwards."""
    return any(
        code.uses(index, loop.target) and re.match(r"range|enumerate", code.source(loop.iter))
        for loop in ([node] if isinstance(node, ast.For) else getattr(node, "generators", []))
    )


KINDS = [
    Kind(
        "built-in-usage",
        ("TypeError",),
        _pair_for_number,
        "`{name}` gives back two things, and only the first is a number. Take them apart.",
    ),
    Kind(
        "built-in-usage",
        ("KeyError", "AttributeError", "TypeError"),
        _not_a_list,
        "This needs a plain list. An array has no `count`, and a column of a table keeps the"
        " table's row numbers, so it may have no row 0.",
        is_habit=True,
    ),
]
