"""Lines from an earlier assignment or a test, which crash and which nothing else needs."""

import ast
from collections.abc import Iterator

from autograder.source import FUNCTIONS, is_stub

from ..code import Code, called_name
from ..fault import Fault, Kind, Proposal

MAX_STATEMENTS = 8
NO_SUCH_FILE = ("IsADirectoryError", "FileNotFoundError", "PermissionError")


def _names_set_by(code: Code, statement: ast.stmt) -> set[str]:
    """The names that a statement gives a value."""
    return {n.id for n in code.find(ast.Name, statement) if isinstance(n.ctx, ast.Store)}


def _with_followers(code: Code, statement: ast.stmt) -> list[ast.stmt]:
    """A statement, and the later statements in its block that need what it sets."""
    block = code.block(statement)
    gone, names = [statement], _names_set_by(code, statement)
    for later in block[block.index(statement) + 1 :]:
        if isinstance(later, FUNCTIONS):
            continue
        own = (
            _names_set_by(code, later)
            if not isinstance(later, ast.Assign | ast.AugAssign)
            else set()
        )
        if any(code.reads(name, later) for name in names - own):
            gone.append(later)
            names |= _names_set_by(code, later)
        else:
            names -= _names_set_by(code, later)
    return gone


def _does_work(code: Code, statement: ast.stmt) -> bool:
    """Whether taking the statement out could change more than what is printed."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Return | ast.AugAssign | ast.For | ast.While | ast.Raise):
            return True
        if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
            return True
        if isinstance(node, ast.Call) and called_name(node) in (
            "append",
            "extend",
            "add",
            "update",
        ):
            return True
    # Without this assignment, a later line would quietly use an earlier value.
    return any(
        isinstance(statement, ast.Assign) and code.reads(name, statement.value)
        for name in _names_set_by(code, statement)
    )


def _leftover(fault: Fault) -> Iterator[Proposal]:
    """Proposes to take out a statement that crashes, if nothing else needs it."""
    if fault.is_refusal:
        return
    frames = fault.frames if fault.kind in (*NO_SUCH_FILE, "IndexError") else fault.frames[-1:]
    for rank, (code, line) in enumerate(reversed(frames)):
        statement = code.statement_at(line)
        if not statement or isinstance(statement, (*FUNCTIONS, ast.If)):
            continue
        if fault.kind == "IndexError" and "argv" not in code.source(statement):
            continue
        gone = _with_followers(code, statement)
        # Only a whole trial on a file may go. Any other line whose result is used is needed.
        if len(gone) > 1 and fault.kind not in (*NO_SUCH_FILE, "IndexError"):
            continue
        if len(gone) > MAX_STATEMENTS or any(_does_work(code, each) for each in gone):
            continue
        # Rounding for print is an answer that was never worked out, and no leftover.
        if any(called_name(call) == "round" for each in gone for call in code.find(ast.Call, each)):
            continue
        scope, names = (
            code.scope(statement),
            {name for each in gone for name in _names_set_by(code, each)},
        )
        looping = any(isinstance(outer, ast.For | ast.While) for outer in code.around(statement))
        needed = any(
            not set(gone) & set(code.around(node))
            and (
                node.lineno > (code.block(statement)[-1].end_lineno or 0) or looping
                if code.scope(node) is scope
                else name not in code.bound(code.scope(node))
            )
            for name in names
            for node in code.reads(name, scope)
        )
        if not needed:
            yield Proposal(code.remove(*gone), rank)


def _placeholder(fault: Fault) -> Iterator[Proposal]:
    """Proposes to take a starter's `raise NotImplementedError` out of written functions."""
    edits = []
    for code in fault.in_use:
        for function in code.find(ast.FunctionDef):
            left = [s for s in function.body if isinstance(s, ast.Raise)]
            left = [s for s in left if "NotImplemented" in code.source(s)]
            written = [s for s in function.body if s not in left and code.find(ast.Name, s)]
            if written and not is_stub(function):
                edits += code.remove(*left)
    yield Proposal(edits)


KINDS = [
    Kind(
        "leftover-line",
        ("NotImplementedError",),
        _placeholder,
        "This line only marked the place for your code. Take it out.",
        last_resort=True,
    ),
    Kind(
        "leftover-line",
        (*NO_SUCH_FILE, "NameError", "UnboundLocalError", "IndexError"),
        _leftover,
        "This stops your program, and the rest does not need it. It may be left over from a test"
        " or an earlier assignment.",
        last_resort=True,
        rewrites_lines=True,
    ),
]
