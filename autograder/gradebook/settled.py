"""Settles the flags that a TA has dealt with. The `dealt-with` row quotes each such flag."""

from autograder.feedback.result import Result
from autograder.gradebook.basis import Bases
from autograder.gradebook.marks import DEALT_WITH, Items, Marks
from autograder.text import one_line

MAX_FLAG = 700


def settle_flags(result: Result, marks: Marks, items: Items, bases: Bases) -> None:
    """Moves the quoted flags to `settled_flags`, unless the work has changed since."""
    if DEALT_WITH not in marks.typed or not items.is_decision(DEALT_WITH):
        return
    if result.status == "error" or bases.basis_of(DEALT_WITH, marks).work not in (None, bases.work):
        return
    quoted = _without_spaces(marks.typed[DEALT_WITH].comment)
    result.settled_flags = [f for f in result.flags if _without_spaces(as_shown(f)) in quoted]
    result.flags = [flag for flag in result.flags if flag not in result.settled_flags]


def as_shown(flag: str) -> str:
    """Returns a flag as grades.csv and the marking page show it."""
    return one_line(flag, MAX_FLAG)


def _without_spaces(text: str) -> str:
    """Returns the text with no white space, since a spreadsheet may have added some."""
    return "".join(text.split())
