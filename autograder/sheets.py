"""CSV files, as spreadsheets save them and as they can safely open them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import GraderError
from autograder.storage import write_atomically
from autograder.text import decode, printable

MAX_BYTES = 20_000_000
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\n")
PLAIN_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)")

# For each column that we need, the headings that it may have.
Columns = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Sheet:
    text: str
    separator: str
    header: list[str]
    positions: dict[str, int]
    # Each with its line number.
    rows: list[tuple[int, list[str]]]

    def cell(self, row: list[str], column: str) -> str:
        position = self.positions.get(column, len(row))
        value = row[position].strip() if position < len(row) else ""
        return value[1:] if value[:1] == "'" and value[1:].startswith(FORMULA_STARTS) else value


def fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def heading(text: str) -> str:
    return re.sub(r"[\W_]+", "", fold(text))


def read_sheet(path: Path, columns: Columns, required: Sequence[str]) -> Sheet:
    if not path.is_file():
        raise GraderError(f"There is no file at {path}.")
    text = decode(path.read_bytes()) if path.stat().st_size <= MAX_BYTES else None
    if text is None or "\0" in text:
        raise GraderError(f'{path} is not a CSV file under 20 MB. Save it as "CSV UTF-8".')
    for separator in ",;\t|":
        lines = io.StringIO(text, newline="")
        for skipped, line in enumerate(lines, start=1):
            header = next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True))
            positions = locate(header, columns)
            if all(column in positions for column in required):
                check_headings(path, header, positions)
                rows = read_rows(path, lines, separator, skipped)
                rows = [(number, row) for number, row in rows if row != header]
                return Sheet(text, separator, header, positions, rows)
    raise GraderError(f"{path} needs a header row with the columns: {', '.join(required)}.")


def locate(header: list[str], columns: Columns) -> dict[str, int]:
    headings = [heading(cell) for cell in header]
    return {
        column: headings.index(heading(name))
        for column, names in columns.items()
        for name in reversed(names)  # so that the first name wins
        if heading(name) in headings
    }


def check_headings(path: Path, header: list[str], positions: dict[str, int]) -> None:
    headings = [heading(cell) for cell in header]
    for position in positions.values():
        if headings.count(headings[position]) > 1:
            raise GraderError(f"{path} has two columns called {header[position]}. Rename one.")


def read_rows(
    path: Path, lines: Iterable[str], separator: str, skipped: int
) -> list[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return [(skipped + reader.line_num, row) for row in reader if "".join(row).strip()]
    except csv.Error as error:
        raise GraderError(
            f"{path}, line {skipped + reader.line_num}: {error}. Look for a stray quotation mark."
        ) from None


def parse_number(text: str) -> float | None:
    return float(text.replace(",", ".")) if PLAIN_NUMBER.fullmatch(text) else None


def as_text(rows: Iterable[Sequence[str]], separator: str = ",") -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([inert(cell) for cell in row] for row in rows)
    return out.getvalue()


def inert(cell: str) -> str:
    """Never a formula, even in a spreadsheet that splits the line at another separator."""
    cell = re.sub(r"([,;\t\n])(?=[=+@-])", r"\1 ", printable(cell))
    return "'" + cell if cell.lstrip(" ").startswith(FORMULA_STARTS) else cell


def write_sheet(path: Path, rows: Iterable[Sequence[str]]) -> None:
    write_atomically(path, as_text(rows))
