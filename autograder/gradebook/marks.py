"""What one student's rows of manual.csv say, and which of them can be used."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from autograder.gradebook.manual_file import Row, Typed
from autograder.rubric.source import suggest
from autograder.sheets import fold, heading, parse_number
from autograder.text import one_line, points

DAYS_LATE, ADJUSTMENT, EXCUSED, FIX = "days-late", "adjustment", "excused", "adopted-fix"
DEALT_WITH = "dealt-with"
DECISIONS = (DAYS_LATE, ADJUSTMENT, EXCUSED, FIX, DEALT_WITH)
WORDS_FOR_YES = ("", "1", "x", "ex", "y", "yes", "true", "excused")
MAX_COMMENT = 30_000  # a spreadsheet's cell holds little more


@dataclass(frozen=True)
class Items:
    """What a row may be for."""

    # By the rubric item's id.
    worths: Mapping[str, float]
    manual: frozenset[str]
    # Without a write-up, the manual items can only be about the code.
    has_write_up: bool

    def find(self, name: str) -> str | None:
        """The rubric item or decision with this name. The rubric's own come first."""
        if name in self.worths:
            return name
        known = [item for item in self.worths if fold(item) == fold(name)]
        known += [item for item in DECISIONS if heading(item) == heading(name)]
        return next(iter(known), None)

    def is_decision(self, item: str) -> bool:
        """Whether it is about the whole submission."""
        return item not in self.worths

    def refusal(self, item: str, typed: Typed) -> str:
        """Why this cannot be saved, as a sentence. Empty if it can."""
        if self.find(item) != item:
            return f'There is no item "{one_line(item)}".'
        if problem := self.problem_with(item, typed):
            return f"{problem}."
        if len(typed.comment) > MAX_COMMENT:
            return f"A comment can have at most {MAX_COMMENT:,} characters."
        return ""

    def problem_with(self, item: str, typed: Typed) -> str:
        """Why this cannot be used for the item, or nothing if it can."""
        if not any(typed):
            return ""
        if wanted := self.wanted(item, typed.points):
            return f'"{one_line(typed.points, 40)}" is not {wanted}'
        if self.is_decision(item) and not typed.comment:
            what = "the flags that it settles" if item == DEALT_WITH else "its reason"
            return f"{item} needs {what} as the comment"
        if item not in self.manual and not typed.comment:
            return f"an override of {item} needs its reason as the comment"
        return ""

    def wanted(self, item: str, text: str) -> str:
        number, most = parse_number(text), self.worths.get(item, sum(self.worths.values()))
        if not self.is_decision(item):
            fits = not text or (number is not None and 0 <= number <= most)
            return "" if fits else f"a number from 0 to {points(most)}"
        if item in (EXCUSED, DEALT_WITH):
            return "" if fold(text) in WORDS_FOR_YES else f"empty or yes, as it must be for {item}"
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

    def number(self, item: str) -> float | None:
        """The points typed for the item, if any."""
        number = parse_number(self.typed.get(item, Typed()).points)
        return None if number is None else round(number, 2)


def read_marks(rows: Sequence[Row], items: Items) -> Marks:
    """Sorts the filled rows into those that count and those that a person must mend."""
    marks = Marks()
    filled = [(row, items.find(row["item"])) for row in rows if any(row.typed)]
    versions = defaultdict(set)
    for row, item in filled:
        if not row.fault:
            versions[item].add(row.typed.tidy())
    for row, item in filled:
        if row.fault:
            problem = row.fault
        elif item is None:
            name = one_line(row["item"], 60)
            problem = f'there is no item "{name}". {suggest(name, [*items.worths, *DECISIONS])}'
        elif len(versions[item]) > 1:
            problem = f"{item} is filled in twice, differently. Neither row was used."
        elif problem := items.problem_with(item, row.typed):
            problem += ", and was not used."
        else:
            marks.typed[item], marks.out_of[item] = row.typed, parse_number(row["out_of"])
            continue
        marks.flags.append(f"manual.csv, line {row.line.number}: {problem}")
    return marks
