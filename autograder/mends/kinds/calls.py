"""A function that is never called, or whose calls do not match it."""

import ast
import re
from collections.abc import Iterator
from itertools import permutations

from ..code import Code, called_name
from ..edits import Edit
from ..fault import NOTHING, Fault, Kind, Proposal
from .spelling import is_almost_main
from .standard import BUILTINS, TYPES, names_in, public

LOOKED_UP = r"'(list|dict|tuple|Counter)' object is not callable"


def _ways_to_call(fault: Fault, function: ast.FunctionDef) -> list[str]:
    """What to put between the brackets to hand a function the program's arguments."""
    count = len(function.args.args) - len(function.args.defaults)
    each = ", ".join(f"sys.argv[{n + 1}]" for n in range(len(fault.arguments)))
    ways = [each] if count == len(fault.arguments) else []
    return {0: [""], 1: ["sys.argv", "sys.argv[1:]", *ways]}.get(count, ways)


def _never_called(fault: Fault) -> Iterator[Proposal]:
    """Proposes a call of a function that is never called, or a mend of the `__main__` test."""
    code = fault.program
    if fault.trial.opened:
        return
    for test in code.find(ast.Compare):
        parts = [test.left, *test.comparators]
        if any(map(is_almost_main, parts)) or "'__name__'" in ast.unparse(test):
            yield Proposal([code.replace(test, '__name__ == "__main__"')], name="main")
    for function in code.tree.body:
        if not isinstance(function, ast.FunctionDef):
            continue
        name, reads = function.name, code.reads(function.name)
        bare = [node for node in reads if isinstance(code.parents[node], ast.Expr)]
        guards = [s for s in function.body if isinstance(s, ast.If) and code.reads("__name__", s)]
        for guard in guards:
            lines, depth = range(guard.lineno, (guard.end_lineno or 0) + 1), guard.col_offset
            yield Proposal(
                [code.replace_line(n, code.lines[n - 1][depth:]) for n in lines], 0, name
            )
        if len(reads) > len(bare) + len(code.reads(name, function)):
            continue
        for rank, given in enumerate(_ways_to_call(fault, function), 1 if name == "main" else 4):
            edits = code.needing("sys") if given else []
            if bare:
                edits.append(code.replace(bare[-1], f"{name}({given})"))
            else:
                call = f'\nif __name__ == "__main__":\n    {name}({given})\n'
                edits.append(code.insert(len(code.text), call))
            yield Proposal(edits, rank, name)


def _main_arguments(fault: Fault) -> Iterator[Proposal]:
    """Proposes to call the main function with the arguments that its `def` line takes."""
    code = fault.code
    if "positional argument" not in fault.message:
        return
    for call in (node for node in fault.nodes if isinstance(node, ast.Call)):
        for function in code.find(ast.FunctionDef):
            name = function.name
            at_top = code.scope(call) is code.tree and isinstance(code.parents[call], ast.Expr)
            from_argv = all("argv" in code.source(given) for given in call.args)
            if name == called_name(call) and (name == "main" or at_top) and from_argv:
                for rank, given in enumerate(_ways_to_call(fault, function)):
                    edits = [code.replace(call, f"{name}({given})")]
                    if not given and code.reads("argv", function):
                        continue
                    yield Proposal(edits + (code.needing("sys") if given else []), rank, name)
                if not function.args.args and code.reads("argv", function):
                    bracket = next(t for t in code.tokens_on(function.lineno) if t.text == "(")
                    yield Proposal([code.insert(bracket.end, "argv")], name=name)


def _no_brackets(fault: Fault) -> Iterator[Proposal]:
    """Proposes `()` after a method that is named but not called."""
    if "method" not in fault.message:
        return
    methods = {n for each in TYPES.values() for n in public(each) if callable(getattr(each, n))}
    for code in fault.in_use:
        for node in code.find(ast.Attribute):
            parent = code.parents[node]
            of_a_type = isinstance(node.value, ast.Name) and node.value.id in (*TYPES, "os")
            if node.attr in methods and not of_a_type and getattr(parent, "func", None) is not node:
                yield Proposal([code.insert(code.span(node)[1], "()")], name=node.attr)


def _wrong_brackets(fault: Fault) -> Iterator[Proposal]:
    """Proposes round brackets for square, square for round, or none where nothing is called."""
    code, message = fault.code, fault.message

    def swapped(node: ast.expr) -> tuple[str, list[Edit]]:
        """What stands before the brackets, and the edits that give it the other shape."""
        match node:
            case ast.Subscript(value=before) if re.search("(function|method).* subscript", message):
                new = "()"
            case ast.Call(func=before, args=[_]) if re.match(LOOKED_UP, message):
                new = "[]"
            case ast.Call(func=ast.Attribute() as before, args=[]) if "not callable" in message:
                new = ""
            case _:
                return "", []
        start, end = (
            code.text.find("[" if new == "()" else "(", code.span(before)[1]),
            code.span(node)[1],
        )
        edits = [Edit(code.file, start, start + 1, new[:1]), Edit(code.file, end - 1, end, new[1:])]
        return code.source(before), edits

    everywhere = [swapped(node) for node in code.find(ast.expr)]
    here = {swapped(node)[0] for node in fault.nodes} - {""}
    variables = {name for name in here if name in code.bound(code.scope(fault.nodes[0]))}
    for rank, names in [*((0, {name}) for name in sorted(here)), (1, variables)]:
        yield Proposal([e for name, edits in everywhere if name in names for e in edits], rank)


def _module_or_member(fault: Fault) -> Iterator[Proposal]:
    """Proposes `glob.glob(...)` for `glob(...)`, or the reverse, to suit the import."""
    code = fault.code
    for node in fault.nodes:
        match node:
            case ast.Call(func=ast.Name(id=name)) if fault.quoted[0] == "module":
                if name in names_in(name) or fault.module(name):
                    calls = [n for n in code.reads(name) if isinstance(code.parents[n], ast.Call)]
                    yield Proposal([code.replace(n, f"{name}.{name}") for n in calls], name=name)
            case ast.Attribute(value=ast.Name(id=name), attr=member) if name == member:
                twice = [n for n in code.find(ast.Attribute) if code.source(n) == f"{name}.{name}"]
                yield Proposal([code.replace(n, name) for n in twice], name=name)


def _lost_parameter(fault: Fault) -> Iterator[Proposal]:
    """Proposes a parameter that the function reads and is passed, but its `def` line lacks."""
    found = re.match(r"(\w+)\(\) takes \d+ positional", fault.message)
    for code in fault.in_use if found else []:
        for function in code.find(ast.FunctionDef):
            if found and function.name == found[1] and function.args.args:
                known = {*BUILTINS, *code.bound(code.tree), *code.bound(function)}
                lost = {node.id for node in code.find(ast.Name, function)} - known
                names = [argument.arg for argument in function.args.args]
                tokens = [t for t in code.tokens_on(function.lineno)[2:] if t.text in names]
                for name in lost if len(lost) == 1 and tokens else []:
                    yield Proposal([code.insert(tokens[-1].end, f", {name}")], 0, name)
                    for token in tokens:
                        yield Proposal([code.insert(token.start, f"{name}, ")], 1, name)


def _lost_return(fault: Fault) -> Iterator[Proposal]:
    """Proposes a `return`, where a function works a value out and does nothing else with it."""

    def only_grows(code: Code, use: ast.Name) -> bool:
        parent = code.parents[use]
        adds = isinstance(parent, ast.Attribute) and parent.attr in ("append", "extend", "get")
        return (
            adds or isinstance(parent, ast.Subscript) or getattr(parent, "comparators", 0) == [use]
        )

    if "NoneType" not in fault.message:
        return
    calls = [(code, call) for code in fault.in_use for call in code.find(ast.Call)]
    wanted = {called_name(c) for code, c in calls if not isinstance(code.parents[c], ast.Expr)}
    for code in fault.in_use:
        for function in code.find(ast.FunctionDef):
            if function.name not in wanted or any(r.value for r in code.find(ast.Return, function)):
                continue
            made = [
                s for s in code.find(ast.Assign, function) if isinstance(s.targets[0], ast.Name)
            ]
            names = [
                name
                for name in dict.fromkeys(code.source(s.targets[0]) for s in made)
                if all(only_grows(code, use) for use in code.reads(name, function))
                # A starter's empty value is not something worked out.
                if code.reads(name, function)
                or any(code.find(ast.Name, s.value) for s in made if code.uses(name, s.targets[0]))
            ]
            sizes = {
                len(getattr(parent.targets[0], "elts", [0]))
                for user, call in calls
                if called_name(call) == function.name
                and isinstance(parent := user.parents[call], ast.Assign)
            }
            last = function.body[-1]
            for order in permutations(names) if len(names) in (sizes or {1}) & {1, 2} else []:
                line = f"{code.indent(last.lineno)}return {', '.join(order)}\n"
                edit = code.insert(code.starts[last.end_lineno or 0], line)
                yield Proposal([edit], name=function.name)


KINDS = [
    Kind(
        "never-called",
        (NOTHING,),
        _never_called,
        "Your program defines `{name}`, but never gets to call it.",
    ),
    Kind(
        "main-arguments",
        ("TypeError",),
        _main_arguments,
        "`{name}` must be called with as many arguments as its `def` line has.",
    ),
    Kind(
        "call-brackets",
        ("TypeError", "AttributeError"),
        _no_brackets,
        "`{name}` does nothing until it is called, with `()` after it.",
    ),
    Kind(
        "wrong-brackets",
        ("TypeError",),
        _wrong_brackets,
        "Round brackets call a function. Square ones look something up in a list or a dictionary.",
        rank=1,
    ),
    Kind(
        "module-or-function",
        ("TypeError", "AttributeError"),
        _module_or_member,
        "`{name}` names both a module and a function in it. Your import says which you get.",
    ),
    Kind(
        "missing-parameter",
        ("TypeError",),
        _lost_parameter,
        "The function uses `{name}` and is given it, but its `def` line does not name it.",
    ),
    Kind(
        "missing-return",
        ("TypeError", "AttributeError"),
        _lost_return,
        "`{name}` works out its answer, but without `return` it gives back None.",
        rank=2,
    ),
]
