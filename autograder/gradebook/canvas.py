"""Reads Canvas's exported gradebook, and writes the file that Canvas imports."""

import re
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

from autograder.errors import GraderError
from autograder.gradebook.grades import Grade
from autograder.rubric.schema import Rubric
from autograder.sheets import fold, heading, parse_number, read_sheet, write_sheet
from autograder.text import one_line, points

IDENTITY = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
# Some courses export these in place of Student.
SPLIT_NAME = ["LastName", "FirstName"]
# Canvas makes this student for a teacher who looks at the course as a student would.
TEST_STUDENT = "Student, Test"
IMPORT_FILE, LEFT_OUT_FILE = "canvas_import.csv", "canvas_left_out.csv"
# Canvas ends an assignment's heading with its id in brackets.
ID_SUFFIX = re.compile(r"\(\d+\)$")
# An id, as a spreadsheet may save it: 72.0
WHOLE_NUMBER = re.compile(r"^(\d+)[.,]0+$")


class Gradebook:
    """The students of an exported gradebook, and what it has for this assignment."""

    def __init__(self, path: Path, rubric: Rubric) -> None:
        sheet = read_sheet(path, {name: [name] for name in IDENTITY + SPLIT_NAME}, required=["ID"])
        if not {"Student", "LastName"} & sheet.positions.keys():
            raise GraderError(f"{path} needs the column Student, or LastName and FirstName.")
        self.path = path
        self.title = rubric.canvas_assignment or rubric.title
        position = _find_column(path, sheet.header, self.title)
        self.column = sheet.header[position].strip()
        self.students: list[list[str]] = []
        # What each student has in the assignment's column now.
        self.cells: list[str] = []
        self.index: dict[tuple[str, str], set[int]] = defaultdict(set)
        for line, row in sheet.rows:
            student = [sheet.cell(row, name) for name in IDENTITY]
            student[1:3] = [WHOLE_NUMBER.sub(r"\1", id_) for id_ in student[1:3]]
            names = filter(None, (sheet.cell(row, name) for name in SPLIT_NAME))
            student[0] = student[0] or ", ".join(names)
            cell = row[position].strip() if position < len(row) else ""
            if heading(student[0]) == "pointspossible":
                possible = parse_number(cell)
                if possible not in (None, rubric.total_points):
                    raise GraderError(
                        f"{path}, line {line}: {self.column} is out of {points(possible)}, and the "
                        f"rubric is out of {points(rubric.total_points)}. Change one of them."
                    )
            elif student[1]:
                self._add_student(student, cell)

    def _add_student(self, student: list[str], cell: str) -> None:
        """Adds a student's IDENTITY cells, indexed by each id, login and form of the name."""
        name, canvas_id, sis_id, login, _ = student
        keys = [("canvas", canvas_id), ("sis", sis_id.lstrip("0"))]
        keys += [("login", fold(login)), ("login", fold(login).partition("@")[0])]
        for key in [*keys, *(("name", form) for form in _name_forms(name))]:
            self.index[key].add(len(self.students))
        self.students.append(student)
        self.cells.append(cell)

    def find(self, grade: Grade) -> int | None:
        """Returns the student's position in the gradebook, if exactly one student there fits."""
        person = grade.person
        keys = [("canvas", person.canvas_id)]
        if not person.canvas_id:  # with an id that Canvas gave, a namesake must never stand in
            email, name = fold(person.email), fold(person.name)
            keys = [("sis", person.sis_id.lstrip("0")), ("login", email)]
            keys += [
                ("login", email.partition("@")[0]),
                ("login", name),
                ("name", _letters_and_digits(name)),
            ]
        for kind, value in keys:
            found = self.index.get((kind, value), set()) if value else set()
            if kind == "name" and person.sis_id:
                found = {at for at in found if not self.students[at][2]}
            if found:
                return min(found) if len(found) == 1 else None
        return None

    def write_import(self, out: Path, grades: list[Grade]) -> list[str]:
        """Writes the import file and the list of students left out. Returns notices for staff."""
        matches = [self.find(grade) for grade in grades]
        uses = Counter(matches)
        rows, left_out, changed, penalised = [], [], [], []
        for grade, at in zip(grades, matches, strict=True):
            if at is None:
                left_out.append([grade.student, "not matched with one student in the gradebook"])
            elif uses[at] > 1:
                left_out.append([grade.student, "matched with the same student as another"])
            elif why := _why_withheld(grade, self.cells[at]):
                left_out.append([grade.student, why])
            elif grade.total is None:  # a blank cell would erase a grade in Canvas
                left_out.append([grade.student, "not fully graded yet"])
            else:
                rows.append([*self.students[at], points(grade.total)])
                cell, name = self.cells[at], one_line(grade.student)
                if cell and parse_number(cell) != round(grade.total, 2):
                    changed.append(f"{name}, from {one_line(cell)} to {points(grade.total)}")
                if grade.penalty:
                    penalised.append(name)
        left_out += [
            [student[0], "excused in Canvas" if _is_excused(self.cells[at]) else "no submission"]
            for at, student in enumerate(self.students)
            if not uses[at] and student[0] != TEST_STUDENT
        ]
        write_sheet(out / IMPORT_FILE, [[*IDENTITY, self.column], *rows])
        write_sheet(out / LEFT_OUT_FILE, [["student", "why"], *left_out])
        return self._notices(left_out, changed, penalised)

    def _notices(
        self, left_out: list[list[str]], changed: list[str], penalised: list[str]
    ) -> list[str]:
        """Returns the notices for staff about the import file that was just written."""
        notices = [
            f"Left out of {IMPORT_FILE} ({why}): "
            + "; ".join(one_line(name) for name, reason in left_out if reason == why)
            for why in dict.fromkeys(reason for _, reason in left_out)
        ]
        if changed:
            notices.append(
                f"{IMPORT_FILE} changes grades that are in Canvas already: {'; '.join(changed)}. "
                "To keep one, delete its row."
            )
        if penalised:
            notices.append(
                f"The late penalty is already taken off for {'; '.join(penalised)}. If Canvas's "
                "own late policy is on, it will charge them twice: turn off one of the two."
            )
        if not _is_titled(self.column, self.title):
            notices.append(
                f'No assignment is called just "{self.title}", so {IMPORT_FILE} is for '
                f'"{one_line(self.column)}". If that is wrong, set `canvas_assignment`.'
            )
        return notices


def _why_withheld(grade: Grade, cell: str) -> str:
    """Returns why a student is held back or excused, if so. `cell` is what Canvas has now."""
    if grade.is_held_back:
        return "two rows of manual.csv clash"
    if _is_excused(cell):  # a score would clear the excuse
        return "excused in Canvas"
    if grade.excused is not None:
        return "excused here; excuse them in Canvas too"
    return ""


def _is_excused(cell: str) -> bool:
    return fold(cell) in ("ex", "excused")


def _find_column(path: Path, header: list[str], title: str) -> int:
    """Returns the position of the assignment's column. An exact title beats a partial match."""
    titles = {at: cell.strip() for at, cell in enumerate(header) if ID_SUFFIX.search(cell.strip())}
    exact = [at for at, column in titles.items() if _is_titled(column, title)]
    partial = [at for at, t in titles.items() if re.search(rf"{re.escape(fold(title))}\b", fold(t))]
    if len(exact or partial) != 1:
        names = one_line("; ".join(header[position] for position in titles), 600) or "none"
        raise GraderError(
            f'{path} does not have exactly one column for "{title}". Set `canvas_assignment` in '
            f"the rubric to one of its assignments: {names}."
        )
    return (exact or partial)[0]


def _is_titled(column: str, title: str) -> bool:
    """Whether a column's heading is this title, with or without Canvas's id after it."""
    return heading(title) in (heading(column), heading(ID_SUFFIX.sub("", column)))


def _letters_and_digits(name: str) -> str:
    """Returns a name without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", fold(name))))


def _name_forms(sortable: str) -> set[str]:
    """Returns Canvas's "Last, First" in both orders, since other sources may use either."""
    last, _, first = sortable.partition(",")
    return {_letters_and_digits(last + first), _letters_and_digits(first + last)}
