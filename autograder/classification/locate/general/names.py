"""Changes that use another of the program's own names."""

import ast
import builtins
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache

from autograder.classification.locate.edits import Change, TaskCode, grouped
from autograder.mends.code import bound_name, called_name

MOST_OTHER_NAMES = 8


def variables_at(code: TaskCode, node: ast.AST) -> list[str]:
    """The variables that can be used at a node, its own function's first."""
    return _variables_in(code, code.scope(node))


@lru_cache(maxsize=100)
def _variables_in(code: TaskCode, scope: ast.AST) -> list[str]:
    modules = {bound_name(alias) for each in code.find(ast.Import) for alias in each.names}
    others = modules | set(_functions(code))
    # One that is read, and has no value, may be what another assignment was meant for.
    read = [node.id for node in code.find(ast.Name, scope) if code.scope(node) is scope]
    names = dict.fromkeys([*_own_names(code, scope), *_own_names(code, code.tree), *read])
    return [name for name in names if name not in others and not hasattr(builtins, name)]


@lru_cache(maxsize=100)
def _own_names(code: TaskCode, scope: ast.AST) -> list[str]:
    return code.bound(scope)


def _functions(code: TaskCode) -> list[str]:
    return [each.name for each in code.find(ast.FunctionDef)]


def likeliest(code: TaskCode, node: ast.expr | ast.stmt, like: str = "") -> list[str]:
    """The variables that were likeliest meant at a node: those that are alike, near or unused.

    A variable that is never read, or is read but never set, is a sign that it belongs here.
    """
    scope = code.scope(node)

    def merit(name: str) -> float:
        uses = code.uses(name, scope)
        reads = code.reads(name, scope if name in _own_names(code, scope) else None)
        distance = min((abs(use.lineno - node.lineno) for use in uses), default=3)
        likeness = SequenceMatcher(None, name.lower(), like.lower()).ratio()
        is_same_case = name.isupper() == like.isupper() or not like
        is_unset = name not in (*_own_names(code, scope), *_own_names(code, code.tree))
        return (is_unset or not reads) + likeness + is_same_case / 2 + 1 / (1 + distance / 3)

    names = [name for name in variables_at(code, node) if name != like]
    return sorted(names, key=merit, reverse=True)[:MOST_OTHER_NAMES]


def other_names(code: TaskCode) -> Iterator[Change]:
    """Puts another name in the place of one. Every place gets its likeliest before its next."""
    functions, choices = _functions(code), []
    for node in code.find(ast.Name):
        if node.id in functions:
            choices.append((node, [name for name in functions if name != node.id]))
        elif getattr(code.parents[node], "func", None) is not node:
            is_a_module = node.id in code.imported and node.id not in variables_at(code, node)
            choices.append((node, [] if is_a_module else likeliest(code, node, node.id)))
    for rank in range(MOST_OTHER_NAMES):
        for node, names in choices:
            yield from ([code.replace(node, name)] for name in names[rank : rank + 1])


def more_parts(code: TaskCode) -> Iterator[Change]:
    """Adds a variable to a sum, or puts one in the place of a typed-in value."""
    for node in code.find(ast.expr):
        parent, text = code.parents[node], grouped(code, node)
        if isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Div):
            forms = ["{} + {}", "{} - {}", "{} - len({})"]
        elif isinstance(node, ast.BinOp | ast.Name) and _stands_alone(code, node):
            forms = ["{} + {}"]
        else:
            continue
        for name in likeliest(code, node, text):
            yield from ([code.replace(node, f"({form.format(text, name)})")] for form in forms)
    for constant in code.find(ast.Constant):
        if isinstance(code.parents[constant], ast.BinOp | ast.Compare | ast.Return):
            is_a_size = isinstance(constant.value, int) and constant.value > 2
            forms = ["{}", "len({})", "sum({}.values())"] if is_a_size else ["{}"]
            for name in likeliest(code, constant)[: MOST_OTHER_NAMES if is_a_size else 4]:
                yield from ([code.replace(constant, form.format(name))] for form in forms)


def _stands_alone(code: TaskCode, node: ast.expr) -> bool:
    """Whether it is all that is assigned, looped over, or passed to one of the own functions."""
    parent = code.parents[node]
    if isinstance(parent, ast.Call):
        return node in parent.args and called_name(parent) in _functions(code)
    whole = getattr(parent, "iter", None) or getattr(parent, "value", None)
    return isinstance(parent, ast.Assign | ast.For) and whole is node
