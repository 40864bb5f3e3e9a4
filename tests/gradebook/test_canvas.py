from types import SimpleNamespace

import pytest

from autograder.errors import GraderError
from autograder.gradebook.canvas import Gradebook
from autograder.submissions.upload import Person
from tests.support import rows, write

EXPORT = """\ufeffStudent;ID;SIS User ID;SIS Login ID;Section;Assignment 30 (8);Assignment 3: A (9)
;;;;;;Manual Posting
    Points Possible;;;;;10,00;100,00
One, Student;1;0071;one;A;;
Twó, Student;2;72;two;A;;
Twin, Student;3;73;twin1;A;;
Twin, Student;4;74;twin2;A;;
"""


def graded(name, person=None, **fields):
    fields = {"total": 9, "penalty": 0, "excused": None, "is_held_back": False} | fields
    return SimpleNamespace(student=name, person=person or Person(name), **fields)


def imported(folder):
    return {row["ID"]: row["Assignment 3: A (9)"] for row in rows(folder / "canvas_import.csv")}


@pytest.fixture
def gradebook(tmp_path):
    rubric = SimpleNamespace(canvas_assignment="Assignment 3", total_points=100)
    return lambda text=EXPORT: Gradebook(write(tmp_path, {"g.csv": text}) / "g.csv", rubric)


@pytest.mark.parametrize(
    ("person", "canvas_id"),
    [
        (Person("anyone", canvas_id="2"), "2"),
        (Person("Student One", canvas_id="99"), None),
        (Person("anyone", sis_id="71"), "1"),
        (Person("anyone", sis_id="2"), None),
        (Person("Student One", sis_id="99"), None),
        (Person("anyone", email="TWO@example.edu"), "2"),
        (Person("twin2"), "4"),
        (Person("student two"), "2"),
        (Person("Student Twin"), None),
    ],
)
def test_who_is_matched(gradebook, tmp_path, person, canvas_id):
    notices = gradebook().write_import(tmp_path, [graded("x", person)])
    assert imported(tmp_path) == ({canvas_id: "9"} if canvas_id else {})
    assert ("not matched" in notices[0]) == (canvas_id is None)


@pytest.mark.parametrize("column", ["Assignment 3 (9)", "Assignment 3 resubmission (9)"])
def test_a_column_that_is_not_an_exact_match_is_named(gradebook, tmp_path, column):
    notices = gradebook(EXPORT.replace("Assignment 3: A (9)", column)).write_import(tmp_path, [])
    assert (column in notices[-1]) == ("resubmission" in column)


def test_two_submissions_for_one_student_are_both_left_out(gradebook, tmp_path):
    both = [graded(n) for n in ("one", "Student One")]
    assert "same student" in gradebook().write_import(tmp_path, both)[0]
    assert rows(tmp_path / "canvas_import.csv") == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("100,00", "50,00", "out of 50"), ("Assignment 3:", "Homework:", "canvas_assignment")],
)
def test_a_gradebook_that_does_not_fit_is_refused(gradebook, old, new, cause):
    with pytest.raises(GraderError, match=cause):
        gradebook(EXPORT.replace(old, new))


def test_the_excused_are_left_out_and_a_changed_grade_is_listed(gradebook, tmp_path):
    export = EXPORT.replace(";one;A;;", ";one;A;;EX").replace(";two;A;;", ";two;A;EX;87,50")
    export = export.replace(";twin1;A;;", ";twin1;A;;9,00")
    grades = [graded("one"), graded("two"), graded("twin1"), graded("twin2", excused="Ill.")]
    notices = gradebook(export).write_import(tmp_path, grades)
    assert imported(tmp_path) == {"2": "9", "3": "9"}
    assert [list(row.values()) for row in rows(tmp_path / "canvas_left_out.csv")] == [
        ["one", "excused in Canvas"],
        ["twin2", "excused here; excuse them in Canvas too"],
    ]
    assert "already: two, from 87,50 to 9. " in notices[2]


def test_names_in_two_columns_are_read(gradebook, tmp_path):
    export = (
        "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Assignment 3: A (9)\n"
        "    Points Possible,,,,,,100.00\n"
        "One,Student,1,71,s1,A,\n"
    )
    gradebook(export).write_import(tmp_path, [graded("Student One")])
    [row] = rows(tmp_path / "canvas_import.csv")
    assert list(row.items())[:2] == [("Student", "One, Student"), ("ID", "1")]
    with pytest.raises(GraderError, match="out of 50"):
        gradebook(export.replace("100.00", "50.00"))
    with pytest.raises(GraderError, match="column Student"):
        gradebook(export.replace("LastName", "Surname"))


def test_staff_are_warned_that_canvas_may_charge_lateness_again(gradebook, tmp_path):
    notices = gradebook().write_import(tmp_path, [graded("one", penalty=1), graded("two")])
    assert "taken off for one. If Canvas's own late policy is on" in notices[1]
    assert "late" not in " ".join(gradebook().write_import(tmp_path, [graded("two")]))


def test_ids_that_a_spreadsheet_took_for_numbers_still_match(gradebook, tmp_path):
    export = EXPORT.replace(";2;72;", ";2,0;72.00;")
    gradebook(export).write_import(tmp_path, [graded("x", Person("x", sis_id="72"))])
    assert imported(tmp_path) == {"2": "9"}
