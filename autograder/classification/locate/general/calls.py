"""Changes to a call: one that is left out or too many, its arguments, or what is called."""

import ast
from collections.abc import Iterator

from autograder.classification.locate.edits import (
    TEXT_METHODS,
    Change,
    TaskCode,
    calls,
    grouped,
    spellings_of,
    subject_of,
)
from autograder.classification.locate.general.names import likeliest
from autograder.mends.code import called_name

MOST_LABELS = 4
# Beginners take one of each row for another.
CONFUSED = [
    ("append", "extend", "add"),
    ("keys", "values", "items"),
    ("read", "readline", "readlines"),
    ("startswith", "endswith"),
    ("split", "splitlines", "strip"),
    ("lower", "upper", "strip"),
    ("count", "find", "index"),
    ("get", "pop"),
    ("sub", "search", "findall"),
    ("len", "sum", "max", "min"),
    ("int", "float", "str", "round"),
    ("list", "set", "sorted"),
    ("any", "all"),
    ("range", "enumerate"),
    ("fit", "fit_transform", "transform"),
    ("name", "stem", "suffix"),
]


def fewer_calls(code: TaskCode) -> Iterator[Change]:
    """Takes a call out, and keeps what it worked on."""
    for call in code.find(ast.Call):
        if not isinstance(code.parents[call], ast.Expr):
            kept = dict.fromkeys(filter(None, [subject_of(call), *call.args[:1]]))
            yield from ([code.replace(call, grouped(code, each))] for each in kept)


def more_calls(code: TaskCode) -> Iterator[Change]:
    """Adds a call that was left out, or the brackets that make one."""
    functions = [each.name for each in code.find(ast.FunctionDef)]
    unused = [name for name in functions if not code.reads(name)]
    for node in code.find(ast.expr):
        parent, text = code.parents[node], grouped(code, node)
        is_a_value = isinstance(getattr(node, "ctx", None), ast.Load) or isinstance(node, ast.Call)
        if not is_a_value or getattr(parent, "func", None) is node:
            continue
        forms = [f"{name}({text})" for name in unused]
        if isinstance(node, ast.Attribute) or text in functions:
            forms += [f"{text}()"]
        if getattr(parent, "iter", None) is node:
            forms += [f"{text}.{method}()" for method in ("split", "items", "values")]
            forms += [f"range({text})", f"range(len({text}))", f"enumerate({text})"]
        elif isinstance(parent, ast.Assign | ast.Return):
            forms += [f"{text}.split()", f"{text}.read()", f"len({text})"]
        elif isinstance(parent, ast.BinOp):
            forms += [f"len({text})", f"str({text})"]
        elif isinstance(parent, ast.Call) and called_name(parent) == "range":
            forms += [f"len({text})"]
        if _may_be_text(code, node):
            forms += [f"{text}.lower()"]
        if isinstance(node, ast.Subscript):
            forms += [f"{code.source(node.value)}.get({code.source(node.slice)}, 0)"]
        yield from ([code.replace(node, form)] for form in forms)


def _may_be_text(code: TaskCode, node: ast.expr) -> bool:
    """Whether a text's method is called on it, or it is looked for in something."""
    parent = code.parents[node]
    if isinstance(parent, ast.Compare):
        return isinstance(parent.ops[0], ast.In | ast.NotIn)
    if isinstance(parent, ast.Call):
        return called_name(parent) in ("findall", "sub") and node is subject_of(parent)
    return getattr(parent, "attr", "") in ("split", *TEXT_METHODS)


def own_calls(code: TaskCode) -> Iterator[Change]:
    """Passes a variable through one of the student's functions that take one argument."""
    functions = [each.name for each in code.find(ast.FunctionDef) if len(each.args.args) == 1]
    for node in code.find(ast.Name):
        parent = code.parents[node]
        is_passed_on = isinstance(parent, ast.Assign | ast.Return | ast.List | ast.Call)
        if isinstance(node.ctx, ast.Load) and is_passed_on and getattr(parent, "func", 0) != node:
            yield from ([code.replace(node, f"{name}({node.id})")] for name in functions)


def other_arguments(code: TaskCode) -> Iterator[Change]:
    """Takes an argument out, or adds a last one such as get's 0."""
    for call in code.find(ast.Call):
        given = [code.source(each) for each in call.args]
        named = [ast.unparse(each) for each in call.keywords]
        choices = [[*given[:at], *given[at + 1 :], *named] for at in range(len(given))]
        choices += [[*given, *named[:at], *named[at + 1 :]] for at in range(len(named))]
        last = {"get": "0", "round": str(code.task.places), "replace": "''"}
        if called_name(call) in last:
            choices += [[*given, last[called_name(call)]]]
        if called_name(call) != "print" and _lacks_an_argument(code, call):
            for new in (*spellings_of(code, code.label)[:MOST_LABELS], *likeliest(code, call)):
                choices += [[*given[:at], new, *given[at:], *named] for at in range(len(given) + 1)]
        for arguments in choices:
            yield [code.replace(call, f"{code.source(call.func)}({', '.join(arguments)})")]


def _lacks_an_argument(code: TaskCode, call: ast.Call) -> bool:
    """Whether the function has more parameters, or is called with more arguments elsewhere."""
    name, count = called_name(call), len(call.args)
    functions = [
        each
        for each in code.find(ast.FunctionDef)
        if name
        == (getattr(code.parents[each], "name", "") if each.name == "__init__" else each.name)
    ]
    counts = [len([a for a in each.args.args if a.arg != "self"]) for each in functions]
    return any(
        other > count for other in (*counts, *(len(each.args) for each in calls(code, name)))
    )


def other_methods(code: TaskCode) -> Iterator[Change]:
    """Puts a method or a built-in function in the place of one that is like it."""
    own = [node.attr for node in code.find(ast.Attribute) if isinstance(node.ctx, ast.Store)]
    for node in (*code.find(ast.Attribute), *(call.func for call in code.find(ast.Call))):
        name = getattr(node, "attr", getattr(node, "id", ""))
        before = f"{grouped(code, node.value)}." if isinstance(node, ast.Attribute) else ""
        rows = [*CONFUSED, own] if before else CONFUSED
        others = dict.fromkeys(other for row in rows if name in row for other in row)
        yield from ([code.replace(node, before + other)] for other in others if other != name)
