"""manual.csv as a file. A row that is not being changed stays exactly as it was saved."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from autograder import sheets
from autograder.errors import GraderError
from autograder.gradebook.identity import Owners, Student, short_hash
from autograder.sheets import BOM, Cell, Layout, Line, heading, parse_number
from autograder.storage import replacing, write_atomically
from autograder.text import one_line, points

VERSION = 1
HEADER = ["student", "item", "points", "comment", "out_of", "id", "version"]
# The column that the first save from the marking page adds. See saves.py.
STAMP = "saved"
COLUMNS = {name: [name] for name in (*HEADER, STAMP)}
COLUMNS["comment"] += ["comments", "reason"]


class Typed(NamedTuple):
    """The two cells that a person fills in."""

    points: str = ""
    comment: str = ""

    def tidy(self) -> "Typed":
        """As it would be read back, and spelt the same for 10.5 and 10,50."""
        number = parse_number(self.points.strip())
        score = self.points.strip() if number is None else points(number + 0)
        return Typed(score, sheets.as_typed(sheets.inert(self.comment.strip())))


@dataclass
class Row:
    line: Line
    layout: Layout
    # Why the row cannot be trusted, whatever it says.
    fault: str = ""

    def __getitem__(self, column: str) -> str:
        return self.layout.cell(self.line.cells, column)

    @property
    def typed(self) -> Typed:
        return Typed(self["points"], self["comment"])

    @property
    def is_shifted(self) -> bool:
        """Whether a comma in one cell has pushed the others along."""
        return (
            any(map(str.strip, self.line.cells[len(self.layout.header) :]))
            or (bool(self["out_of"]) and parse_number(self["out_of"]) is None)
            or self[STAMP].isdecimal()
        )


class ChangedMeanwhile(Exception):
    """Another program saved the file after we read it."""


class ManualFile:
    """The rows, by student. Changing one student's takes no longer in a larger class."""

    def __init__(self, path: Path, students: Sequence[Student] = ()) -> None:
        self.path = path
        self.saved = self.on_disk()
        # An empty file is refused like any other without a header: a save may be under way.
        is_new = not self.saved and not path.exists()
        self.text = sheets.as_text([HEADER]) if is_new else sheets.text_of(path, self.saved)
        self.lines = sheets.split_lines(path, self.text, COLUMNS, required=HEADER[:4])
        self.all = [Row(line, line.layout) for line in self.lines if line.is_data and line.layout]
        self.rows: dict[str, list[Row]] = defaultdict(list)
        self.notices = list(filter(None, [sheets.warning(path, self.saved, self.text)]))
        self.changed = not self.saved
        self.find_owners(Owners(students))

    def on_disk(self) -> bytes:
        """The file's bytes now."""
        return sheets.read_saved(self.path) if self.path.exists() else b""

    def find_owners(self, owners: Owners) -> None:
        spelt = defaultdict(set)
        for row in self.all:
            if not row["id"]:
                spelt[heading(row["item"])].add(row["student"])
        for row in self.all:
            place = f"{self.path.name}, line {row.line.number}"
            name, shifted = row["student"], row.is_shifted
            id_ = "" if shifted else row["id"]
            found, row.fault = owners.find(name, id_, spelt[heading(row["item"])])
            if shifted:
                row.fault = (
                    "the row has too many cells. Put quotes around a value that holds a comma."
                )
            elif (parse_number(row["version"]) or 1) > VERSION:
                raise GraderError(
                    f"{place}: this grader reads version {VERSION}, not {row['version']}."
                )
            for student in found:
                self.rows[student.key].append(row)
            if any(row.typed) and not any(student.present for student in found):
                self.notices.append(
                    f'{place}: no submission is from "{one_line(name)}". '
                    "The row is kept, but not used."
                )

    def add(self, student: Student, item: str, typed: Typed, out_of: Cell) -> Row:
        """Adds a row at the end."""
        cells = {"student": student.label, "item": item, "out_of": out_of, "id": student.row_id}
        row = self.append(cells | {"version": VERSION})
        self.fill(row, typed)
        self.rows[student.key].append(row)
        return row

    def append(self, cells: dict[str, Cell]) -> Row:
        """Adds a row at the end, without asking whose it is."""
        last = self.lines[-1]
        assert last.layout
        if not last.text.endswith(("\n", "\r")):
            last.text += "\r\n"
        row = Row(Line(last.number + 1, "\r\n", [], last.layout), last.layout)
        self.lines.append(row.line)
        self.all.append(row)
        self.change(row, cells)
        return row

    def fill(self, row: Row, typed: Typed) -> None:
        """Sets the points and the comment."""
        number = parse_number(typed.points)
        score = typed.points if number is None else number
        self.change(row, {"points": score, "comment": typed.comment})

    def change(self, row: Row, cells: dict[str, Cell]) -> None:
        """Sets these cells, where the file has their columns."""
        layout, line = row.layout, row.line
        if STAMP in cells and STAMP not in layout.positions:
            self.add_column(layout, STAMP)
        line.cells += [""] * (len(layout.header) - len(line.cells))
        for column, value in cells.items():
            if column in layout.positions:
                line.cells[layout.positions[column]] = sheets.inert(value)
        self.rewrite(line, layout)

    def add_column(self, layout: Layout, name: str) -> None:
        layout.positions[name] = len(layout.header)
        layout.header.append(name)
        for line in self.lines:
            if line.layout is layout and line.is_header:
                self.rewrite(line, layout)
            elif line.layout is layout and len(line.cells) >= len(layout.header):
                line.cells.insert(layout.positions[name], "")  # a cell too many stays one
                self.rewrite(line, layout)

    def rewrite(self, line: Line, layout: Layout) -> None:
        before, line.text = line.text, sheets.joined([line.cells], layout.separator)
        self.changed = True
        if longer := line_count(line.text) - line_count(before):
            start = line.number
            for other in self.lines:
                if other.number >= start:
                    other.number += longer

    def write(self) -> None:
        """Saves the changes, if there are any. The caller holds the folder's lock."""
        if not self.changed:
            return
        text = "".join([line.text for line in self.lines])
        plain = self.saved == self.text.encode()
        if self.saved and not plain and self.saved != (BOM + self.text).encode():
            copy = self.path.with_suffix(f".before-{short_hash(self.saved.hex())[:8]}.csv")
            write_atomically(copy, self.saved, durable=True)
            self.notices.append(
                f"{self.path.name} is now saved as UTF-8. Check its accents and quotation marks; "
                f"{copy.name} is the file as you saved it."
            )
        content = (text if plain else BOM + text).encode()
        with replacing(self.path.resolve(), durable=True) as file:
            file.write(content)
            # A spreadsheet takes no lock, so look again as late as we can.
            file.flush()
            os.fsync(file.fileno())
            if self.on_disk() != self.saved:
                raise ChangedMeanwhile
        self.saved, self.text, self.changed = content, text, False


def line_count(text: str) -> int:
    return len(re.findall(r"\r\n|\r|\n", text.rstrip("\r\n")))
