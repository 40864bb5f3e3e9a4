import pytest

from tests.gradebook.classroom import METRICS, REVIEWS, work
from tests.support import inside, rows, write, zipped

MARK = f"item:{REVIEWS}"


def grade_zip(room, *names):
    """A zip can hold names that differ only in case on any disk."""
    files = {path: text for name in names for path, text in inside(name, work()).items()}
    return room.grade(write(room.folder, {"class.zip": zipped(files)}) / "class.zip")


def test_marks_stay_when_a_third_spelling_of_a_name_arrives(room):
    grade_zip(room, "Kim", "kim")
    room.mark("Kim (1)", REVIEWS, 1)
    room.mark("kim (2)", REVIEWS, 2)
    grade_zip(room, "KIM", "Kim", "kim")
    marks = room.column(MARK)
    assert (marks.pop("Kim (1)"), marks.pop("kim (2)")) == ("1", "2")
    assert [(label[:3], mark) for label, mark in marks.items()] == [("KIM", "")]


def test_a_label_does_not_depend_on_who_else_is_in_the_class(room):
    room.upload("same_1")
    room.grade()
    room.mark("same", "output-format", 3, "Typed with no id")
    room.upload("same_2")
    room.grade()
    assert room.column("item:output-format") == {"same": "3", "same (2)": "6"}
    room.withdraw("same_1_*")
    assert "same: was 77 so far, and is missing" in room.grade()
    assert room.column("item:output-format") == {"same (2)": "6"}
    room.upload("same_1")
    room.grade()
    assert room.column("item:output-format") == {"same": "3", "same (2)": "6"}


def test_a_new_name_keeps_its_marks_and_the_old_one_is_not_given_out(room):
    room.upload("before_1")
    room.grade()
    room.mark("before", REVIEWS, 9)
    room.mark("before", "output-format", 3, "Typed with no id")
    room.upload("after_1")
    room.upload("before_2")
    room.grade()
    assert room.column(MARK) == {"after": "9", "before (2)": ""}
    assert room.column("item:output-format") == {"after": "3", "before (2)": "6"}
    assert sorted(path.name for path in (room.out / "students").iterdir()) == list(room.grades)


def test_a_namesake_with_another_id_does_not_come_into_the_marks(room):
    room.upload("same_1")
    room.grade()
    room.mark("same", REVIEWS, 9)
    room.withdraw("*")
    room.upload("same_2")
    assert 'no submission is from "same"' in room.grade()
    assert room.column(MARK) == {"same (2)": ""}


def test_a_folder_that_only_changes_its_case_keeps_its_marks_and_says_so(room):
    grade_zip(room, "kim", "other")
    room.mark("kim", REVIEWS, 9)
    assert "Kim was taken to be kim" in grade_zip(room, "Kim", "other")
    assert room.column(MARK) == {"kim": "9", "other": ""}


def as_a_spreadsheet_saves(name):
    changed = {"mar15": "15-Mar", "1e5": "1.00E+05", "true": "TRUE", "学生": "??", "先生": "??"}
    return changed.get(name, str(int(name)) if name.isdecimal() else name.lstrip("'"))


def test_no_name_is_lost_in_a_spreadsheet(room):
    names = ["'=2", "=2", "a,=b", "a, =b", "007", "7", "mar15", "1e5", "true", "学生", "先生", "-1"]
    grade_zip(room, *names)
    sheet = rows(room.manual)
    marked = [row for row in sheet if row["item"] == REVIEWS]
    labels = [student.label for student in room.store.students()]
    for number, row in enumerate(marked):
        row["points"] = number
    for row in sheet:
        row["student"] = as_a_spreadsheet_saves(row["student"])
    room.save_sheet(sheet)
    grade_zip(room, *names)
    assert sorted(labels) == sorted(names)
    for number, label in enumerate(labels):
        result = room.store.result(room.key(label))
        assert (result.manual[0].score, result.flags) == (number, [])
    assert len(rows(room.manual)) == len(sheet)


def test_a_number_that_could_be_either_of_two_students_is_named(room):
    grade_zip(room, "007", "7")
    room.mark("7", "output-format", 3, "Whose?")
    grade_zip(room, "007", "7")
    assert room.column("item:output-format") == {"007": "6", "7": "6"}
    assert all('"7" could be' in flags for flags in room.column("flags").values())


def test_a_name_that_two_students_share_is_not_guessed(room):
    grade_zip(room, "Kim", "kim")
    room.mark("kim", "output-format", 3, "Whose?")
    grade_zip(room, "Kim", "kim")
    assert set(room.column("item:output-format").values()) == {"6"}
    assert all('"kim" could be' in flags for flags in room.column("flags").values())


@pytest.mark.parametrize("saved_id", ["12", "0012", "1.2E+01", ""])
def test_an_id_that_a_spreadsheet_changed_does_no_harm(room, saved_id):
    room.upload("one_0012")
    room.grade()
    room.mark("one", METRICS, 5, id=saved_id)
    room.grade()
    assert (room.grades["one"][f"item:{METRICS}"], room.grades["one"]["flags"]) == ("5", "")


def test_manual_csv_alone_brings_the_marks_to_a_new_folder(room):
    grade_zip(room, "Kim", "kim")
    room.mark("kim (2)", REVIEWS, 2)
    room.out = write(room.folder / "new", {"manual.csv": room.manual.read_bytes()})
    grade_zip(room, "KIM", "kim", "other")
    assert {label: mark for label, mark in room.column(MARK).items() if mark} == {"kim (2)": "2"}


def test_feedback_has_the_name_as_it_is_spelt(room):
    grade_zip(room, 'a <b> "c"', "other")
    page = (room.out / "students" / "a _b_ _c_" / "feedback.html").read_text()
    assert "a &lt;b&gt; &#34;c&#34;" in page
