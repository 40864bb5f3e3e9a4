"""grades.csv, and the small record of each student that the class-wide outputs share."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from autograder.feedback.result import Result
from autograder.rubric.schema import Rubric, total
from autograder.sheets import write_sheet
from autograder.submissions.upload import Person
from autograder.text import one_line, points

COLUMNS = [
    *("student", "auto_score", "auto_max", "status", "diagnoses", "manual_score", "manual_max"),
    *("late", "penalty", "total", "total_max", "flags", "id", "program"),
]


@dataclass(frozen=True)
class Grade:
    student: str
    person: Person
    status: str
    auto_score: float | None
    manual_score: float | None
    penalty: float
    total: float | None
    late: str
    program: str
    diagnoses: list[str]
    # What the student was told of each of them.
    titles: dict[str, str]
    flags: list[str]
    scores: list[float | None]
    passed: set[str]
    # The number of their error analysis in the report, or 0.
    analysis: int

    @property
    def folder(self) -> str:
        return f"students/{quote(self.student)}"


def grade_of(result: Result, person: Person, number: int) -> Grade:
    return Grade(
        result.student,
        person,
        result.status,
        result.auto_score,
        result.manual_score,
        result.penalty,
        result.total,
        result.late,
        result.program,
        result.diagnoses,
        dict.fromkeys(result.diagnoses, "") | {f.id: f.title for f in result.findings},
        [one_line(flag, 700) for flag in result.flags],
        [item.score for item in result.items],
        {item.id for item in result.items if item.state == "passed"},
        number if result.write_up else 0,
    )


def write_grades(path: Path, rubric: Rubric, grades: list[Grade]) -> None:
    header = [*COLUMNS, *(f"item:{item.id}" for item in rubric.items)]
    rows = [
        [
            *(grade.student, points(grade.auto_score), points(total(rubric.automatic_items))),
            *(grade.status, " ".join(grade.diagnoses)),
            *(points(grade.manual_score), points(total(rubric.manual_items))),
            *(grade.late, points(grade.penalty), points(grade.total), points(rubric.total_points)),
            *(" ".join(grade.flags), grade.person.id, grade.program),
            *map(points, grade.scores),
        ]
        for grade in grades
    ]
    write_sheet(path, [header, *rows])
