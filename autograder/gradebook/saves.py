"""Remembers the marks that the grader saved, in case a spreadsheet writes over them.

Each save puts a new stamp on the student's rows. Rows that come back with an earlier stamp, or
none, were opened before the later saves. A hand edit of a fresh copy keeps the stamp, and stands.
"""

import re
import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.gradebook.identity import Student, short_hash
from autograder.gradebook.manual_file import REVISIONS, STAMP, ManualFile, Row, Typed
from autograder.gradebook.marks import Items, distinct_marks
from autograder.gradebook.revisions import Revision, as_cell, revisions_of
from autograder.sheets import parse_number

NUMBERED_STAMP = re.compile(r"s-(\d{1,9})-\w+")


class RowContent(NamedTuple):
    """All that a row says about one student's item."""

    typed: Typed
    out_of: float | None
    revisions: list[Revision]


def content_of_row(row: Row) -> RowContent:
    """Returns the row's mark, its `out_of` and its revisions."""
    return RowContent(row.typed.tidy(), parse_number(row["out_of"]), revisions_of(row))


@dataclass(frozen=True)
class Save:
    """One change that the grader made to a student's rows."""

    stamp: str
    item: str
    # A digest of what the item's rows held before.
    replaced: str


@dataclass
class Saves:
    """The saves for one student, oldest first."""

    made: list[Save] = field(default_factory=list)
    # By item, the rows that the last save left. Earlier releases kept only `latest`.
    rows: dict[str, list[RowContent]] = field(default_factory=dict)
    latest: dict[str, Typed] = field(default_factory=dict)

    def save(
        self, file: ManualFile, student: Student, items: Items, item: str, rows: list[RowContent]
    ) -> None:
        """Replaces an item's rows in the file with `rows`, and remembers the save."""
        before = distinct_marks(rows_for(file, student, items, item))
        number = 1 + max(len(self.made), count_saves(file.rows[student.key]))
        self.made.append(Save(f"s-{number}-{secrets.token_hex(4)}", item, _digest_of(before)))
        self.rows[item], self.latest[item] = rows, rows[0].typed
        _write_rows(file, student, items, item, rows)
        self._stamp(file, student)

    def revisions(self, item: str) -> list[Revision]:
        """Returns the revisions that an item's last save left, even if its rows are deleted."""
        return [revision for row in self.rows.get(item, []) for revision in row.revisions]

    def restore(self, file: ManualFile, student: Student, items: Items) -> list[str]:
        """Puts back the saves that the file has lost, and returns their items."""
        lost, restored = self._lost_saves(file.rows[student.key]), []
        for item, replaced in lost.items():
            saved = self.rows.get(item) or [
                RowContent(self.latest[item], items.worths.get(item), [])
            ]
            in_file = rows_for(file, student, items, item)
            typed = distinct_marks(in_file)
            if not typed or _digest_of(typed) == replaced:
                _write_rows(file, student, items, item, saved)
            elif missing := [row for row in saved if any(row.typed) and row.typed not in typed]:
                # Both changed it. With two rows the student is held back until a person chooses.
                _write_rows(file, student, items, item, [*map(content_of_row, in_file), *missing])
            if typed != distinct_marks(rows_for(file, student, items, item)):
                restored.append(item)
        if lost:
            self._stamp(file, student)
        return restored

    def _lost_saves(self, rows: list[Row]) -> dict[str, str]:
        """Returns the items that were saved after the rows' newest stamp.

        Each item comes with the digest of what its rows held before the first of those saves.
        """
        stamps = {row[STAMP] for row in rows}
        lost = {}
        for save in reversed(self.made):
            if save.stamp in stamps:
                break
            lost[save.item] = save.replaced
        return lost

    def _stamp(self, file: ManualFile, student: Student) -> None:
        """Puts the latest save's stamp on each of the student's rows that has no fault."""
        for row in file.rows[student.key]:
            if not row.fault:
                file.change(row, {STAMP: self.made[-1].stamp})


def count_saves(rows: list[Row]) -> int:
    """Returns how many saves a student's rows have been through, going by their stamps."""
    stamps = (NUMBERED_STAMP.fullmatch(row[STAMP]) for row in rows)
    return max((int(stamp[1]) for stamp in stamps if stamp), default=0)


def rows_for(file: ManualFile, student: Student, items: Items, item: str) -> list[Row]:
    """Returns the rows for this item that are surely this student's."""
    return [row for row in file.rows[student.key] if not row.fault and items.name_of(row) == item]


def _digest_of(typed: list[Typed]) -> str:
    """Returns a digest of the marks, whatever their order."""
    return short_hash(repr(sorted(map(tuple, typed))))


def _write_rows(
    file: ManualFile, student: Student, items: Items, item: str, contents: list[RowContent]
) -> None:
    """Writes the contents into the item's rows, adding rows or emptying them as needed."""
    rows = rows_for(file, student, items, item)
    rows += [file.add(student, item, Typed(), None) for _ in contents[len(rows) :]]
    empty = RowContent(Typed(), items.worths.get(item), [])
    for at, row in enumerate(rows):
        content = contents[at] if at < len(contents) else empty
        file.fill(row, content.typed)
        file.change(row, {"out_of": content.out_of, REVISIONS: as_cell(content.revisions)})
