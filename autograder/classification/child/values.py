"""Takes a program's values apart into numbers, short words and columns, within fixed bounds.

Each is kept under its place, such as "main#0 totals 'hits'", which is the same in every run.
"""

from __future__ import annotations

import math
import sys
from enum import Enum
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DEEPEST = 3
LONGEST_WORD = 40
# A container with more parts than this is looked at only as a column.
MOST_PARTS = 24
# How many parts of one variable are looked at.
MOST_LOOKS = 300
# For the whole run. With MOST_ROWS_KEPT, these keep the record within the size of a report.
MOST_WORDS, MOST_CHARACTERS = 2000, 700_000
# A column is a sequence of a few different values, as a list of labels is.
SHORTEST_COLUMN, LONGEST_COLUMN, MOST_KINDS = 4, 100_000, 6
MOST_COLUMNS, MOST_ROWS_READ = 200, 3_000_000
MOST_ROWS_KEPT = 800_000
# Stands for a value that is no number and no short word.
OTHER = object()


def simple(value: Any) -> Any:
    """The value as a number, a short word, a truth value or None; failing that, OTHER."""
    if isinstance(value, Enum):
        return value.name
    if _is_from(value, "numpy") and getattr(value, "shape", None) == ():
        value = value.item()
    if isinstance(value, str):
        return str(value) if len(value) <= LONGEST_WORD else OTHER
    if isinstance(value, int | float):
        return value if abs(value) < 1e9 and math.isfinite(value) else OTHER
    return None if value is None else OTHER


def parts_of(value: Any) -> dict[Any, Any]:
    """What a small container or one of the student's objects holds, by index, key or name."""
    if _is_from(value, "pandas") and hasattr(value, "items"):
        return dict(value.items()) if value.shape[-1] <= MOST_PARTS else {}
    if _is_from(value, "numpy") and 0 < getattr(value, "size", 0) <= MOST_PARTS:
        value = value.tolist()
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    if isinstance(value, list | tuple):
        return dict(enumerate(value)) if len(value) <= MOST_PARTS else {}
    if not isinstance(value, dict):
        value = getattr(value, "__dict__", {}) if _is_students(value) else {}
    return dict(value) if len(value) <= MOST_PARTS else {}


def rows_of(value: Any) -> list[Any]:
    """What a sequence holds, in order. Anything that reading would use up gives none."""
    if isinstance(value, dict):
        return list(islice(value.values(), LONGEST_COLUMN + 1))
    if isinstance(value, list | tuple):
        return list(value[: LONGEST_COLUMN + 1])
    if _is_from(value, "numpy", "pandas") and getattr(value, "ndim", 0) == 1:
        return list(value.tolist()) if len(value) <= LONGEST_COLUMN else []
    return []


def kinds_in(rows: list[Any], most: int = MOST_KINDS) -> list[Any]:
    """The few different values that the rows have. Empty if they are many, or not simple."""
    for sample in (rows[:50], rows):
        try:
            kinds = list(dict.fromkeys(sample))
        except TypeError:
            return []
        if len(kinds) > most or any(simple(kind) is OTHER for kind in kinds):
            return []
    return kinds


def _is_from(value: object, *packages: str) -> bool:
    return type(value).__module__.partition(".")[0] in packages


def _is_students(value: object) -> bool:
    package = type(value).__module__.partition(".")[0]
    is_library = package in sys.stdlib_module_names or package in ("sklearn", "scipy", "numpy")
    return package == "types" or not is_library


class Values:
    """All that has been noted of one run."""

    def __init__(self, labels: int = 0) -> None:
        # Each kind is kept as one digit.
        self.most_kinds = min(max(MOST_KINDS, labels), 10)
        self.numbers: dict[str, float] = {}
        self.words: dict[str, str] = {}
        # A column is often held in several places, so each place has an index into `columns`.
        self.column_at: dict[str, int] = {}
        self.columns: list[dict[str, Any]] = []
        self.rows_read = self.rows_kept = self.looks = self.characters = 0

    def note(self, place: str, value: object) -> None:
        """Notes one variable's value, and whatever is inside it."""
        self.looks = 0
        self._note(place, value, DEEPEST)

    def note_rows(self, place: str, rows: list[Any], depth: int = 1) -> None:
        """Notes the rows as a column or, if each has parts, as a column for each part."""
        if not SHORTEST_COLUMN <= len(rows) <= LONGEST_COLUMN or self.rows_read > MOST_ROWS_READ:
            return
        if kinds := kinds_in(rows, self.most_kinds):
            self.rows_read += len(rows)
            self._keep_column(place, rows, kinds)
        elif depth and (keys := list(parts_of(rows[0]))):
            self.rows_read += len(rows) * len(keys)
            parts = list(map(parts_of, rows))
            for key in keys:
                self.note_rows(f"{place} each {key!r}", [p.get(key, OTHER) for p in parts], 0)

    def _note(self, place: str, value: object, depth: int) -> None:
        self.looks += 1
        if self.looks > MOST_LOOKS:
            return
        plain = simple(value)
        if isinstance(plain, str) and len(self.words) < MOST_WORDS and self._has_room(place, plain):
            self.words[place] = plain
        elif isinstance(plain, int | float) and self._has_room(place, plain):
            self.numbers[place] = float(plain)
        elif plain is OTHER and depth:
            self.note_rows(place, rows_of(value))
            for key, part in parts_of(value).items():
                self._note(f"{place} {repr(key)[:LONGEST_WORD]}", part, depth - 1)

    def _keep_column(self, place: str, rows: list[Any], kinds: list[Any]) -> None:
        digits = {kind: str(at) for at, kind in enumerate(kinds)}
        column = {"kinds": list(map(simple, kinds)), "rows": "".join(map(digits.__getitem__, rows))}
        if column not in self.columns:
            if len(self.columns) >= MOST_COLUMNS or self.rows_kept + len(rows) > MOST_ROWS_KEPT:
                return
            self.columns.append(column)
            self.rows_kept += len(rows)
        if self._has_room(place, len(self.columns)):
            self.column_at[place] = self.columns.index(column)

    def _has_room(self, place: str, value: object) -> bool:
        self.characters += len(ascii((place, value)))
        return self.characters <= MOST_CHARACTERS
