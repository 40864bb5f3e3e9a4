"""A variable that is used before it is set, or that hides something of the same name."""

import ast
from collections.abc import Iterator

from autograder.source import FUNCTIONS

from ..code import Code
from ..edits import Edit
from ..fault import Fault, Kind, Proposal
from .standard import BUILTINS, names_in

LOOPS = (ast.For, ast.While)


def _empty_values(code: Code, uses: list[ast.Name]) -> list[str]:
    """What a variable must start as, if the way that it grows says so."""
    for use in uses:
        match parent := code.parents[use]:
            case ast.Attribute(attr="append" | "extend"):
                return ["[]"]
            case ast.Attribute(attr="add"):
                return ["set()"]
            case ast.Subscript(ctx=ast.Store()) if parent.value is use:
                return ["{}"]
            case ast.AugAssign(op=ast.Add() | ast.Sub()) if parent.target is use:
                return ["0", "[]", '""']
            case ast.BinOp(op=ast.Add()):
                assignment = code.parents[parent]
                if isinstance(assignment, ast.Assign) and assignment.targets[0] in uses:
                    return ["0", "[]", '""']
    return []


def _unset_variable(fault: Fault) -> Iterator[Proposal]:
    """Proposes a first value for a variable that the program adds to before it sets it.

    Never for a variable that only some branches set: the other branches are the student's to write.
    """
    code, name = fault.code, fault.quoted[0]
    if not fault.statement:
        return
    scope = code.scope(fault.statement)
    uses = [node for node in code.uses(name, scope) if code.scope(node) is scope]
    if not uses:
        return
    if isinstance(scope, FUNCTIONS) and name in code.bound(code.tree):
        yield Proposal([_make_global(code, scope, name)], name=name)
        return
    holders = [
        n for n in code.around(uses[0]) if isinstance(n, ast.stmt) and code.scope(n) is scope
    ]
    # Before the first statement of a block that holds every use. In a loop, that may be too often.
    places = [s for s in holders if all(set(code.block(s)) & set(code.around(u)) for u in uses)]
    looping = [s for s in places if any(isinstance(n, LOOPS) for n in ast.walk(s))]
    shared = any(code.scope(node) is not scope for node in code.reads(name)) and not any(
        name in code.bound(function) for function in code.find(ast.FunctionDef)
    )
    for rank, value in enumerate(_empty_values(code, uses)):
        if shared and scope is not code.tree:
            places = [s for s in code.tree.body if s in code.around(uses[0])]
        else:
            places = looping or places[:1]
        for place in places:
            yield Proposal([code.insert_before(place, f"{name} = {value}")], rank, name)


def _set_in_another_function(fault: Fault) -> Iterator[Proposal]:
    """Proposes `global` for a variable that one function sets and other code reads."""
    code, name = fault.code, fault.quoted[0]
    homes = list(
        dict.fromkeys(map(code.scope, (u for u in code.uses(name) if isinstance(u.ctx, ast.Store))))
    )
    if len(homes) == 1 and isinstance(homes[0], FUNCTIONS):
        grown = fault.statement and _empty_values(code, code.uses(name, fault.statement))
        yield Proposal([_make_global(code, homes[0], name)], 3 if grown else 5, name)


def _make_global(code: Code, function: ast.FunctionDef | ast.AsyncFunctionDef, name: str) -> Edit:
    """The edit that declares a name global at the start of a function."""
    first = function.body[1 if ast.get_docstring(function) and function.body[1:] else 0]
    return code.insert_before(first, f"global {name}")


def _out_of_order(fault: Fault) -> Iterator[Proposal]:
    """Proposes to move a statement, so that a name is defined before it is used."""
    name = fault.quoted[0]

    def move(code: Code, statement: ast.stmt, to_line: int) -> Proposal:
        lines = code.remove_lines(statement.lineno, statement.end_lineno or statement.lineno)
        put = code.insert(code.starts[to_line - 1], code.text[lines.start : lines.end])
        return Proposal([lines, put], name=name)

    for code, line in fault.frames:
        statement = code.statement_at(line)
        for outer in [statement, *code.around(statement)] if statement else []:
            if not isinstance(outer, ast.stmt) or isinstance(outer, FUNCTIONS):
                break
            block = code.block(outer)
            later = block[block.index(outer) + 1 :]
            functions = [s for s in later if isinstance(s, (*FUNCTIONS, ast.ClassDef))]
            if any(function.name == name for function in functions):
                yield move(code, outer, (functions[-1].end_lineno or 0) + 1)
            for each in later:
                imported = isinstance(each, ast.Import | ast.ImportFrom) and name in code.source(
                    each
                )
                assigned = isinstance(each, ast.Assign) and code.uses(name, each.targets[0])
                if imported or (assigned and not code.reads(name, each)):
                    yield move(code, each, outer.lineno)
                    break


def _hidden_name(fault: Fault) -> Iterator[Proposal]:
    """Proposes another name for a variable that hides a function or a module."""
    code = fault.code
    defined = [node.name for node in code.find(ast.FunctionDef)]
    outer = {*BUILTINS, *defined, *(alias.asname or alias.name for alias in code.find(ast.alias))}

    def means_outer(node: ast.Name) -> bool:
        parent = code.parents[node]
        if isinstance(parent, ast.Attribute):
            own = fault.module(node.id)
            return parent.attr in (own.bound(own.tree) if own else names_in(node.id))
        return isinstance(parent, ast.Call) and parent.func is node

    for node in fault.nodes:
        if isinstance(node, ast.Name) and node.id in outer and means_outer(node):
            name = node.id
            scope = code.scope(node) if name in code.bound(code.scope(node)) else code.tree
            variables = [use for use in code.uses(name, scope) if not means_outer(use)]
            edits = [code.replace(use, f"my_{name}") for use in variables]
            parameters = [a for a in code.find(ast.arg, scope) if a.arg == name]
            for token in (t for a in parameters for t in code.tokens_on(a.lineno)):
                if token.text == name:
                    edits.append(Edit(code.file, token.start, token.end, f"my_{name}"))
            if parameters or any(isinstance(use.ctx, ast.Store) for use in variables):
                yield Proposal(edits, name=name)


UNSET = ("NameError", "UnboundLocalError")

KINDS = [
    Kind(
        "unset-variable",
        UNSET,
        _unset_variable,
        "`{name}` has no value yet when your program first adds to it.",
        rank=3,
    ),
    Kind(
        "local-variable",
        ("NameError",),
        _set_in_another_function,
        "`{name}` is set inside one function, so code outside that function cannot see it.",
    ),
    Kind(
        "out-of-order",
        UNSET,
        _out_of_order,
        "Python works from the top down, and `{name}` was used above the line that makes it.",
    ),
    Kind(
        "hidden-name",
        ("TypeError", "AttributeError", "UnboundLocalError"),
        _hidden_name,
        "A variable called `{name}` hides the function or module of that name.",
    ),
]
