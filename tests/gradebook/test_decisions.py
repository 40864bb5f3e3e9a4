"""A person's decision lasts, and nothing changes its meaning in silence."""

import shutil

import pytest

from autograder.errors import GraderError
from autograder.gradebook.basis import Version, marked_part_changed
from autograder.gradebook.marks import Items
from tests.gradebook.classroom import METRICS, PROGRAM, REVIEWS, WRITE_UP, work
from tests.support import results, rows, write

GRADEBOOK = "Student,ID,Assignment 3 (55)\nOne,1,\nTwo,2,\n"
TEN_A_DAY = {"percent_per_day": 10}


@pytest.fixture
def marked(room):
    room.upload("one_1")
    room.upload("two_LATE_2")
    room.grade()
    for student in ("one", "two"):
        room.mark(student, REVIEWS, 12)
        room.mark(student, METRICS, 8)
    room.grade()
    return room


@pytest.mark.parametrize(
    "settle",
    [
        lambda room: room.mark("one", REVIEWS, 12, out_of=16),
        lambda room: room.mark("one", REVIEWS, 11),
        lambda room: room.mark("one", REVIEWS, 16),
        lambda room: room.save("one", REVIEWS, 12),
    ],
    ids=["out_of", "fewer points", "more points", "page"],
)
def test_a_new_worth_is_flagged_until_a_person_settles_it(marked, settle):
    marked.set_rubric({REVIEWS: 16})
    for _ in range(2):
        marked.grade()
        assert "marked 12 out of 12, and is now worth 16" in marked.grades["one"]["flags"]
    settle(marked)
    marked.grade()
    assert marked.column("status") == {"one": "graded", "two": "review"}


def test_a_new_worth_flags_an_override_but_not_a_mark_typed_afterwards(room):
    room.hand_in("one", "two")
    room.grade()
    room.mark("one", "output-format", 6, "Agreed")
    room.set_rubric({"output-format": 10, REVIEWS: 16})
    room.grade()
    assert {row["out_of"] for row in rows(room.manual) if row["item"] == REVIEWS} == {"16"}
    room.mark("two", REVIEWS, 12)
    room.mark("two", "output-format", 6, "Agreed")
    room.grade()
    assert room.column("status") == {"one": "review", "two": "graded"}


def test_a_mark_saved_during_a_run_reaches_every_file(marked):
    def mark_the_first(upload):
        if upload.student == "two":
            marked.mark("one", METRICS, 3)

    marked.meanwhile = mark_the_first
    marked.grade(gradebook=write(marked.folder, {"canvas.csv": GRADEBOOK}) / "canvas.csv")
    assert rows(marked.out / "canvas_import.csv")[0]["Assignment 3 (55)"] == "95"
    assert (marked.grades["one"]["total"], results(marked.out, "one")["score"]) == ("95", 95)


def test_the_import_file_follows_later_marks(marked):
    marked.grade(gradebook=write(marked.folder, {"canvas.csv": GRADEBOOK}) / "canvas.csv")
    marked.mark("one", METRICS, 3)
    assert "goes by the gradebook that you gave on" in marked.grade()
    assert rows(marked.out / "canvas_import.csv")[0]["Assignment 3 (55)"] == "95"


@pytest.mark.parametrize("student", ["one", "two"], ids=["reached", "not reached"])
@pytest.mark.parametrize("changes", [True, False])
def test_a_mark_made_after_an_interrupted_first_run_is_tied_to_its_work(room, student, changes):
    room.hand_in("one", "two")
    room.interrupt_at("two")
    room.mark(student, REVIEWS, 9)
    if changes:
        room.hand_in(student, write_up="Rewritten.")
    room.grade()
    assert ("The work changed" in room.grades[student]["flags"]) == changes


def test_a_run_lists_whose_total_changed_and_why(marked):
    assert "No total changed" in marked.grade()
    marked.upload("one_1", share=0.5)
    marked.mark("two", METRICS, 6)
    printed = marked.grade()
    assert "one: 100 -> 60, since the code changed (program-runs 4 -> 2, " in printed
    assert f"two: 100 -> 98, since the marks changed ({METRICS} 8 -> 6)" in printed
    first, marked.rubric = marked.rubric, marked.folder / "other.yaml"
    marked.set_rubric(late=TEN_A_DAY)
    printed = marked.grade()
    assert f"two: 98 -> 88.2, since the rubric is {marked.rubric}, not {first}" in printed
    assert "one: 60" not in printed


def test_an_interrupted_run_does_not_use_up_the_list_of_changes(marked):
    marked.upload("one_1", share=0.5)
    marked.interrupt_at("two")
    assert "one: 100 -> 60" in marked.grade()


def test_days_late_adjustment_and_excused(marked):
    marked.set_rubric(late=TEN_A_DAY)
    marked.grade()
    assert (marked.grades["two"]["total"], marked.grades["two"]["status"]) == ("90", "review")
    marked.mark("two", "days-late", 0, "Extension")
    marked.mark("one", "Days late", "2", "By email")
    marked.mark("one", "adjustment", "-2,5", "No name on it")
    marked.grade()
    assert marked.column("total") == {"one": "77.5", "two": "100"}
    assert marked.column("adjustment") == {"one": "-2.5", "two": "0"}
    assert set(marked.column("status").values()) == {"graded"}
    feedback = (marked.out / "students" / "one" / "feedback.md").read_text()
    assert "By email" in feedback
    assert "No name on it" in feedback
    marked.mark("one", "excused", "", "Away")
    printed = marked.grade(gradebook=write(marked.folder, {"g.csv": GRADEBOOK}) / "g.csv")
    assert "one: 77.5 -> excused" in printed
    assert (marked.grades["one"]["total"], marked.grades["one"]["excused"]) == ("", "Away")
    assert [row["ID"] for row in rows(marked.out / "canvas_import.csv")] == ["2"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (("days-late", "1.5", "Why"), "whole number of days"),
        (("days-late", "-1", "Why"), "whole number of days"),
        (("days-late", "", "Why"), "whole number of days"),
        (("days-late", "0", ""), "needs its reason"),
        (("adjustment", "500", "Why"), "up to 100"),
        (("adjustment", "5", ""), "needs its reason"),
        (("excused", "no", "Why"), "empty or yes"),
        (("excused", "EX", ""), "needs its reason"),
        (("adopted-fix", "4", "Why"), "no graded fix is here"),
    ],
)
def test_a_doubtful_decision_is_named_and_not_used(marked, row, cause):
    marked.mark("one", *row)
    marked.grade()
    assert cause in marked.grades["one"]["flags"]
    assert marked.grades["one"]["total"] == "100"


def test_an_extension_is_flagged_when_new_work_follows_it(marked):
    marked.mark("two", "days-late", 0, "Extension")
    marked.upload("two_LATE_2", share=0.5)
    assert "after you marked days-late." in marked.grade()


def test_an_added_student_joins_the_class_and_stays_in_it(marked):
    checked = []
    marked.meanwhile = lambda upload: checked.append(upload.student)
    assert "three: new, 80 so far" in marked.add("three")
    assert checked == ["three"]
    assert marked.column("total") == {"one": "100", "three": "", "two": "100"}
    shutil.rmtree(marked.folder / "late")
    marked.set_rubric({"program-runs": 5}, late=TEN_A_DAY)
    assert "Kept from ADD=: three" in marked.grade()
    assert marked.grades["three"]["auto_score"] == "81"
    assert "lateness is unknown" in marked.grades["three"]["flags"]
    shutil.rmtree(marked.out / "students" / "three")
    marked.grade()
    assert list(marked.grades) == ["one", "two"]


def test_added_work_stands_until_the_download_has_something_new(marked):
    marked.add("one", share=0.5)
    for _ in range(2):
        assert (marked.grades["one"]["total"], marked.grades["one"]["id"]) == ("60", "1")
        marked.grade()
    marked.upload("one_1", share=0.75)
    assert "takes the place of what was added" in marked.grade()
    assert marked.column("total") == {"one": "80", "two": "100"}


def test_an_added_student_who_turns_up_in_the_download_is_one_student(marked):
    marked.add("three")
    marked.mark("three", REVIEWS, 7)
    marked.upload("three_LATE_3")
    marked.grade()
    assert marked.column(f"item:{REVIEWS}") == {"one": "12", "three": "7", "two": "12"}


def test_adding_after_a_change_of_rubric_grades_everyone_by_it(marked):
    marked.set_rubric({"program-runs": 5})
    marked.add("three")
    assert set(marked.column("auto_score").values()) == {"81"}


def test_adding_needs_a_class(room):
    with pytest.raises(GraderError, match="holds no graded class"):
        room.add("one")
    assert not room.out.exists()


def test_an_adopted_fix_lasts_and_is_flagged_when_the_code_changes(marked):
    marked.upload("one_1", share=0)
    marked.grade()
    marked.adopt_fix("one", share=1, deduction=5, reason="One wrong name")
    marked.mark("one", "adjustment", 1, "Bonus")
    marked.set_rubric({"program-runs": 5})
    marked.grade()
    folder = marked.out / "students" / "one"
    assert (marked.grades["one"]["total"], marked.grades["one"]["flags"]) == ("97", "")
    assert "One wrong name" in (folder / "feedback.html").read_text()
    assert (folder / "code" / PROGRAM).read_text() == "0\n"
    assert (folder / "fixed-code" / PROGRAM).read_text() == "1\n"
    marked.upload("one_1", share=0.5)
    assert "adopted-fix" in marked.grade()
    assert (marked.grades["one"]["total"], marked.grades["one"]["status"]) == ("97", "review")
    marked.mark("one", "adopted-fix", "")
    marked.grade()
    assert marked.grades["one"]["total"] == "61.5"
    assert not (folder / "fixed-code").exists()


def test_the_code_folder_follows_the_work(room):
    room.hand_in("two")
    write(room.download / "one", work() | {"helper-1.py": "", PROGRAM: "1\nimport helper\n"})
    room.grade()
    code = room.out / "students" / "one" / "code"
    assert (code / "helper.py").exists()
    assert not (code / WRITE_UP).exists()
    room.withdraw("one")
    room.hand_in("one", share=0.5)
    room.grade()
    assert {path.name: path.read_text() for path in code.iterdir()} == {PROGRAM: "0.5\n"}


def test_a_run_that_grades_nobody_fails_after_saying_why(room):
    write(room.download, {"one.zip": "not a zip", "two.zip": "nor this"})
    with pytest.raises(GraderError, match="Nobody could be graded"):
        room.grade()
    assert room.column("status") == {"one": "error", "two": "error"}


def test_scripts_and_excel_each_have_a_file_of_grades(room):
    room.hand_in("Zoë", "other")
    room.grade()
    plain = (room.out / "grades.csv").read_bytes()
    assert plain.startswith(b"student,")
    assert (room.out / "grades_excel.csv").read_bytes() == plain.decode().encode("utf-8-sig")


def test_a_file_that_is_held_open_is_named(marked, monkeypatch):
    marked.hold_open("grades.csv", monkeypatch)
    with pytest.raises(GraderError, match=r"grades\.csv .* close the file"):
        marked.grade()


def test_without_a_write_up_a_manual_mark_is_about_the_code():
    then, now = Version("code", ""), Version("new code", "")
    for has_write_up in (True, False):
        items = Items({"style": 5}, frozenset({"style"}), has_write_up)
        assert marked_part_changed("style", items, then, now) != has_write_up
