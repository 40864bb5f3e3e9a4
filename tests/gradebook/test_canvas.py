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


@pytest.fixture
def gradebook(grade, tmp_path):
    return lambda text=EXPORT: Gradebook(
        write(tmp_path, {"g.csv": text}) / "g.csv", grade.assignment.rubric
    )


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
    notices = gradebook().write_import(
        tmp_path, [SimpleNamespace(student="x", person=person, total=9)]
    )
    imported = [(r["ID"], r["Assignment 3: A (9)"]) for r in rows(tmp_path / "canvas_import.csv")]
    assert imported == ([(canvas_id, "9")] if canvas_id else [])
    assert ("not matched" in notices[0]) == (canvas_id is None)


@pytest.mark.parametrize("column", ["Assignment 3 (9)", "Assignment 3 resubmission (9)"])
def test_a_column_that_is_not_an_exact_match_is_named(gradebook, tmp_path, column):
    notices = gradebook(EXPORT.replace("Assignment 3: A (9)", column)).write_import(tmp_path, [])
    assert (column in notices[-1]) == ("resubmission" in column)


def test_two_submissions_for_one_student_are_both_left_out(gradebook, tmp_path):
    both = [SimpleNamespace(student=n, person=Person(n), total=9) for n in ("one", "Student One")]
    assert "same student" in gradebook().write_import(tmp_path, both)[0]
    assert rows(tmp_path / "canvas_import.csv") == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("100,00", "50,00", "out of 50"), ("Assignment 3:", "Homework:", "canvas_assignment")],
)
def test_a_gradebook_that_does_not_fit_is_refused(gradebook, old, new, cause):
    with pytest.raises(GraderError, match=cause):
        gradebook(EXPORT.replace(old, new))
