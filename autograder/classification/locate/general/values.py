"""Changes to a number or a text that is typed into the program."""

import ast
import re
from collections.abc import Iterator

from autograder.classification.locate.edits import Change, TaskCode, atoms, calls, grouped
from autograder.mends.code import string_value

MOST_OTHER_TEXTS = 10


def other_numbers(code: TaskCode) -> Iterator[Change]:
    """Changes a number that may be off by one, a truth value, or the kind of an empty container."""
    for node in atoms(code):
        value = node.value if isinstance(node, ast.Constant) else ""
        if isinstance(value, bool):
            yield [code.replace(node, str(not value))]
        elif isinstance(value, int | float):
            others = dict.fromkeys([value - 1, value + 1, 0, 1])
            yield from ([code.replace(node, str(each))] for each in others if each != value)
    for given in code.find(ast.Assign):
        empties = ("[]", "{}", "0", "''")
        if (old := ast.unparse(given.value)) in (*empties, "None"):
            yield from ([code.replace(given.value, new)] for new in empties if new != old)


def other_quoting(code: TaskCode) -> Iterator[Change]:
    """Takes the quotation marks off a name or a number, or puts them round one."""
    for node in atoms(code):
        text = string_value(node)
        if text and (text.isdigit() or text in code.names or text in ("None", "True", "False")):
            yield [code.replace(node, text)]
        elif isinstance(node, ast.Name) and code.label.fullmatch(node.id):
            yield [code.replace(node, repr(node.id))]


def other_texts(code: TaskCode) -> Iterator[Change]:
    """Spells a text otherwise, or puts one of the program's other texts in its place."""
    nodes = [node for node in atoms(code) if string_value(node) is not None]
    typed = [text for text in dict.fromkeys(map(string_value, nodes)) if text]
    labels = code.task.by_letter.values()
    known = [*typed, *(label.word for label in labels), *(label.name for label in labels)]
    words = [text for text in dict.fromkeys(known) if text.isidentifier()]
    for node in nodes:
        text = string_value(node) or ""
        others = _spellings(text)
        if text.strip().isidentifier():
            is_a_label = bool(code.label.fullmatch(text))
            alike = sorted(words, key=lambda word: bool(code.label.fullmatch(word)) != is_a_label)
            others += alike[:MOST_OTHER_TEXTS]
        for other in dict.fromkeys(others):
            if other != text:
                yield [code.replace(node, repr(other))]


def _spellings(text: str) -> list[str]:
    """The texts that a beginner may have meant by this one."""
    if not text.strip():
        return ["", " "]
    found = [text.lower(), text.upper(), text.capitalize(), text.strip(), text[:-1]]
    if "*" in text or "txt" in text.lower():
        found += ["*.txt", ".txt"]
    if "\\" in text or "+" in text:
        found += [text + "+", text.replace("*", "+"), re.sub(r"(?<!\\)\b([swd])\b", r"\\\1", text)]
    return found


def off_by_one(code: TaskCode) -> Iterator[Change]:
    """Takes a slice off, or moves an index, a length or the end of a range by one."""
    for node in code.find(ast.Subscript):
        if isinstance(node.slice, ast.Slice):
            yield [code.replace(node, code.source(node.value))]
    ends = [each for call in calls(code, "range") for each in call.args]
    for end in (*ends, *calls(code, "len")):
        yield from ([code.replace(end, f"({grouped(code, end)} {sign} 1)")] for sign in "+-")
