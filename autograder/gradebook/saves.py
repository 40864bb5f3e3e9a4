"""Marks saved from the page, remembered in case a spreadsheet saves an older copy over them.

Each save puts a new stamp on the student's rows. Rows that come back with an earlier stamp, or
none, were opened before the later saves. A hand edit of a fresh copy keeps the stamp, and stands.
"""

import secrets
from dataclasses import dataclass, field

from autograder.gradebook.identity import Student, short_hash
from autograder.gradebook.manual_file import STAMP, ManualFile, Row, Typed
from autograder.gradebook.marks import Items


@dataclass(frozen=True)
class Save:
    stamp: str
    item: str
    # A digest of what the item's rows held before.
    replaced: str


@dataclass
class Saves:
    """One student's, oldest first."""

    made: list[Save] = field(default_factory=list)
    latest: dict[str, Typed] = field(default_factory=dict)

    def save(self, file: ManualFile, student: Student, items: Items, item: str, new: Typed) -> None:
        """Makes the item's rows say this."""
        before = filled(rows_for(file, student, items, item))
        self.made.append(Save(f"s-{secrets.token_hex(4)}", item, digest_of(before)))
        self.latest[item] = new
        put(file, student, items, item, new)
        self.stamp(file, student)

    def restore(self, file: ManualFile, student: Student, items: Items) -> list[str]:
        """Puts back the saves that the file has lost, and gives their items."""
        stamps = {row[STAMP] for row in file.rows[student.key]}
        lost = {}
        for save in reversed(self.made):
            if save.stamp in stamps:
                break
            lost[save.item] = save.replaced
        restored = []
        for item, replaced in lost.items():
            ours, theirs = self.latest[item], filled(rows_for(file, student, items, item))
            if not theirs or digest_of(theirs) == replaced:
                put(file, student, items, item, ours)
            elif any(ours) and ours not in theirs:
                # Both changed it. With two rows the student is flagged until a person chooses.
                file.add(student, item, ours, items.worths.get(item))
            if theirs != filled(rows_for(file, student, items, item)):
                restored.append(item)
        if lost:
            self.stamp(file, student)
        return restored

    def stamp(self, file: ManualFile, student: Student) -> None:
        for row in file.rows[student.key]:
            if not row.fault:
                file.change(row, {STAMP: self.made[-1].stamp})


def rows_for(file: ManualFile, student: Student, items: Items, item: str) -> list[Row]:
    """The rows that are surely this student's, for this item."""
    return [
        row
        for row in file.rows[student.key]
        if not row.fault and (items.find(row["item"]) or row["item"]) == item
    ]


def filled(rows: list[Row]) -> list[Typed]:
    """The different things that the rows say. More than one is a clash."""
    return list(dict.fromkeys(row.typed.tidy() for row in rows if any(row.typed)))


def digest_of(typed: list[Typed]) -> str:
    return short_hash(repr(sorted(map(tuple, typed))))


def put(file: ManualFile, student: Student, items: Items, item: str, new: Typed) -> None:
    worth = items.worths.get(item)
    first, *others = rows_for(file, student, items, item) or [file.add(student, item, new, worth)]
    file.fill(first, new)
    file.change(first, {"out_of": worth})
    for row in others:
        file.fill(row, Typed())
