"""The record of a run, which child/record.py makes. Nothing in it is trusted or judged yet."""

import re
from dataclasses import dataclass, field
from typing import Any

from autograder.classification.child.record import record
from autograder.grading.submission import Submission
from autograder.runner.records import Run, value_of


@dataclass(frozen=True)
class Column:
    """A sequence of a few different values, such as a list of labels."""

    kinds: list[Any]
    # For each item, a digit: its place among `kinds`.
    rows: str


@dataclass(frozen=True)
class Argument:
    """What a function was given: a number or a short word, or a sequence of these few."""

    value: Any = None
    kinds: list[Any] = field(default_factory=list)
    # Only a list has one.
    length: int | None = None


@dataclass(frozen=True)
class RecordedCall:
    file: str
    function: str
    took: list[Argument]
    # Where it was called. The file is empty if a library called it.
    from_file: str = ""
    from_line: int = 0


@dataclass(frozen=True)
class Record:
    """A value is kept under its place: the call, the variable, and any keys that lead to it."""

    # The given files that the program opened, in order: which argument each is in, and its name.
    opened: list[tuple[int, str]] = field(default_factory=list)
    # The first few calls of each of its functions.
    calls: list[RecordedCall] = field(default_factory=list)
    # In the order in which they were seen.
    numbers: dict[str, float] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)
    # Each place's index into `columns`. What a function returned, call by call, is a column too.
    column_at: dict[str, int] = field(default_factory=dict)
    columns: list[Column] = field(default_factory=list)

    @property
    def columns_by_place(self) -> dict[str, Column]:
        """The column that each place held."""
        known = dict(enumerate(self.columns))
        return {place: known[at] for place, at in self.column_at.items() if at in known}

    def times_called(self, function: str) -> int:
        """How often a function returned, if that was often, and with a few different values."""
        results = re.compile(rf"\S+:{re.escape(function)} return( each .*)?")
        columns = self.columns_by_place.items()
        return max((len(each.rows) for at, each in columns if results.fullmatch(at)), default=0)


def recording(submission: Submission, **options: Any) -> Submission:
    """The submission, with a record kept of each run. child/record.py has the options."""
    return submission.driven_by(record, **options)


def record_of(run: Run) -> Record:
    """The record of a run. It is empty if none was kept."""
    return value_of(run, Record) or Record()
