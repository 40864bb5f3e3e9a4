"""manual.csv: the points and comments that a TA types. Rows are only ever added to it."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from autograder.errors import GraderError
from autograder.feedback.result import ItemResult, Result
from autograder.rubric.schema import Rubric
from autograder.rubric.source import suggest
from autograder.sheets import Sheet, as_text, fold, parse_number, read_sheet
from autograder.storage import digest, write_atomically
from autograder.submissions.upload import Upload
from autograder.text import one_line, points

VERSION = "1"
HEADER = ["student", "item", "points", "comment", "out_of", "id", "version"]
COLUMNS = {name: [name] for name in HEADER} | {"comment": ["comment", "comments", "reason"]}
BOM = "\ufeff"  # without it, Excel misreads accents


class Typed(NamedTuple):
    line: int
    item: str
    points: str
    comment: str
    # Why the row cannot be trusted, whatever it says.
    fault: str


class ManualGrades:
    def __init__(self, path: Path, rubric: Rubric, submissions: list[Upload]) -> None:
        self.path = path
        self.rubric = rubric
        self.submissions = submissions
        self.typed: dict[str, list[Typed]] = defaultdict(list)
        self.notices: list[str] = []
        self.sheet: Sheet | None = None
        if path.exists():
            self.sheet = read_sheet(path, COLUMNS, required=HEADER[:4])
            self.read(self.sheet)

    def read(self, sheet: Sheet) -> None:
        # A spreadsheet drops the zeros in front of a name that is a number.
        names = {fold(s.student).lstrip("0"): s.student for s in self.submissions}
        names |= {fold(s.student): s.student for s in self.submissions}
        ids = {s.person.id: s.student for s in self.submissions if s.person.id}
        # A name gains an id when a namesake turns up. The rows that we made say whose it was.
        former = {
            fold(sheet.cell(row, "student")): ids[id_]
            for _, row in reversed(sheet.rows)
            if (id_ := sheet.cell(row, "id")) in ids
        }
        for line, row in sheet.rows:
            name, item, score, comment, out_of, id_, version = (sheet.cell(row, c) for c in HEADER)
            shifted = any(map(str.strip, row[len(sheet.header) :])) or (
                bool(out_of) and parse_number(out_of) is None
            )
            if not shifted and (parse_number(version) or 1) > int(VERSION):
                raise GraderError(
                    f"{self.path}, line {line}: this grader reads version {VERSION}, not {version}."
                )
            student = names.get(fold(name)) or ids.get(id_) or former.get(fold(name))
            fault = ""
            if shifted:
                fault = "the row has too many cells. Put quotes around a value that holds a comma."
            elif ids.get(id_, student) != student:
                fault = f"the id is that of {ids[id_]}, so the row was not used. Clear the id."
            if student:
                self.typed[student].append(Typed(line, fold(item), score, comment, fault))
            elif score or comment:
                self.notices.append(
                    f"{self.path.name}, line {line}: no submission is from "
                    f'"{one_line(name)}". The row is kept, but not used.'
                )

    def add_missing_rows(self) -> None:
        sheet = self.sheet or Sheet(
            ",", HEADER, {name: at for at, name in enumerate(HEADER)}, [], "", as_text([HEADER])
        )
        rows = []
        for submission in self.submissions:
            present = {typed.item for typed in self.typed[submission.student]}
            for item in self.rubric.manual_items:
                if fold(item.id) not in present:
                    values = submission.student, item.id, "", "", points(item.points)
                    cells = dict(zip(HEADER, (*values, submission.person.id, VERSION), strict=True))
                    at = {position: cells[name] for name, position in sheet.positions.items()}
                    rows.append([at.get(position, "") for position in range(len(sheet.header))])
        if rows or not self.sheet:
            gap = "" if sheet.text.endswith(("\n", "\r")) else "\r\n"
            self.extend(sheet.text, gap + as_text(rows, sheet.separator))

    def extend(self, old: str, new: str) -> None:
        saved = self.path.read_bytes() if self.sheet else (BOM + old).encode()
        if saved not in (old.encode(), (BOM + old).encode()):
            copy = self.path.with_suffix(f".before-{digest(saved)[:8]}.csv")
            write_atomically(copy, saved)
            self.notices.append(
                f"{self.path.name} is now saved as UTF-8. Check its accents and quotation marks; "
                f"{copy.name} is the file as you saved it."
            )
            saved = (BOM + old).encode()
        write_atomically(self.path, saved + new.encode())

    def merge_into(self, result: Result) -> list[ItemResult]:
        """Gives the items whose points were typed."""
        marked = {}
        items = {fold(item.id): item for item in result.items}
        filled = [row for row in self.typed[result.student] if row.points or row.comment]
        for row in filled:
            problem = problem_with(row, filled, items)
            if problem:
                result.flags.append(f"{self.path.name}, line {row.line}: {problem}")
                continue
            item, score = items[row.item], parse_number(row.points)
            item.comment = row.comment
            if score is not None:
                if not item.manual:
                    item.reason, item.hint = "A TA set these points.", ""
                item.score = round(score, 2)
                item.state = "passed" if item.score == item.points else "failed"
                marked[item.id] = item
        return list(marked.values())


def problem_with(row: Typed, rows: list[Typed], items: dict[str, ItemResult]) -> str:
    item, score = items.get(row.item), parse_number(row.points)
    if row.fault:
        return row.fault
    if item is None:
        return f'there is no item "{row.item}". {suggest(row.item, items)}'
    if any(other[1:] != row[1:] for other in rows if other.item == row.item):
        return f"{item.id} is filled in twice, differently. Neither row was used."
    if row.points and (score is None or not 0 <= score <= item.points):
        return f'"{row.points}" is not a number from 0 to {points(item.points)}, and was not used.'
    if row.points and not item.manual and not row.comment:
        return f"an override of {item.id} needs its reason as the comment, and was not used."
    return ""
