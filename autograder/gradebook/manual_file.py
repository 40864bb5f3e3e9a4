"""Reads and writes manual.csv. A row that is not being changed stays exactly as it was saved."""

import os
import re
import secrets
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
# The columns that the grader's first save adds. See saves.py and revisions.py.
STAMP, REVISIONS = "saved", "revisions"
# The heading of an empty column, which says whose file it is even when the file has no rows.
FOLDER_HEADING = re.compile(r"\s*folder ([0-9a-f]{8}) of (.*)", re.IGNORECASE | re.DOTALL)
COLUMNS = {name: [name] for name in (*HEADER, STAMP, REVISIONS)}
COLUMNS["comment"] += ["comments", "reason"]


class Typed(NamedTuple):
    """The two cells that a person fills in."""

    points: str = ""
    comment: str = ""

    def tidy(self) -> "Typed":
        """Returns the cells as they would be read back, spelt the same for 10.5 and 10,50."""
        number = parse_number(self.points.strip())
        # Adding 0 turns -0.0 into 0.0.
        score = self.points.strip() if number is None else points(number + 0)
        return Typed(score, sheets.as_typed(sheets.inert(self.comment.strip())))


@dataclass
class Row:
    """One row of manual.csv."""

    line: Line
    layout: Layout
    # Why the row cannot be trusted, whatever it says.
    fault: str = ""

    def __getitem__(self, column: str) -> str:
        return self.layout.cell(self.line.cells, column)

    @property
    def typed(self) -> Typed:
        """The row's points and comment."""
        return Typed(self["points"], self["comment"])

    @property
    def folder_id(self) -> str:
        """The id of the output folder whose header the row is under. It may be empty."""
        return _folder_id(self.layout)

    @property
    def has_notes(self) -> bool:
        """Whether a TA has written in a column of their own."""
        ours = self.layout.positions.values()
        return any(cell.strip() for at, cell in enumerate(self.line.cells) if at not in ours)

    @property
    def is_shifted(self) -> bool:
        """Whether a comma in one cell has pushed the others along."""
        return (
            any(map(str.strip, self.line.cells[len(self.layout.header) :]))
            or (bool(self["out_of"]) and parse_number(self["out_of"]) is None)
            or self[STAMP].isdecimal()
            or any(
                FOLDER_HEADING.match(name) and cell.strip().isdecimal()
                for name, cell in zip(self.layout.header, self.line.cells, strict=False)
            )
        )


class ChangedMeanwhile(Exception):
    """Another program saved the file after we read it."""


class ManualFile:
    """The rows of manual.csv, by student. A change takes no longer in a larger class."""

    def __init__(self, path: Path, students: Sequence[Student] = (), title: str = "") -> None:
        """If there is no file at `path` yet, its header will name the assignment by `title`."""
        self.path = path
        self.saved = self.on_disk()
        # An empty file is refused like any other without a header: a save may be under way.
        is_new = not self.saved and not path.exists()
        header = [*HEADER, _folder_heading(secrets.token_hex(4), title)]
        self.text = sheets.as_text([header]) if is_new else sheets.text_of(path, self.saved)
        self.lines = sheets.split_lines(path, self.text, COLUMNS, required=HEADER[:4])
        self.all = [Row(line, line.layout) for line in self.lines if line.is_data and line.layout]
        self.rows: dict[str, list[Row]] = defaultdict(list)
        self.notices = list(filter(None, [sheets.warning(path, self.saved, self.text)]))
        self.changed = not self.saved
        self._find_owners(Owners(students))

    @property
    def folder_id(self) -> str:
        """The id of the output folder that began the file. An earlier release's file has none."""
        return _folder_id(next(line.layout for line in self.lines if line.layout))

    def require_assignment(self, titles: Sequence[str]) -> None:
        """Refuses marks under a header that names an assignment with none of these titles."""
        for row in self.all:
            for named in filter(None, map(FOLDER_HEADING.match, row.layout.header)):
                if any(row.typed) and _plain_title(named[2]) not in map(_plain_title, titles):
                    raise GraderError(
                        f'{self.path} has marks for "{one_line(named[2])}", and this is '
                        f'"{one_line(titles[-1])}", so they were not used. If the two are one '
                        "assignment, put this title in the place of that one in the file's header."
                    )

    def name_assignment(self, title: str) -> None:
        """Makes the header name the assignment by this title."""
        for line in self.lines:
            for at, cell in enumerate(line.cells if line.is_header else []):
                named = FOLDER_HEADING.match(cell)
                if line.layout and named and _plain_title(named[2]) != _plain_title(title):
                    line.cells[at] = sheets.inert(_folder_heading(named[1], title))
                    self._rewrite(line, line.layout)

    def on_disk(self) -> bytes:
        """Returns the bytes that the file has now."""
        return sheets.read_saved(self.path) if self.path.exists() else b""

    def _find_owners(self, owners: Owners) -> None:
        """Sorts the rows by student, and notes the rows that are nobody's or cannot be trusted."""
        names_without_id = defaultdict(set)
        for row in self.all:
            if not row["id"]:
                names_without_id[heading(row["item"])].add(row["student"])
        for row in self.all:
            place = f"{self.path.name}, line {row.line.number}"
            name, shifted = row["student"], row.is_shifted
            id_ = "" if shifted else row["id"]
            found, row.fault = owners.find(name, id_, names_without_id[heading(row["item"])])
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
        """Adds a row for the student at the end of the file, and returns the row."""
        cells = {"student": student.label, "item": item, "out_of": out_of, "id": student.row_id}
        row = self.append(cells | {"version": VERSION})
        self.fill(row, typed)
        self.rows[student.key].append(row)
        return row

    def append(self, cells: dict[str, Cell]) -> Row:
        """Adds a row at the end of the file, without listing it under any student."""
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
        """Sets a row's points and comment."""
        number = parse_number(typed.points)
        score = typed.points if number is None else number
        self.change(row, {"points": score, "comment": typed.comment})

    def change(self, row: Row, cells: dict[str, Cell]) -> None:
        """Sets these cells of a row, where the file has their columns."""
        layout, line = row.layout, row.line
        for column in (STAMP, REVISIONS):
            if column in cells and column not in layout.positions:
                self._add_column(layout, column)
        line.cells += [""] * (len(layout.header) - len(line.cells))
        for column, value in cells.items():
            if column in layout.positions:
                line.cells[layout.positions[column]] = sheets.inert(value)
        self._rewrite(line, layout)

    def _add_column(self, layout: Layout, name: str) -> None:
        """Adds an empty column at the end of one header and its rows."""
        layout.positions[name] = len(layout.header)
        layout.header.append(name)
        for line in self.lines:
            if line.layout is layout and line.is_header:
                self._rewrite(line, layout)
            elif line.layout is layout and len(line.cells) >= len(layout.header):
                line.cells.insert(layout.positions[name], "")  # a cell too many stays one
                self._rewrite(line, layout)

    def _rewrite(self, line: Line, layout: Layout) -> None:
        """Makes a line's text say what its cells do, and renumbers the lines after it."""
        before, line.text = line.text, sheets.joined([line.cells], layout.separator)
        self.changed = True
        if longer := _line_count(line.text) - _line_count(before):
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


def _folder_heading(folder_id: str, title: str) -> str:
    # Without separators, so that the heading needs no quotation marks.
    return f"folder {folder_id} of " + re.sub('[,;|"]', "", one_line(title, 200))


def _folder_id(layout: Layout) -> str:
    """Returns the output folder's id from a header, or "" if the header names no folder."""
    named = next(filter(None, map(FOLDER_HEADING.match, layout.header)), None)
    return named[1].lower() if named else ""


def _plain_title(title: str) -> str:
    """Returns a title without what a spreadsheet may change: case, punctuation and accents."""
    return re.sub("[^a-z0-9]", "", one_line(title, 200).lower())


def _line_count(text: str) -> int:
    """Returns the number of line breaks inside a row's text."""
    return len(re.findall(r"\r\n|\r|\n", text.rstrip("\r\n")))
