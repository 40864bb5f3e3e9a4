"""Python's own functions and types, used as if they worked another way."""

import ast
import re
from collections.abc import Iterator

from ..code import Code, called_name, string_value
from ..edits import Edit
from ..fault import Fault, Kind, Proposal

LENGTH = ("len", "length", "size")


def wrapped(code: Code, node: ast.expr, before: str, after: str = ")") -> Edit:
    return code.replace(node, before + code.source(node) + after)


def loops(fault: Fault) -> Iterator[Proposal]:
    code = fault.code
    for loop in [fault.statement, *(code.parents[node] for node in fault.nodes)]:
        if not isinstance(loop, ast.For | ast.comprehension):
            continue
        over, unpacks = loop.iter, isinstance(loop.target, ast.Tuple) and "unpack" in fault.message
        if "'int' object is not iterable" in fault.message:
            lengths = [
                each.iter for each in code.find(ast.For) if code.source(each.iter)[:4] == "len("
            ]
            yield Proposal(
                [wrapped(code, node, "range(") for node in [over, *lengths]], name="range"
            )
        elif unpacks and isinstance(over, ast.Tuple):
            given = ", ".join(map(code.source, over.elts))
            yield Proposal([code.replace(over, f"zip({given})")], name="zip")
        elif unpacks:
            yield Proposal([wrapped(code, over, "", ".items()")], name="items")
            yield Proposal([wrapped(code, over, "enumerate(")], 1, "enumerate")


def appending(fault: Fault) -> Iterator[Proposal]:
    code, message, edits = fault.code, fault.message, list[Edit]()
    for node in ast.walk(code.tree):
        match node:
            case ast.Assign(value=ast.Call(func=ast.Attribute(attr="append")) as call):
                edits += [code.replace(node, code.source(call))] * ("NoneType" in message)
            case ast.Assign(targets=[ast.Attribute(attr="append") as method], value=value):
                new = f"{code.source(method)}({code.source(value)})"
                edits += [code.replace(node, new)] * ("read-only" in message)
            case ast.Call(func=ast.Attribute(attr="append"), args=[first, *_, last]):
                if "append() takes" in message:
                    edits += map(code.insert, (code.span(first)[0], code.span(last)[1]), "()")
    yield Proposal(edits, name="append")


def method_for_function(fault: Fault) -> Iterator[Proposal]:
    code, typed, edits = fault.code, fault.quoted[-1], []
    name = "len" if typed in LENGTH else typed
    for node in code.find(ast.Attribute) if name in ("len", "round", "sum") else []:
        call = code.parents[node]
        whole = call if isinstance(call, ast.Call) and call.func is node else node
        if node.attr == typed:
            given = ", ".join(map(code.source, [node.value, *getattr(whole, "args", [])]))
            edits.append(code.replace(whole, f"{name}({given})"))
    yield Proposal(edits, name=name)


def format_spec(fault: Fault) -> Iterator[Proposal]:
    code = fault.code
    if "format" in fault.message.lower():
        jumbled = re.finditer(r"(?<=[:%])(?:(\d)\.f|,(\d)f|\.f(\d)|\.(\d)d)", code.text)
        yield Proposal(
            [Edit(code.file, *m.span(), f".{''.join(filter(None, m.groups()))}f") for m in jumbled],
            name="format",
        )


def container(fault: Fault) -> Iterator[Proposal]:
    code, message = fault.code, fault.message
    if re.match(r"list indices.*not str|'list' object has no attribute '(get|keys|items)", message):
        new = "{}"
    elif re.match(r"'(dict|tuple)' object has no attribute '(append|extend)", message):
        new = "[]"
    else:
        return
    for name in dict.fromkeys(node.id for node in fault.nodes if isinstance(node, ast.Name)):
        empty = [
            a.value for a in code.assignments(name) if code.source(a.value) in ("[]", "{}", "()")
        ]
        yield Proposal([code.replace(node, new) for node in empty], name=name)


def text_and_number(fault: Fault) -> Iterator[Proposal]:
    code = fault.code

    def terms(node: ast.expr) -> list[ast.expr]:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            return terms(node.left) + terms(node.right)
        return [node]

    if "expected str instance" in fault.message:
        joins = [n for n in fault.nodes if isinstance(n, ast.Call) and called_name(n) == "join"]
        yield Proposal([wrapped(code, call.args[0], "map(str, ") for call in joins if call.args])
    elif re.search(r"can only concatenate str|for \+: .* and 'str'", fault.message):
        prints = [call for call in code.find(ast.Call) if called_name(call) == "print"]
        printed = [node for call in prints for node in code.find(ast.expr, call)]
        nodes = fault.nodes + (printed if set(printed) & set(fault.nodes) else [])
        yield Proposal(
            [
                wrapped(code, term, "str(")
                for parts in map(terms, nodes)
                if any(string_value(part) is not None for part in parts)
                for term in parts
                if string_value(term) is None and not code.source(term).startswith("str(")
            ]
        )


USAGE = "Compare the two lines to see how Python's `{name}` is used."

KINDS = [
    Kind("built-in-usage", ("TypeError", "ValueError"), loops, USAGE),
    Kind("built-in-usage", ("TypeError", "AttributeError"), appending, USAGE),
    Kind("built-in-usage", ("AttributeError",), method_for_function, USAGE),
    Kind("built-in-usage", ("ValueError",), format_spec, USAGE),
    Kind(
        "list-or-dictionary",
        ("TypeError", "AttributeError"),
        container,
        "An empty list is `[]`, and an empty dictionary `{{}}`. `{name}` started as the wrong one.",
    ),
    Kind(
        "text-and-number",
        ("TypeError",),
        text_and_number,
        "Only text can be joined to text. `str` makes text of anything else.",
    ),
]
