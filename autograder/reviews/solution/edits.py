"""The changes to a student's code that spell out how to clean or count, and so are secret."""

import ast
from collections.abc import Iterator
from functools import partial

from autograder.classification.locate.edits import (
    Change,
    KindOfChange,
    TaskCode,
    atoms,
    calls,
    compared,
    fewer_steps,
    other_constants,
    subject_of,
)
from autograder.mends.code import called_name, string_value
from autograder.reviews.edits import cleaned_text_used, cleaning_kept, split_with

DELETE = 're.sub(r"[!-/:-@[-`{-~]", "", %s)'


def _nothing_for_a_mark(code: TaskCode) -> Iterator[Change]:
    for call in calls(code, "maketrans"):
        if len(call.args) == 2:
            marks = code.source(call.args[0])
            yield [code.replace(call, f"str.maketrans('', '', {marks})")]
    yield from ([code.replace(node, "''")] for node in atoms(code) if string_value(node) == " ")


def _cleaning_left_to_the_split(code: TaskCode) -> Iterator[Change]:
    """A way of cleaning that is nearly right gives way to deleting the punctuation."""
    for call in calls(code, "strip", "sub", "findall"):
        if subject := subject_of(call):
            cleaned = DELETE % code.source(subject)
            if called_name(call) == "findall":
                cleaned += ".split()"
            yield [code.replace(call, cleaned), *code.needing("re")]
    for call in calls(code, "isalpha", "isalnum"):
        if subject := subject_of(call):
            text = code.source(subject)
            yield [code.replace(call, f"({DELETE % text} == {text})"), *code.needing("re")]


def _whole_words(code: TaskCode) -> Iterator[Change]:
    for call in calls(code, "count", "findall", "startswith"):
        if (subject := subject_of(call)) and call.args:
            text, word = code.source(subject), code.source(call.args[0])
            yield [
                code.replace(
                    call,
                    {
                        "count": f"{text}.split().count({word})",
                        "findall": f"[w for w in {text}.split() if w == {word}]",
                        "startswith": f"({text} == {word})",
                    }[called_name(call)],
                )
            ]
    for test in code.find(ast.Compare):
        if isinstance(test.ops[0], ast.In):
            yield [compared(code, test, 0, "==")]


def _one_more_each_time(code: TaskCode) -> Iterator[Change]:
    for statement in code.find(ast.Assign):
        target = statement.targets[0]
        if isinstance(target, ast.Subscript):
            table, word = code.source(target.value), code.source(target.slice)
            yield [code.replace(statement.value, f"{table}.get({word}, 0) + 1")]
        elif ast.unparse(statement.value) in ("1", "+1", "True"):
            yield [code.replace(statement.value, f"{code.source(target)} + 1")]


def _counts_for_presence(code: TaskCode) -> Iterator[Change]:
    for call in calls(code, "set", "bool", "min"):
        if call.args:
            yield [code.replace(call, code.source(call.args[0]))]
    for test in code.find(ast.Compare):
        if isinstance(test.ops[0], ast.In):
            word, words = code.source(test.left), code.source(test.comparators[0])
            count = (
                f"({words}.get({word}, 0) if isinstance({words}, dict) else {words}.count({word}))"
            )
            yield [code.replace(test, count)]


CHANGES: dict[str, list[KindOfChange]] = {
    "keeps-punctuation": [cleaned_text_used, cleaning_kept, partial(split_with, DELETE)],
    "punctuation-to-space": [_nothing_for_a_mark, _cleaning_left_to_the_split],
    "strips-ends-only": [_cleaning_left_to_the_split],
    "keeps-only-letters": [_cleaning_left_to_the_split],
    "counts-substrings": [_whole_words],
    "presence-not-count": [_one_more_each_time, _counts_for_presence, fewer_steps],
    "count-starts-at-zero": [_one_more_each_time, other_constants],
}
