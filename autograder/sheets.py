"""CSV files, as spreadsheets save them and as they can safely open them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import GraderError
from autograder.storage import write_atomically
from autograder.text import decode, one_line, points, printable

MAX_BYTES = 20_000_000
BOM = "\ufeff"  # without it, Excel misreads accents
SEPARATORS = ",;\t|"
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\n")
PLAIN_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]\d\d)?")

# For each column that we need, the headings that it may have.
Columns = Mapping[str, Sequence[str]]
# Text is made inert when it is written. A number is left as it is, even with a minus sign.
Cell = str | float | None


@dataclass
class Layout:
    """What a header row says about the rows below it."""

    separator: str
    header: list[str]
    positions: dict[str, int]

    def cell(self, row: list[str], column: str) -> str:
        """The row's text in that column; empty if there is no such column."""
        position = self.positions.get(column, len(row))
        return as_typed(row[position]) if position < len(row) else ""


@dataclass
class Line:
    """One row of a file, with its text as it was saved."""

    number: int
    text: str
    cells: list[str]
    # None above the first header.
    layout: Layout | None
    is_header: bool = False

    @property
    def is_data(self) -> bool:
        """Whether the row is below a header, and holds something."""
        return bool(self.layout and not self.is_header and "".join(self.cells).strip())


@dataclass
class Sheet(Layout):
    """The rows of a CSV file that hold data, under the file's first header."""

    # Each with its line number.
    rows: list[tuple[int, list[str]]]
    # For staff, if the accents may have been misread.
    warning: str = ""


def fold(text: str) -> str:
    """The text in a form that is the same for any letter case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def heading(text: str) -> str:
    """A heading in a form that is the same for any letter case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", fold(text))


def read_sheet(
    path: Path, columns: Columns, required: Sequence[str], most_bytes: int = MAX_BYTES
) -> Sheet:
    """The rows of a CSV file. Files that were joined end to end read as one."""
    saved = read_saved(path, most_bytes)
    text = text_of(path, saved)
    lines = split_lines(path, text, columns, required)
    first = next(line.layout for line in lines if line.layout)
    rows = [(line.number, _rearranged(line, first)) for line in lines if line.is_data]
    return Sheet(first.separator, first.header, first.positions, rows, warning(path, saved, text))


def _rearranged(line: Line, wanted: Layout) -> list[str]:
    """A row's cells, in the order of another header."""
    if line.layout is None or line.layout is wanted:
        return line.cells
    cells = dict(zip(map(heading, line.layout.header), line.cells, strict=False))
    row = [cells.get(heading(name), "") for name in wanted.header]
    for column, position in wanted.positions.items():
        row[position] = line.layout.cell(line.cells, column)
    return row


def read_saved(path: Path, most_bytes: int = MAX_BYTES) -> bytes:
    """The file's bytes. Raises GraderError if the file is missing or too large."""
    if not path.is_file():
        raise GraderError(f"There is no file at {path}.")
    if path.stat().st_size > most_bytes:
        raise GraderError(f"{path} is not a CSV file under {most_bytes // 1_000_000} MB.")
    return path.read_bytes()


def text_of(path: Path, saved: bytes) -> str:
    """The text of a file that `read_saved` gave."""
    text = decode(saved)
    if text is None or "\0" in text:
        raise GraderError(f'{path} is not a CSV file. Save it as "CSV UTF-8".')
    return text


def warning(path: Path, saved: bytes, text: str) -> str:
    """A warning if the file's accents had to be guessed, as they must be outside Unicode."""
    if len(saved) != len(text) or not (word := re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)):
        return ""
    return (
        f'{path.name} is not saved as UTF-8, so its accents were guessed: "{one_line(word[0])}". '
        'If that is wrong, save it as "CSV UTF-8".'
    )


def split_lines(path: Path, text: str, columns: Columns, required: Sequence[str]) -> list[Line]:
    """Every row, with the header that it is under. The rows' texts add up to the file's text."""
    lines: list[Line] = []
    layout = None
    source = io.StringIO(text, newline="")
    words = re.compile("|".join(re.escape(heading(name)) for name in columns[required[0]]))
    number = 0
    for first in source:
        taken = [first]
        start = first[:100_000].lstrip(BOM)
        header = _find_layout(start, columns, required) if words.search(heading(start)) else None
        if header and layout and len(header.positions) < 2:
            header = None  # just a cell that reads like a heading
        if header:
            _check_headings(path, header)
            layout, cells = header, header.header
        elif layout:
            cells = _read_row(path, number + 1, taken, source, layout.separator)
        else:
            cells = []
        number += len(taken)
        lines.append(Line(number, "".join(taken), cells, layout, is_header=bool(header)))
    if layout is None:
        raise GraderError(f"{path} needs a header row with the columns: {', '.join(required)}.")
    return lines


def _find_layout(line: str, columns: Columns, required: Sequence[str]) -> Layout | None:
    """The layout that a line gives, if it is a header with all the required columns."""
    for separator in SEPARATORS:
        header = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        positions = _locate(header, columns)
        if all(column in positions for column in required):
            return Layout(separator, header, positions)
    return None


def _locate(header: list[str], columns: Columns) -> dict[str, int]:
    """The position of each column that the header has."""
    headings = [heading(cell) for cell in header]
    return {
        column: headings.index(heading(name))
        for column, names in columns.items()
        for name in reversed(names)  # so that the first name wins
        if heading(name) in headings
    }


def _check_headings(path: Path, layout: Layout) -> None:
    """Refuses a header that has a needed column twice."""
    headings = [heading(cell) for cell in layout.header]
    for position in layout.positions.values():
        if headings.count(headings[position]) > 1:
            name = layout.header[position]
            raise GraderError(f"{path} has two columns called {name}. Rename one.")


def _read_row(
    path: Path, number: int, taken: list[str], source: Iterable[str], separator: str
) -> list[str]:
    """The row that starts with taken[0]. A quoted cell may take more lines from the source."""

    def lines() -> Iterator[str]:
        yield taken[0].lstrip(BOM)
        for line in source:
            taken.append(line)
            yield line

    try:
        return next(csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise GraderError(
            f"{path}, line {number}: {error}. Look for a stray quotation mark."
        ) from None


def parse_number(text: str) -> float | None:
    """A plain number, with a decimal point or comma, as any keyboard or spreadsheet spells it."""
    text = re.sub("^[-\u2212\u2010-\u2014] ?", "-", unicodedata.normalize("NFKC", text))
    return float(text.replace(",", ".")) if PLAIN_NUMBER.fullmatch(text) else None


def as_text(rows: Iterable[Sequence[Cell]], separator: str = ",") -> str:
    """CSV text in which no cell is a formula."""
    return joined(([inert(cell) for cell in row] for row in rows), separator)


def joined(rows: Iterable[Sequence[str]], separator: str) -> str:
    """CSV text with the cells as they are."""
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def inert(cell: Cell) -> str:
    """The cell as text that is never a formula, even if the line is split at another separator."""
    if not isinstance(cell, str):
        return points(cell)
    cell = re.sub(r"[,;\t](?=[=+@-])|\n(?= *[=+@-])", r"\g<0> ", printable(cell))
    return "'" + cell if cell.lstrip(" '").startswith(FORMULA_STARTS) else cell


def as_typed(cell: str) -> str:
    """A cell without what `inert` put at the start of its lines."""
    cell = re.sub(r"\n (?= *[=+@-])", "\n", cell.strip().replace("\r\n", "\n"))
    return cell.removeprefix("'") if cell.lstrip(" '").startswith(FORMULA_STARTS) else cell


def write_sheet(path: Path, rows: Iterable[Sequence[Cell]]) -> None:
    """Writes plain UTF-8, which scripts and Canvas read."""
    write_atomically(path, as_text(rows))
