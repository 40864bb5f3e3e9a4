"""Follows the bad value behind a crash back to where it came from."""

import ast

from autograder.classification.locate.places import Files
from autograder.classification.record import Record
from autograder.classification.words import WORDS
from autograder.grading.one_fault import WrongValue
from autograder.mends.code import called_name
from autograder.runner.records import Crash
from autograder.text import one_line


def behind_crash(files: Files, crash: Crash, record: Record) -> WrongValue | None:
    """The first value that went wrong on the way to this crash, if it is of a kind that we know."""
    return _nothing_returned(files, crash) or _lists_differ(files, crash, record)


def _nothing_returned(files: Files, crash: Crash) -> WrongValue | None:
    """The one function whose result is used on the way, and which has no result to give."""
    under_way = {frame.function for frame in crash.frames}
    used = {
        called_name(call)
        for name, code in files.codes.items()
        for call in code.find(ast.Call)
        if not isinstance(code.parents[call], ast.Expr)
        if (files.function_at(name, call.lineno) or "<module>") in under_way
    }
    silent = [
        name
        for name in sorted(used - under_way)
        for code, function in files.definitions(name)
        if not any(result.value for result in code.find(ast.Return, function))
        if not code.find(ast.Yield, function)
    ]
    if "NoneType" not in crash.message or len(silent) != 1:
        return None
    words = WORDS["returns-nothing"].worded({"function": one_line(silent[0], 60)})
    return WrongValue(files.function_place(silent[0]), words.message)


def _lists_differ(files: Files, crash: Crash, record: Record) -> WrongValue | None:
    """The call that gave two lists of labels which cannot be compared, pair by pair."""
    for caller, callee in zip(crash.frames, crash.frames[1:], strict=False):
        calls = [call for call in record.calls if call.function == callee.function]
        lists = [each for call in calls[-1:] for each in call.took if each.length is not None]
        if len(lists) != 2 or not files.has_line(caller.file, caller.line):
            continue
        terms = {"function": one_line(callee.function, 60), "lengths": [e.length for e in lists]}
        if lists[0].length != lists[1].length and all(e.kinds or not e.length for e in lists):
            words = WORDS["lists-of-two-lengths"].worded(terms)
            return WrongValue(files.line_place(caller.file, caller.line), words.message)
        if all(each.kinds for each in lists) and not any(
            k in lists[1].kinds for k in lists[0].kinds
        ):
            spelt = [", ".join(one_line(repr(kind), 40) for kind in e.kinds) for e in lists]
            return WrongValue(
                None, WORDS["spelt-otherwise"].worded(terms | {"spelt": spelt}).message
            )
    return None
