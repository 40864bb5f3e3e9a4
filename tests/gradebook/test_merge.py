"""Two TAs' folders, merged again and again."""

import os
import shutil
from pathlib import Path

import pytest

from autograder.canvas.graded import read_class
from autograder.canvas.handback import handback_files
from autograder.commands import rescale
from autograder.errors import GraderError
from autograder.gradebook.manual_file import HEADER
from tests.gradebook.classroom import METRICS, REVIEWS, Classroom
from tests.marking.pages import Requests
from tests.support import rows, write

GRADEBOOK = "Student,ID,Assignment 3 (55)\nOne,1,\nTwo,2,\n"
BOTH_WAYS = pytest.mark.parametrize("how", ["save", "mark"], ids=["page", "spreadsheet"])


@pytest.fixture
def new_ta(tmp_path, monkeypatch, capsys):
    def make(name):
        room = Classroom(tmp_path / name, monkeypatch, capsys)
        room.set_rubric(late={"percent_per_day": 10})
        room.upload("one_1", share=0.5)
        room.upload("two_LATE_2")
        room.grade()
        return room

    return make


@pytest.fixture
def ours(new_ta):
    return new_ta("ours")


@pytest.fixture
def theirs(new_ta):
    return new_ta("theirs")


def marks(room, label="one"):
    by_item = room.store.rows(room.key(label))
    return {item: sorted(each.points for each in typed) for item, typed in by_item.items()}


def without_its_folder(room):
    """As an earlier release began the file."""
    room.save_sheet([{name: row[name] for name in HEADER} for row in rows(room.manual)])


@pytest.mark.parametrize("order", [("manual", "out"), ("out", "manual")], ids="-".join)
def test_a_fix_arrives_whichever_of_their_file_and_folder_comes_first(ours, theirs, order):
    theirs.adopt_fix("one", share=1, deduction=4, reason="One wrong name")
    for what in order * 2:
        ours.merge(getattr(theirs, what))
    assert ours.grades == theirs.regraded()
    assert (ours.grades["one"]["auto_score"], ours.grades["one"]["adjustment"]) == ("80", "-4")


def test_their_row_never_stands_for_our_fix(ours, theirs):
    ours.adopt_fix("one", share=0.75, deduction=2, reason="Ours")
    theirs.adopt_fix("one", share=1, deduction=2, reason="Theirs")
    ours.merge(theirs.manual)
    assert ours.grades["one"]["auto_score"] == "40"
    ours.save("one", "adopted-fix", 2, "Theirs")
    assert "no graded fix is here" in ours.regraded()["one"]["flags"]
    ours.merge(theirs.out)
    ours.save("one", "adopted-fix", 3, "Theirs")
    assert (ours.regraded()["one"]["auto_score"], ours.grades["one"]["flags"]) == ("80", "")


@BOTH_WAYS
@pytest.mark.parametrize("is_old_file", [False, True], ids=["today's", "an earlier release's"])
def test_their_corrections_and_withdrawals_travel(ours, theirs, how, is_old_file):
    if is_old_file:
        without_its_folder(theirs)
    decide = getattr(theirs, how)
    decide("one", REVIEWS, 9)
    decide("one", "excused", "", "Away")
    ours.merge(theirs.manual)
    for points in (7, 9):
        decide("one", REVIEWS, points)
        decide("one", "excused", "", "")
        said = ours.merge(theirs.manual)
        assert marks(ours) == {REVIEWS: [str(points)]}
        assert f"to {points}." in said and ("excused was withdrawn" in said) == (points == 7)
    decide("one", "excused", "", "Away")
    ours.merge(theirs.out)
    assert ours.grades["one"]["excused"] == "Away"


def test_a_deleted_row_is_a_withdrawal_but_an_extract_withdraws_nothing(ours, theirs):
    theirs.mark("one", "excused", "", "Away")
    theirs.mark("two", REVIEWS, 9)
    ours.merge(theirs.manual)
    whole = rows(theirs.manual)
    theirs.save_sheet([row for row in whole if row["item"] == METRICS])
    ours.merge(theirs.manual)
    assert (marks(ours), marks(ours, "two")) == ({"excused": [""]}, {REVIEWS: ["9"]})
    theirs.save_sheet([row for row in whole if row["item"] != "excused"])
    ours.merge(theirs.manual)
    assert (marks(ours), marks(ours, "two")) == ({}, {REVIEWS: ["9"]})


@BOTH_WAYS
def test_an_older_copy_of_their_file_undoes_nothing(ours, theirs, how, tmp_path):
    getattr(theirs, how)("one", REVIEWS, 9)
    older = Path(shutil.copy2(theirs.manual, tmp_path / "older.csv"))
    if how == "save":  # the page's saves are in order whatever the files' dates
        os.utime(older, (4e9, 4e9))
    getattr(theirs, how)("one", REVIEWS, 7)
    ours.merge(theirs.manual)
    assert "a later copy" in ours.merge(older)
    assert marks(ours) == {REVIEWS: ["7"]}


@pytest.mark.parametrize("is_old_file", [False, True], ids=["today's", "an earlier release's"])
def test_a_third_tas_empty_rows_withdraw_nothing(ours, theirs, new_ta, is_old_file, tmp_path):
    third = new_ta("third")
    for room, label in ((theirs, "one"), (third, "two")):
        if is_old_file:
            without_its_folder(room)
        room.mark(label, REVIEWS, 9)
        ours.merge(Path(shutil.copy(room.manual, tmp_path / "downloaded.csv")))
    assert marks(ours) == marks(ours, "two") == {REVIEWS: ["9"]}


@BOTH_WAYS
def test_our_own_mark_does_not_come_back_through_their_file(ours, theirs, how):
    getattr(ours, how)("one", REVIEWS, 9)
    theirs.merge(ours.manual)
    getattr(ours, how)("one", REVIEWS, 7)
    ours.merge(theirs.manual)
    assert marks(ours) == {REVIEWS: ["7"]}


def test_a_copy_of_our_folder_merges_like_any_other(ours, theirs):
    ours.mark("one", REVIEWS, 9)
    shutil.rmtree(theirs.out)
    shutil.copytree(ours.out, theirs.out)
    ours.save("two", REVIEWS, 1)
    theirs.save("two", REVIEWS, 2)
    theirs.save("one", REVIEWS, 7)
    ours.merge(theirs.out)
    assert (marks(ours), marks(ours, "two")) == ({REVIEWS: ["7"]}, {REVIEWS: ["1", "2"]})


@BOTH_WAYS
def test_two_copies_of_our_folder_are_two_tas(ours, theirs, new_ta, how):
    for item in (REVIEWS, METRICS, "adjustment"):
        ours.save("one", item, 5, "Inherited")
    copies = {REVIEWS: theirs, METRICS: new_ta("third")}
    for item, room in copies.items():
        shutil.rmtree(room.out)
        shutil.copytree(ours.out, room.out)
        getattr(room, how)("two", item, 7)
    for room in [*copies.values()] * 2:
        assert "later copy" not in ours.merge(room.manual)
    assert marks(ours, "two") == {REVIEWS: ["7"], METRICS: ["7"]}


def test_a_mark_that_is_taken_for_an_earlier_one_of_ours_is_named(ours, theirs, new_ta):
    copy = new_ta("copy")
    shutil.copy(ours.manual, copy.manual)
    copy.mark("one", REVIEWS, 7)
    theirs.merge(copy.manual)
    assert f"one: {REVIEWS} is 7 there" in ours.merge(theirs.out)


@pytest.fixture
def clashing(ours, theirs):
    for label in ("one", "two"):
        ours.save(label, REVIEWS, 12)
        ours.save(label, METRICS, 8)
    ours.save("two", "days-late", 0, "Extension")
    theirs.save("two", "days-late", 2, "By email")
    ours.grade(gradebook=write(ours.folder, {"g.csv": GRADEBOOK}) / "g.csv")
    ours.merge(theirs.manual)
    return ours


def test_a_clash_says_whose_is_whose_and_holds_the_student_back_everywhere(clashing, theirs):
    flags = clashing.grades["two"]["flags"]
    assert 'Your row says 0, "Extension"' in flags and f"from {theirs.manual} says 2" in flags
    clashing.save("two", "dealt-with", "", flags)
    assert clashing.regraded()["two"]["status"] == "review"
    assert clashing.column("total") == {"one": "60", "two": ""}
    assert [row["ID"] for row in rows(clashing.out / "canvas_import.csv")] == ["1"]
    students = read_class(clashing.store)
    assert [each.total for each in students] == [60, None]
    assert list(handback_files(students)[1]) == ["two"]
    assert "Dealt with" not in Requests(clashing.out).view("two")["parts"]["flags"]


@pytest.mark.parametrize("how", ["page", "clear", "delete"])
def test_a_settled_clash_stays_settled(clashing, theirs, how):
    sheet = rows(clashing.manual)
    if how == "page":
        clashing.save("two", "days-late", 0, "Extension")
    elif how == "clear":
        sheet[-1].update(points="", comment="")
        clashing.save_sheet(sheet)
    else:
        clashing.save_sheet(sheet[:-1])
    for source in (theirs.manual, theirs.out):
        clashing.merge(source)
        assert clashing.grades["two"]["total"] == "100"
    if how != "delete":
        theirs.merge(clashing.manual)
        assert theirs.grades["two"]["total"] == "100"


def test_two_tas_who_each_turn_down_the_others_mark_lose_neither(clashing, theirs):
    theirs.merge(clashing.manual)
    for room, unwanted in ((clashing, "By email"), (theirs, "Extension")):
        sheet = rows(room.manual)
        next(row for row in sheet if row["comment"] == unwanted).update(points="", comment="")
        room.save_sheet(sheet)
    for _ in range(2):
        clashing.merge(theirs.manual)
        assert marks(clashing, "two")["days-late"] == ["0", "2"]


def test_equal_points_in_different_words_agree(ours, theirs):
    ours.save("two", "days-late", 0, "Extension")
    theirs.mark("two", "days-late", "0,0", "Granted by email")
    ours.merge(theirs.manual)
    assert (ours.grades["two"]["penalty"], ours.grades["two"]["status"]) == ("0", "graded")
    theirs.mark("two", "days-late", "", "")
    ours.merge(theirs.manual)
    assert ours.grades["two"]["late"] == "counted as on time (Extension)"


def test_a_row_that_waits_for_its_student_follows_their_correction(ours, theirs):
    theirs.add("three")
    for points in (5, 6):
        theirs.mark("three", REVIEWS, points)
        ours.merge(theirs.manual)
    ours.add("three")
    theirs.mark("three", REVIEWS, 7)
    ours.merge(theirs.manual)
    assert marks(ours, "three") == {REVIEWS: ["7"]}


@pytest.mark.parametrize("what", ["out", "manual"])
def test_a_folder_is_not_merged_into_itself(ours, what):
    with pytest.raises(GraderError, match="holds your own marks"):
        ours.merge(getattr(ours, what))


@pytest.mark.parametrize("what", ["out", "manual"])
def test_another_assignments_marks_are_refused(ours, theirs, what):
    theirs.next_assignment()
    theirs.grade()
    theirs.mark("one", "excused", "", "Away")
    with pytest.raises(GraderError, match="Spam or ham"):
        ours.merge(getattr(theirs, what))
    assert marks(ours) == {}


def test_an_edited_title_is_still_the_same_assignment(ours, theirs):
    theirs.mark("one", REVIEWS, 9)
    ours.set_rubric(title="Homework 3, corrected")
    ours.grade()
    ours.merge(theirs.manual)
    assert marks(ours) == {REVIEWS: ["9"]}


def reweigh(*rooms):
    for room in rooms:
        room.set_rubric({REVIEWS: 24, "output-format": 12})
        room.grade()


def test_a_mark_that_was_typed_again_for_a_new_worth_is_not_scaled_by_the_other_ta(ours, theirs):
    theirs.mark("one", REVIEWS, 4)
    reweigh(ours, theirs)
    theirs.mark("one", REVIEWS, 9)
    theirs.grade()
    ours.merge(theirs.manual)
    rescale.run(ours.out)
    assert marks(ours) == {REVIEWS: ["9"]}


def test_an_override_that_gives_no_worth_is_listed_with_ours(ours, theirs):
    theirs.mark("one", "output-format", 6, "Agreed")
    reweigh(ours)
    assert "output-format is overridden: 6 of 12" in ours.merge(theirs.manual)


@pytest.mark.parametrize("comment", ["", "Other words"])
def test_equal_points_out_of_other_worths_clash(ours, theirs, comment):
    reweigh(ours)
    ours.save("one", REVIEWS, 8)
    theirs.save("one", REVIEWS, 8, comment)
    assert "you both filled in" in ours.merge(theirs.manual)
    assert "(out of 12)" in ours.grades["one"]["flags"]


@BOTH_WAYS
def test_rescaling_their_mark_does_not_block_their_later_changes(ours, theirs, how):
    for label in ("one", "two"):
        getattr(theirs, how)(label, REVIEWS, 5)
    ours.merge(theirs.manual)
    reweigh(ours, theirs)
    rescale.run(ours.out)
    ours.merge(theirs.manual)
    assert marks(ours) == {REVIEWS: ["10"]}
    getattr(theirs, how)("one", REVIEWS, "")
    theirs.merge(ours.manual)
    assert (marks(theirs), marks(theirs, "two")) == ({}, {REVIEWS: ["10"]})
    getattr(theirs, how)("two", REVIEWS, 13)
    ours.merge(theirs.manual)
    assert (marks(ours), marks(ours, "two")) == ({}, {REVIEWS: ["13"]})


def test_a_clash_that_comes_back_still_says_which_row_is_ours(clashing, theirs):
    theirs.merge(clashing.manual)
    assert 'Your row says 2, "By email"' in theirs.grades["two"]["flags"]


def test_a_mark_that_an_earlier_release_merged_does_not_undo_its_withdrawal(ours, theirs):
    for room in (ours, theirs):
        without_its_folder(room)
        room.mark("one", REVIEWS, 7)
        room.grade()
    ours.mark("one", REVIEWS, "")
    said = ours.merge(theirs.manual)
    assert marks(ours) == {} and "since changed" in said and "does not name its assignment" in said


def test_a_merge_counts_what_it_took(ours, theirs):
    for room in (ours, theirs):
        room.save("one", REVIEWS, 9)
    theirs.save("two", REVIEWS, 7)
    assert "Rows taken: 1. The same as yours: 1." in ours.merge(theirs.manual)
