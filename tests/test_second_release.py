"""What users kept from the second release. released/second/ has two zips, as it wrote them.

course.zip is a rubric with checks and templates of its own, a class, and its marked output folder,
which was at /course. assignments.zip is that release's folders for Assignments 2 and 4.
"""

import shutil
import zipfile
from contextlib import closing

import pytest

from autograder.gradebook.manual_file import Typed
from autograder.gradebook.publish import Publisher
from autograder.gradebook.store import Store
from autograder.prepare import prepare
from tests.assignments.a4.programs import RIGHT, edited
from tests.conftest import Grader
from tests.small_a4 import small_a4
from tests.support import ROOT, autograder, files_of, grades

SECOND = ROOT / "tests" / "released" / "second"


@pytest.fixture
def course(tmp_path):
    shutil.unpack_archive(SECOND / "course.zip", tmp_path)
    roster = tmp_path / "out" / "records" / "class.json"
    roster.write_text(roster.read_text().replace('"/course/', f'"{tmp_path}/'))
    return tmp_path


@pytest.fixture
def copies(tmp_path):
    """An instructor's copies, in which only the rubrics were edited."""
    shutil.unpack_archive(SECOND / "assignments.zip", tmp_path / "copies")
    for rubric in (tmp_path / "copies").glob("*/rubric.yaml"):
        rubric.write_text(rubric.read_text().replace("LING 471", "LING 472"))
    return tmp_path / "copies"


def handed_back(out):
    paths = [out / "grades.csv", out / "manual.csv", *out.glob("students/*/feedback.md")]
    return {path.relative_to(out): path.read_text() for path in paths}


def test_its_marked_folder_opens_whole_with_no_run(course):
    out = course / "out"
    before = handed_back(out)
    shutil.rmtree(out / "students")
    store = Store(out)
    for student in store.students():
        Publisher(store).student(student.key)
    Publisher(store).class_files()
    assert handed_back(out) == before
    crashes = next(student for student in store.students() if student.label == "crashes")
    for item in ("analysis-reviews", "analysis-metrics"):
        store.save(crashes.key, item, Typed("5", ""), Typed())
    assert store.result(crashes.key).total == store.result(crashes.key).auto_score + 10


@pytest.mark.slow
def test_its_rubric_checks_and_templates_give_the_same_feedback(course):
    out = course / "out"
    before = handed_back(out)
    autograder("grade", course / "class", "--rubric", course / "rubric.yaml", "--out", out)
    after = handed_back(out)
    for path, text in before.items():  # a course's own advice may come before the built-in advice
        assert sorted(after[path].splitlines()) == sorted(text.splitlines())
    assert "On the tiny set you found 2 good ones" in "".join(before.values())


@pytest.mark.slow
def test_its_assignment_2_is_graded_and_built(copies, tmp_path):
    home, out = copies / "a2", tmp_path / "out"
    autograder("grade", home / "sample_class", "--rubric", home / "rubric.yaml", "--out", out)
    scores = {name: row["auto_score"] for name, row in grades(out).items()}
    assert scores == {
        "lower-case": "93.91",
        "prints-example": "0",
        "reference": "100",
        "skips-the-sub": "85",
        "whole-repo": "100",
    }
    for command, name in (("student", "student_kit.zip"), ("gradescope", "autograder.zip")):
        autograder(command, "--rubric", home / "rubric.yaml", "--out", tmp_path)
        with zipfile.ZipFile(tmp_path / name) as built:
            assert any(file.endswith("functions.py") for file in built.namelist())


@pytest.mark.slow
def test_its_assignment_2_works_with_edited_checks_too(copies, tmp_path):
    with (copies / "a2" / "checks.py").open("a") as file:
        file.write("# An edit.\n")
    grade = Grader(prepare(copies / "a2" / "rubric.yaml"), tmp_path / "work")
    assert grade.assignment.checks[-1] == copies / "a2" / "checks.py"
    with closing(grade.runner):
        result = grade(files_of(copies / "a2" / "sample_class" / "lower-case"))
    assert (result.auto_score, result.diagnoses) == (93.91, ["lowercases"])


@pytest.mark.slow
def test_its_assignment_4_is_graded(copies, tmp_path):
    for path in (copies / "a4").glob("*.py"):  # as git on Windows leaves them
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    with small_a4(tmp_path / "a4", copies / "a4") as assignment:
        grade = Grader(assignment, tmp_path / "work")
        with closing(grade.runner):
            right, swapped = grade.all([RIGHT, edited(("said, gold, mood", "gold, said, mood"))])
    assert (right.title, right.auto_score, right.status) == ("LING 472, Assignment 4", 84, "graded")
    assert (swapped.diagnoses, swapped.status) == (["precision-recall-swapped"], "graded")
