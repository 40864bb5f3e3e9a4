"""Python's own functions and types, used as if they worked another way."""

import ast
import re
from collections.abc import Iterator

from ..code import Code, called_name, string_value
from ..edits import Edit
from ..fault import Fault, Kind, Proposal
from .standard import METHODS

LENGTH = ("len", "length", "size")


def _wrapped(code: Code, node: ast.expr, before: str, after: str = ")") -> Edit:
    """The edit that puts text before and after a node."""
    return code.replace(node, before + code.source(node) + after)


def _wrong_iterable(fault: Fault) -> Iterator[Proposal]:
    """Proposes `range`, `zip`, `.items()` or `enumerate` for what a loop goes over."""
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
                [_wrapped(code, node, "range(") for node in [over, *lengths]], name="range"
            )
        elif unpacks and isinstance(over, ast.Tuple):
            given = ", ".join(map(code.source, over.elts))
            yield Proposal([code.replace(over, f"zip({given})")], name="zip")
        elif unpacks:
            yield Proposal([_wrapped(code, over, "", ".items()")], name="items")
            yield Proposal([_wrapped(code, over, "enumerate(")], 1, "enumerate")


def _misused_append(fault: Fault) -> Iterator[Proposal]:
    """Proposes a plain call of `append`, where it is assigned or given several values."""
    code, message, edits = fault.code, fault.message, list[Edit]()
    for node in ast.walk(code.tree):
        match node:
            case ast.Assign(value=ast.Call(func=ast.Attribute(attr="append")) as call):
                if "NoneType" in message:
                    edits.append(code.replace(node, code.source(call)))
            case ast.Assign(targets=[ast.Attribute(attr="append") as method], value=value):
                if "read-only" in message:
                    edits.append(code.replace(node, f"{code.source(method)}({code.source(value)})"))
            case ast.Call(func=ast.Attribute(attr="append"), args=[first, *_, last]):
                if "append() takes" in message:
                    edits += map(code.insert, (code.span(first)[0], code.span(last)[1]), "()")
    yield Proposal(edits, name="append")


def _method_for_function(fault: Fault) -> Iterator[Proposal]:
    """Proposes `len(x)` for `x.len()`, and likewise for `round` and `sum`."""
    code, typed, edits = fault.code, fault.quoted[-1], []
    name = "len" if typed in LENGTH else typed
    for node in code.find(ast.Attribute) if name in ("len", "round", "sum") else []:
        call = code.parents[node]
        whole = call if isinstance(call, ast.Call) and call.func is node else node
        if node.attr == typed:
            given = ", ".join(map(code.source, [node.value, *getattr(whole, "args", [])]))
            edits.append(code.replace(whole, f"{name}({given})"))
    yield Proposal(edits, name=name)


def _function_for_method(fault: Fault) -> Iterator[Proposal]:
    """Proposes `text.split()` for `split(text)`, and likewise for any method."""
    code, name, edits = fault.code, fault.quoted[0], []
    for call in code.find(ast.Call) if name in METHODS - {"join"} else []:
        if getattr(call.func, "id", "") == name and call.args and not call.keywords:
            owner, *rest = map(code.source, call.args)
            is_plain = isinstance(call.args[0], ast.Name | ast.Call | ast.Attribute | ast.Subscript)
            owner = owner if is_plain else f"({owner})"
            edits.append(code.replace(call, f"{owner}.{name}({', '.join(rest)})"))
    yield Proposal(edits, name=name)


def _bracket_in_a_pattern(fault: Fault) -> Iterator[Proposal]:
    """Proposes to pair a bracket in a regular expression: by taking it out, or by closing it."""
    code = fault.code
    found = re.match(
        r"(missing \)|unbalanced paren|unterminated char).* position (\d+)", fault.message
    )
    for node in fault.nodes:
        pattern = string_value(node) or ""
        if found and (bracket := pattern[int(found[2]) :][:1]) in ("(", ")", "["):
            at, typed = int(found[2]), code.source(node)
            # The same bracket in the source, where an escape may take more characters.
            places = [n for n, character in enumerate(typed) if character == bracket]
            for place in places[pattern[:at].count(bracket) :][:1]:
                if bracket != "[":
                    yield Proposal([code.replace(node, typed[:place] + typed[place + 1 :])])
                else:
                    end = len(typed[:-1].rstrip("+*"))
                    yield Proposal([code.replace(node, f"{typed[:end]}]{typed[end:]}")])


def _format_spec(fault: Fault) -> Iterator[Proposal]:
    """Proposes `.4f` for a jumble of it, such as `4.f`."""
    code = fault.code
    if "format" in fault.message.lower():
        jumbled = re.finditer(r"(?<=[:%])(?:(\d)\.f|,(\d)f|\.f(\d)|\.(\d)d)", code.text)
        yield Proposal(
            [Edit(code.file, *m.span(), f".{''.join(filter(None, m.groups()))}f") for m in jumbled],
            name="format",
        )


def _wrong_container(fault: Fault) -> Iterator[Proposal]:
    """Proposes `{}` for `[]`, or the reverse, to suit how the variable is used."""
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


def _text_and_number(fault: Fault) -> Iterator[Proposal]:
    """Proposes `str(...)` around each value that is joined to text."""
    code = fault.code

    def terms(node: ast.expr) -> list[ast.expr]:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            return terms(node.left) + terms(node.right)
        return [node]

    if "expected str instance" in fault.message:
        joins = [n for n in fault.nodes if isinstance(n, ast.Call) and called_name(n) == "join"]
        yield Proposal([_wrapped(code, call.args[0], "map(str, ") for call in joins if call.args])
    elif re.search(r"can only concatenate str|for \+: .* and 'str'", fault.message):
        prints = [call for call in code.find(ast.Call) if called_name(call) == "print"]
        printed = [node for call in prints for node in code.find(ast.expr, call)]
        nodes = fault.nodes + (printed if set(printed) & set(fault.nodes) else [])
        yield Proposal(
            [
                _wrapped(code, term, "str(")
                for parts in map(terms, nodes)
                if any(string_value(part) is not None for part in parts)
                for term in parts
                if string_value(term) is None and not code.source(term).startswith("str(")
            ]
        )


USAGE = "Compare the two lines to see how Python's `{name}` is used."

KINDS = [
    Kind("built-in-usage", ("TypeError", "ValueError"), _wrong_iterable, USAGE),
    Kind("built-in-usage", ("TypeError", "AttributeError"), _misused_append, USAGE),
    Kind("built-in-usage", ("AttributeError",), _method_for_function, USAGE),
    Kind("built-in-usage", ("NameError",), _function_for_method, USAGE, rank=1),
    Kind("built-in-usage", ("ValueError",), _format_spec, USAGE),
    Kind(
        "unmatched-bracket",
        ("error", "PatternError"),
        _bracket_in_a_pattern,
        "In a regular expression too, each bracket that opens needs one that closes it.",
    ),
    Kind(
        "list-or-dictionary",
        ("TypeError", "AttributeError"),
        _wrong_container,
        "An empty list is `[]`, and an empty dictionary `{{}}`. `{name}` started as the wrong one.",
    ),
    Kind(
        "text-and-number",
        ("TypeError",),
        _text_and_number,
        "Only text can be joined to text. `str` makes text of anything else.",
    ),
]
