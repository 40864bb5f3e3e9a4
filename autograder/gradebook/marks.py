"""Reads one student's rows of manual.csv, and decides which of them can be used."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from autograder.gradebook.manual_file import Row, Typed
from autograder.rubric.source import suggest
from autograder.sheets import fold, heading, parse_number
from autograder.text import one_line, points

DAYS_LATE, ADJUSTMENT, EXCUSED, FIX = "days-late", "adjustment", "excused", "adopted-fix"
DEALT_WITH, ZERO, SLIP_REFUND = "dealt-with", "zero", "slip-refund"
DECISIONS = (DAYS_LATE, ADJUSTMENT, EXCUSED, FIX, DEALT_WITH, ZERO, SLIP_REFUND)
WITHOUT_POINTS = (EXCUSED, DEALT_WITH, ZERO)
# What a spreadsheet leaves of a comment that it took for a formula, such as "- too short".
SPREADSHEET_ERROR = re.compile(r"#[A-ZÄ¿¡/0_]+[?!]|#N/A|Err:\d{3}")
WORDS_FOR_YES = ("", "1", "x", "ex", "y", "yes", "true", "excused")
MAX_COMMENT = 30_000  # a spreadsheet's cell holds little more


@dataclass(frozen=True)
class Items:
    """The rubric items and staff decisions that a row of manual.csv may be for."""

    # By the rubric item's id.
    worths: Mapping[str, float]
    manual: frozenset[str]
    # Without a write-up, the manual items can only be about the code.
    has_write_up: bool
    has_limits: bool = True

    def find(self, name: str) -> str | None:
        """Returns the rubric item or decision with this name. The rubric's items come first."""
        if name in self.worths:
            return name
        known = [item for item in self.worths if fold(item) == fold(name)]
        known += [item for item in DECISIONS if heading(item) == heading(name)]
        return next(iter(known), None)

    def name_of(self, row: Row) -> str:
        """Returns the item or decision that a row is for or, if there is none, the cell's text."""
        return self.find(row["item"]) or row["item"]

    def is_decision(self, item: str) -> bool:
        """Whether the name is of a decision about the whole submission, and not a rubric item."""
        return item not in self.worths

    def without_limits(self) -> "Items":
        """Returns a copy that allows a mark above what its item is worth now."""
        return replace(self, has_limits=False)

    def refusal(self, item: str, typed: Typed) -> str:
        """Returns a sentence on why the mark cannot be saved, or "" if it can be."""
        if self.find(item) != item:
            return f'There is no item "{one_line(item)}".'
        if problem := self.problem_with(item, typed):
            return f"{problem}."
        if len(typed.comment) > MAX_COMMENT:
            return f"A comment can have at most {MAX_COMMENT:,} characters."
        return ""

    def problem_with(self, item: str, typed: Typed) -> str:
        """Returns why the mark cannot be used for the item, or "" if it can be."""
        if not any(typed):
            return ""
        if expected := self._points_expected(item, typed.points):
            return f'"{one_line(typed.points, 40)}" is not {expected}'
        if self.is_decision(item) and not typed.comment:
            what = "the flags that it settles" if item == DEALT_WITH else "its reason"
            return f"{item} needs {what} as the comment"
        if item not in self.manual and not typed.comment:
            return f"an override of {item} needs its reason as the comment"
        return ""

    def _points_expected(self, item: str, text: str) -> str:
        """Returns what the item's points must be, in words, or "" if `text` will do."""
        number, most = parse_number(text), self.worths.get(item, sum(self.worths.values()))
        if not self.is_decision(item):
            limit = most if self.has_limits else math.inf
            fits = not text or (number is not None and 0 <= number <= limit)
            return "" if fits else f"a number from 0 to {points(most)}"
        if item in WITHOUT_POINTS:
            fits = fold(text) in WORDS_FOR_YES or (item == ZERO and number == 0)
            return "" if fits else f"empty or yes, as it must be for {item}"
        if item == SLIP_REFUND:
            fits = number is not None and 0 <= number <= most
            return "" if fits else "a number of points to give back, from 0 up"
        if item == DAYS_LATE:
            fits = number is not None and 0 <= number <= 9999 and number.is_integer()
            return "" if fits else "a whole number of days, from 0 up"
        fits = number is not None and abs(number) <= most
        return "" if fits else f"a number of points for {item}, up to {points(most)}"


@dataclass
class Marks:
    """A student's usable rows, by item, and flags about the others."""

    typed: dict[str, Typed] = field(default_factory=dict)
    # What the row says that its item is worth.
    out_of: dict[str, float | None] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)
    # The rows of each item that is filled in more than once, differently. None of them counts.
    clashes: dict[str, list[Row]] = field(default_factory=dict)

    def with_effect(self, items: Items) -> list[str]:
        """Returns the decisions, and the items that have points and not just a comment."""
        return [i for i in self.typed if self.number(i) is not None or items.is_decision(i)]

    def number(self, item: str) -> float | None:
        """Returns the points that were typed for the item, if any."""
        number = parse_number(self.typed.get(item, Typed()).points)
        return None if number is None else round(number, 2)


def read_marks(rows: Sequence[Row], items: Items) -> Marks:
    """Sorts the filled rows into those that count and those that a person must mend."""
    marks = Marks()
    by_item = defaultdict(list)
    for row in rows:
        item = items.find(row["item"])
        if not any(row.typed):
            continue
        if row.fault:
            marks.flags.append(_flag_for(row, row.fault))
        elif item is None:
            name = one_line(row["item"], 60)
            like = suggest(name, [*items.worths, *DECISIONS])
            marks.flags.append(_flag_for(row, f'there is no item "{name}". {like}'))
        else:
            by_item[item].append(row)
    for item, own in by_item.items():
        typed, *others = standing_marks(item, own)
        if others or _have_other_worths(own):
            marks.clashes[item] = own
        elif problem := items.problem_with(item, typed):
            marks.flags.append(_flag_for(own[0], f"{problem}, and was not used."))
        else:
            marks.typed[item], marks.out_of[item] = typed, parse_number(own[-1]["out_of"])
            if SPREADSHEET_ERROR.fullmatch(typed.comment):
                problem = (
                    f"a spreadsheet has turned the comment into {typed.comment}, so the student "
                    "is not shown it. The row still counts. Type it again, with a ' in front."
                )
                marks.flags.append(_flag_for(own[0], problem))
    return marks


def _flag_for(row: Row, problem: str) -> str:
    """Returns a flag that gives the row's line and its problem."""
    return f"manual.csv, line {row.line.number}: {problem}"


def distinct_marks(rows: Sequence[Row]) -> list[Typed]:
    """Returns the marks in the filled rows, without repeats."""
    return list(dict.fromkeys(row.typed.tidy() for row in rows if any(row.typed)))


def standing_marks(item: str, rows: Sequence[Row]) -> list[Typed]:
    """Returns what an item's rows come to: no mark, one mark, or several that clash."""
    marks = distinct_marks(rows)
    return marks if _have_other_worths(rows) else combine_agreeing(item, marks)


def _have_other_worths(rows: Sequence[Row]) -> bool:
    """Whether the rows' points are out of different worths, so that even equal ones disagree."""
    return len({parse_number(row["out_of"]) for row in rows if row.typed.points} - {None}) > 1


def combine_agreeing(item: str, marks: list[Typed]) -> list[Typed]:
    """Returns a single mark with all the comments, if these marks give equal points.

    Marks that clash are returned as they are.
    """
    given = {mark.points for mark in marks} - {""}
    if item in WITHOUT_POINTS:
        given = {text for text in given if fold(text) not in WORDS_FOR_YES}
    # Two fixes are two programs, whatever each takes off.
    if len(marks) < 2 or len(given) > 1 or item == FIX:
        return marks
    comments = sorted({mark.comment for mark in marks} - {""})
    return [Typed("".join(given), "\n".join(comments))]


def in_words(typed: Typed) -> str:
    """Returns a mark's points and comment as text for a message."""
    comment = f'"{one_line(typed.comment, 80)}"' if typed.comment else ""
    return ", ".join(filter(None, [one_line(typed.points, 20), comment]))
