"""manual.csv: the points and comments that a TA types. Rows are only ever added to it."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from autograder.errors import GraderError
from autograder.explain.result import ItemResult, Result
from autograder.find.submission import Submission
from autograder.rubric.schema import Rubric
from autograder.rubric.source import suggest
from autograder.sheets import Sheet, as_text, fold, parse_number, read_sheet
from autograder.storage import write_atomically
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
    # The cells have slid out of their columns.
    shifted: bool


class ManualGrades:
    def __init__(self, path: Path, rubric: Rubric, submissions: list[Submission]) -> None:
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
        names = {fold(s.student): s.student for s in self.submissions}
        ids = {s.person.id: s.student for s in self.submissions if s.person.id}
        for line, row in sheet.rows:
            name, item, score, comment, out_of, id_, version = (sheet.cell(row, c) for c in HEADER)
            shifted = any(map(str.strip, row[len(sheet.header) :])) or (
                bool(out_of) and parse_number(out_of) is None
            )
            if not shifted and (parse_number(version) or 1) > int(VERSION):
                raise GraderError(
                    f"{self.path}, line {line}: this grader reads version {VERSION}, not {version}."
                )
            # A student's name gains their id when a namesake turns up, so the id counts too.
            student = names.get(fold(name)) or ids.get(id_)
            if student:
                self.typed[student].append(Typed(line, fold(item), score, comment, shifted))
            elif score or comment:
                self.notices.append(
                    f"{self.path.name}, line {line}: no submission is from "
                    f'"{one_line(name)}". The row is kept, but not used.'
                )

    def add_missing_rows(self) -> None:
        sheet = self.sheet or Sheet(
            as_text([HEADER]), ",", HEADER, {name: at for at, name in enumerate(HEADER)}, []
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
            is_plain_utf8 = self.sheet and self.path.read_bytes() == sheet.text.encode()
            gap = "" if sheet.text.endswith(("\n", "\r")) else "\r\n"
            text = sheet.text + gap + as_text(rows, sheet.separator)
            write_atomically(self.path, text if is_plain_utf8 else BOM + text)

    def merge_into(self, result: Result) -> None:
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


def problem_with(row: Typed, rows: list[Typed], items: dict[str, ItemResult]) -> str:
    item, score = items.get(row.item), parse_number(row.points)
    if row.shifted:
        return "the row has too many cells. Put quotes around a value that holds a comma."
    if item is None:
        return f'there is no item "{row.item}". {suggest(row.item, items)}'
    if any(other[1:] != row[1:] for other in rows if other.item == row.item):
        return f"{item.id} is filled in twice, differently. Neither row was used."
    if row.points and (score is None or not 0 <= score <= item.points):
        return f'"{row.points}" is not a number from 0 to {points(item.points)}, and was not used.'
    if row.points and not item.manual and not row.comment:
        return f"an override of {item.id} needs its reason as the comment, and was not used."
    return ""
