"""A program that looks for its arguments in the wrong place."""

import ast
from collections.abc import Iterator

from ..code import Code, called_name
from ..fault import NOTHING, STOPPED, Fault, Kind, Proposal

FAULTS = (
    *("IndexError", "NotADirectoryError", "IsADirectoryError", "FileNotFoundError", "ValueError"),
    *("ZeroDivisionError", "KeyError", "TypeError", NOTHING),
)


def is_argv(code: Code, node: ast.AST) -> bool:
    """Whether the node is `sys.argv`, or a name that stands for it or for a slice of it."""
    if isinstance(node, ast.Attribute):
        return node.attr == "argv"
    if not isinstance(node, ast.Name):
        return False
    scope = code.scope(node)
    if isinstance(scope, ast.FunctionDef) and [node.id] == [a.arg for a in scope.args.args]:
        calls = [call for call in code.find(ast.Call) if called_name(call) == scope.name]
        return any("argv" in code.source(call) for call in calls)
    return node.id == "argv" or any(
        code.source(each.value) in ("sys.argv", "sys.argv[1:]")
        for each in code.assignments(node.id)[:1]
    )


def _wrong_index(fault: Fault) -> Iterator[Proposal]:
    """Proposes other positions in `sys.argv`, or another count of the arguments."""
    code, count = fault.program, len(fault.arguments)
    indexes = [
        (node.slice, node.slice.value)
        for node in code.find(ast.Subscript)
        if isinstance(node.slice, ast.Constant) and isinstance(node.slice.value, int)
        if is_argv(code, node.value)
        # argv[0] in a message about how to run the program is right.
        if not any(
            isinstance(n, ast.If)
            and "len(" in code.source(n.test)
            and not n.orelse
            and node.slice.value == 0
            for n in code.around(node)
        )
    ]
    used = sorted({number for _, number in indexes})
    sliced = "argv[1:]" in code.text
    if len(used) == count:
        first = 0 if sliced else 1
        moves = {old: new for new, old in enumerate(used, first) if new != old}
        yield Proposal([code.replace(node, str(moves[n])) for node, n in indexes if n in moves])
    for node in code.find(ast.expr):
        if isinstance(node, ast.Attribute | ast.Name) and "argv" in code.source(node):
            parent = code.parents[node]
            whole = (
                isinstance(parent, ast.Assign) and isinstance(parent.targets[0], ast.Tuple)
            ) or isinstance(parent, ast.For | ast.Starred)
            if whole and is_argv(code, node) and not sliced:
                yield Proposal([code.insert(code.span(node)[1], "[1:]")], 1)
    for test in code.find(ast.Compare):
        match test:
            case ast.Compare(
                left=ast.Call(func=ast.Name(id="len"), args=[given]),
                comparators=[ast.Constant(value=int(number)) as constant],
            ) if is_argv(code, given) and fault.kind == NOTHING:
                for new in (number + 1, number - 1):
                    yield Proposal([code.replace(constant, str(new))], 1)


def _asks_for_arguments(fault: Fault) -> Iterator[Proposal]:
    """Proposes `sys.argv` in place of each `input()` that asks for a path."""
    code = fault.program
    prompts = [
        call
        for call in code.find(ast.Call)
        if called_name(call) == "input" and not isinstance(code.parents[call], ast.Expr)
    ]
    if len(prompts) == len(fault.arguments) and not fault.trial.opened:
        edits = [code.replace(call, f"sys.argv[{n}]") for n, call in enumerate(prompts, 1)]
        yield Proposal(edits + code.needing("sys"))


KINDS = [
    Kind(
        "argument-index",
        FAULTS,
        _wrong_index,
        "`sys.argv[0]` is the name of your program. Its arguments follow, from `sys.argv[1]` on.",
    ),
    Kind(
        "asks-for-arguments",
        (*FAULTS, "EOFError", STOPPED),
        _asks_for_arguments,
        "Nobody is there to answer `input`. The paths are on the command line, in `sys.argv`.",
    ),
]
