"""Writes grades.csv, and defines the record of a student that the class-wide outputs share."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from autograder.feedback.result import Location, Result, Slip
from autograder.gradebook.changes import Standing
from autograder.gradebook.identity import Student
from autograder.gradebook.lecture import LectureMistake, mistakes_of
from autograder.gradebook.settled import as_shown
from autograder.gradebook.stored import Record
from autograder.grading.checked import Decisions
from autograder.grading.scoring import adjustment_of
from autograder.rubric.schema import Rubric, total
from autograder.sheets import BOM, Cell, as_text
from autograder.storage import digest, write_atomically
from autograder.submissions.upload import Person

GRADES_FILE, EXCEL_FILE = "grades.csv", "grades_excel.csv"
COLUMNS = [
    *("student", "auto_score", "auto_max", "status", "diagnoses", "manual_score", "manual_max"),
    *("late", "penalty", "total", "total_max", "flags", "id", "program"),
]


@dataclass(frozen=True, kw_only=True)
class Grade:
    """What grades.csv, the report and the marking page's queue need to know of one student."""

    key: str
    student: str
    # For pages, where `student` lacks some of its characters.
    name: str = ""
    person: Person
    status: str
    auto_score: float | None
    manual_score: float | None
    penalty: float
    total: float | None
    late: str
    program: str
    diagnoses: list[str]
    flags: list[str]
    passed: set[str]
    standing: Standing
    # The anchor of the student's write-up in the report, if there is a write-up.
    analysis: str = ""
    slips: list[Slip] = field(default_factory=list)
    rival_slips: list[Slip] = field(default_factory=list)
    slip_points: float = 0
    adjustment: float = 0
    excused: str | None = None
    # Whether two TAs' rows clash, so that nothing may go to the student.
    is_held_back: bool = False
    slip_refund: float = 0
    # The titles of the student's mistakes, by id.
    titles: dict[str, str]
    # Where each mistake is, with the edit that proved it.
    locations: dict[str, Location] = field(default_factory=dict)
    # For the lecture.
    mistakes: list[LectureMistake]
    needs_slash: bool = False
    group: str = ""
    fingerprint: str = ""
    containment: str = ""
    containment_warning: str = ""

    @property
    def needs_attention(self) -> bool:
        """Whether a person should look. Nobody need look at a student who is excused."""
        return self.is_held_back or (self.excused is None and self.status != "graded")

    @property
    def folder(self) -> str:
        """The student's folder, as a link from the report."""
        return f"students/{quote(self.student)}"

    @property
    def scores(self) -> list[float | None]:
        """The student's scores, in the order of the rubric's items."""
        return list(self.standing.scores.values())


def grade_of(student: Student, record: Record, result: Result, decisions: Decisions) -> Grade:
    """Returns what the class-wide outputs need to know of one student."""
    return Grade(
        key=student.key,
        student=student.label,
        name=student.name,
        person=student.person,
        status=result.status,
        auto_score=result.auto_score,
        manual_score=result.manual_score,
        penalty=result.penalty,
        total=result.total,
        late=result.late,
        program=result.program,
        diagnoses=result.diagnoses,
        flags=[as_shown(flag) for flag in result.flags],
        passed={item.id for item in result.items if item.state == "passed"},
        standing=_standing_of(record, result, decisions),
        analysis=student.record if result.write_up else "",
        slips=result.slips,
        rival_slips=result.rival_slips,
        slip_points=result.slip_points,
        adjustment=result.adjustment,
        excused=result.excused,
        is_held_back=result.is_held_back,
        slip_refund=(decisions.slip_refund.points or 0) if decisions.slip_refund else 0,
        titles={finding.id: finding.title for finding in result.findings if finding.id},
        locations={f.id: f.location for f in result.findings if f.id and f.location},
        mistakes=mistakes_of(result, student.person),
        needs_slash=(record.checked.mended or record.checked).needs_slash,
        group=record.upload.group,
        fingerprint=record.fingerprint,
        containment=record.checked.containment,
        containment_warning=record.checked.containment_warning,
    )


def _standing_of(record: Record, result: Result, decisions: Decisions) -> Standing:
    """Returns the student's scores, with a digest of each thing that could change them."""
    marks = {item: mark.points for item, mark in decisions.marks.items() if mark.points is not None}
    causes = {
        "code": record.version.code if record.version else "",
        "write_up": record.version.write_up if record.version else "",
        "rubric": record.rubric_digest,
        "marks": digest(
            marks, *filter(None, [decisions.slip_refund, decisions.zero, decisions.is_held_back])
        ),
        "late": digest(decisions.days_late),
        "adjustment": digest(adjustment_of(decisions)),
        "excused": digest(decisions.excused is None),
    }
    return Standing(
        result.student,
        result.total,
        result.so_far,
        result.status == "error",
        result.excused is not None,
        {item.id: item.score for item in result.items},
        causes,
    )


def write_grades(out: Path, rubric: Rubric, grades: list[Grade]) -> None:
    """Writes grades.csv, and a copy for Excel that begins with a byte order mark.

    Excel needs that mark, but it would hide the first column's name from a script.
    """
    # These come last, and only in a class that has any.
    extras = [
        name
        for name in ("slip_points", "adjustment", "excused")
        if any(getattr(grade, name) for grade in grades)
    ]
    header = [*COLUMNS, *(f"item:{item.id}" for item in rubric.items), *extras]
    rows: list[list[Cell]] = [
        [
            *(grade.student, grade.auto_score, total(rubric.automatic_items)),
            *(grade.status, " ".join(grade.diagnoses)),
            *(grade.manual_score, total(rubric.manual_items)),
            *(grade.late, grade.penalty, grade.total, rubric.total_points),
            *(" ".join(grade.flags), grade.person.id, grade.program),
            *(grade.standing.scores.get(item.id) for item in rubric.items),
            *(getattr(grade, name) for name in extras),
        ]
        for grade in grades
    ]
    text = as_text([header, *rows])
    write_atomically(out / GRADES_FILE, text)
    write_atomically(out / EXCEL_FILE, BOM + text)
