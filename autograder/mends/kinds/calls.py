"""A function that is never called, or is called with the wrong brackets."""

import ast
from collections.abc import Iterator

from ..code import called_name
from ..edits import Edit
from ..fault import NOTHING, Fault, Kind, Proposal
from .spelling import is_almost_main
from .standard import TYPES, names_in, public


def ways_to_call(fault: Fault, function: ast.FunctionDef) -> list[str]:
    """What to put between the brackets to hand a function the program's arguments."""
    count = len(function.args.args) - len(function.args.defaults)
    each = ", ".join(f"sys.argv[{n + 1}]" for n in range(len(fault.arguments)))
    ways = [each] if count == len(fault.arguments) else []
    return {0: [""], 1: ["sys.argv", "sys.argv[1:]", *ways]}.get(count, ways)


def never_called(fault: Fault) -> Iterator[Proposal]:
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
        for rank, given in enumerate(ways_to_call(fault, function), 1 if name == "main" else 4):
            edits = code.needing("sys") if given else []
            if bare:
                edits.append(code.replace(bare[-1], f"{name}({given})"))
            else:
                call = f'\nif __name__ == "__main__":\n    {name}({given})\n'
                edits.append(code.insert(len(code.text), call))
            yield Proposal(edits, rank, name)


def main_arguments(fault: Fault) -> Iterator[Proposal]:
    code = fault.code
    if "positional argument" not in fault.message:
        return
    for call in (node for node in fault.nodes if isinstance(node, ast.Call)):
        for function in code.find(ast.FunctionDef):
            name = function.name
            at_top = code.scope(call) is code.tree and isinstance(code.parents[call], ast.Expr)
            from_argv = all("argv" in code.source(given) for given in call.args)
            if name == called_name(call) and (name == "main" or at_top) and from_argv:
                for rank, given in enumerate(ways_to_call(fault, function)):
                    edits = [code.replace(call, f"{name}({given})")]
                    if not given and code.reads("argv", function):
                        continue
                    yield Proposal(edits + (code.needing("sys") if given else []), rank, name)
                if not function.args.args and code.reads("argv", function):
                    bracket = next(t for t in code.tokens_on(function.lineno) if t.text == "(")
                    yield Proposal([code.insert(bracket.end, "argv")], name=name)


def no_brackets(fault: Fault) -> Iterator[Proposal]:
    if "method" not in fault.message:
        return
    methods = {n for each in TYPES.values() for n in public(each) if callable(getattr(each, n))}
    for code in fault.in_use:
        for node in code.find(ast.Attribute):
            parent = code.parents[node]
            of_a_type = isinstance(node.value, ast.Name) and node.value.id in (*TYPES, "os")
            if node.attr in methods and not of_a_type and getattr(parent, "func", None) is not node:
                yield Proposal([code.insert(code.span(node)[1], "()")], name=node.attr)


def wrong_brackets(fault: Fault) -> Iterator[Proposal]:
    code = fault.code
    for node in fault.nodes:
        if isinstance(node, ast.Subscript) and "is not subscriptable" in fault.message:
            if "function" not in fault.message and "method" not in fault.message:
                continue
            new = f"({code.source(node.slice)})"
            if isinstance(node.slice, ast.Tuple):
                new = f"({', '.join(map(code.source, node.slice.elts))})"
            yield Proposal([Edit(code.file, code.span(node.value)[1], code.span(node)[1], new)])
        elif isinstance(node, ast.Call) and "is not callable" in fault.message:
            start, end = code.span(node.func)[1], code.span(node)[1]
            if len(node.args) == 1 and fault.quoted[0] in ("list", "dict", "tuple", "Counter"):
                yield Proposal([Edit(code.file, start, end, f"[{code.source(node.args[0])}]")])
            elif not node.args and isinstance(node.func, ast.Attribute):
                yield Proposal([Edit(code.file, start, end, "")])


def module_or_member(fault: Fault) -> Iterator[Proposal]:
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


def text_and_number(fault: Fault) -> Iterator[Proposal]:
    code = fault.code
    joining = "can only concatenate str" in fault.message or "Path' and 'str'" in fault.message
    if not joining:
        return

    def loose(nodes: list[ast.expr]) -> list[Edit]:
        """`str` around whatever is added to a piece of text."""
        return [
            code.replace(part, f"str({code.source(part)})")
            for node in nodes
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)
            if any(isinstance(getattr(n, "value", 0), str) for n in (node.left, node.right))
            for part in (node.left, node.right)
            if not isinstance(part, ast.Constant) and not code.source(part).startswith("str(")
            if not (isinstance(part, ast.BinOp) and isinstance(part.op, ast.Add))
        ]

    prints = [call for call in code.find(ast.Call) if called_name(call) == "print"]
    printed = [node for call in prints for node in code.find(ast.expr, call)]
    yield Proposal(loose(fault.nodes + (printed if set(printed) & set(fault.nodes) else [])))


def usage(fault: Fault) -> Iterator[Proposal]:
    """Built-in functions and methods, called as if they worked another way."""
    code, message = fault.code, fault.message
    found: dict[str, list[Edit]] = {"range": [], "append": [], "round": [], "len": []}
    for node in ast.walk(code.tree):
        match node:
            case ast.For(iter=ast.Call(func=ast.Name(id="len")) as count) if "iterable" in message:
                found["range"].append(code.replace(count, f"range({code.source(count)})"))
            case ast.Assign(value=ast.Call(func=ast.Attribute(attr="append")) as call):
                if "NoneType" in message:
                    found["append"].append(code.replace(node, code.source(call)))
            case ast.Call(func=ast.Attribute(attr="append"), args=[first, *_, last]):
                if "append() takes" in message:
                    ends = code.span(first)[0], code.span(last)[1]
                    found["append"] += map(code.insert, ends, "()")
            case ast.Call(func=ast.Attribute(attr="round" | "len" | "length" | "size" as name)):
                if f"no attribute '{name}'" in message and isinstance(node.func, ast.Attribute):
                    name = "round" if name == "round" else "len"
                    given = ", ".join(map(code.source, [node.func.value, *node.args]))
                    found[name].append(code.replace(node, f"{name}({given})"))
    yield from (Proposal(edits, name=name) for name, edits in found.items())


KINDS = [
    Kind(
        "built-in-usage",
        ("TypeError", "AttributeError"),
        usage,
        "Compare the two lines to see how Python's `{name}` is used.",
    ),
    Kind(
        "never-called",
        (NOTHING,),
        never_called,
        "Your program defines `{name}`, but never gets to call it.",
    ),
    Kind(
        "main-arguments",
        ("TypeError",),
        main_arguments,
        "`{name}` must be called with as many arguments as its `def` line has.",
    ),
    Kind(
        "call-brackets",
        ("TypeError", "AttributeError"),
        no_brackets,
        "`{name}` does nothing until it is called, with `()` after it.",
    ),
    Kind(
        "wrong-brackets",
        ("TypeError",),
        wrong_brackets,
        "Round brackets call a function. Square ones look something up in a list or a dictionary.",
        rank=1,
    ),
    Kind(
        "module-or-function",
        ("TypeError", "AttributeError"),
        module_or_member,
        "`{name}` names both a module and a function in it. Your import says which you get.",
    ),
    Kind(
        "text-and-number",
        ("TypeError",),
        text_and_number,
        "`+` joins text only to text. `str(...)` makes text of anything else.",
    ),
]
