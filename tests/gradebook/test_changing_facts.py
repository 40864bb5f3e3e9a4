"""The assignment, the work, an item's worth or the deadline changes after a person has decided."""

import errno
import os
import shutil

import pytest

from autograder.commands import rescale
from autograder.errors import GraderError
from tests.gradebook.classroom import METRICS, PROGRAM, REVIEWS
from tests.marking.pages import Requests
from tests.support import files_of, write

TEN_A_DAY = {"percent_per_day": 10}


@pytest.fixture
def marked(room):
    room.upload("one_1")
    room.upload("two_LATE_2")
    room.grade()
    for student, points in (("one", 9), ("two", 12)):
        room.mark(student, REVIEWS, points, "Well put")
        room.mark(student, METRICS, 8)
    room.grade()
    return room


def test_the_next_assignment_is_refused_where_a_person_has_decided_anything(room):
    room.hand_in("one", "two")
    room.grade()
    room.mark("one", "excused", "", "Away")
    room.grade()
    before = room.manual.read_bytes(), room.grades, files_of(room.out / "students")
    room.next_assignment()
    with pytest.raises(GraderError, match=r"another assignment.*OUT="):
        room.grade()
    assert (room.manual.read_bytes(), room.grades, files_of(room.out / "students")) == before


def test_another_number_in_the_title_is_another_assignment_even_with_the_same_work(marked):
    marked.set_rubric(title="LING 471, Assignment 5")
    with pytest.raises(GraderError, match="the number in the title"):
        marked.grade()


def test_otherwise_the_next_assignment_starts_afresh(room):
    room.hand_in("one", "two", "three")
    room.grade()
    room.withdraw("three")
    room.next_assignment()
    printed = room.grade()
    assert "takes its place" in printed and "changed since" not in printed
    assert sorted(path.name for path in (room.out / "students").iterdir()) == ["one", "two"]
    assert "three" not in room.manual.read_text()
    assert len(room.store.attempts(room.key("one"))) == 1


def test_last_weeks_manual_csv_is_not_used_in_a_new_folder(marked):
    marked.next_assignment()
    last_weeks, marked.out = marked.manual, write(marked.folder / "next", {})
    shutil.copy(last_weeks, marked.out)
    with pytest.raises(GraderError, match=r"has marks for .*Assignment 3"):
        marked.grade()


def test_a_rubric_that_is_moved_retitled_and_reweighted_is_the_same_assignment(marked):
    marked.rubric = marked.folder / "moved.yaml"
    marked.set_rubric({"program-runs": 5}, title="Homework 3", late=TEN_A_DAY)
    assert marked.regraded()["one"]["total"] == "98"


@pytest.mark.parametrize("decision", [("days-late", 1), ("adjustment", 10)])
def test_a_favour_is_flagged_when_the_deadline_moves_past_the_hand_in(room, decision):
    when = "  :created_at: 2026-05-03 12:00:00 Z\n"
    write(
        room.download,
        {"submission_metadata.yml": f"s1:\n  :submitters: [{{':name': one}}]\n{when}"},
    )
    room.hand_in("s1")
    room.set_rubric(late=TEN_A_DAY | {"due": "2026-05-01 00:00+00:00"})
    room.grade()
    room.mark("one", *decision, "A favour")
    assert "when you set" not in room.grade()
    room.set_rubric(late=TEN_A_DAY | {"due": "2026-05-04 00:00+00:00"})
    for _ in range(2):
        assert f"was 3 days late when you set {decision[0]}" in room.grade()
        assert room.grades["one"]["status"] == "review"
    room.save("one", *decision, "A favour")
    assert room.regraded()["one"]["status"] == "graded"


def test_new_code_after_a_fix_is_said_with_a_choice(marked):
    marked.adopt_fix("one", share=0.5, deduction=0, reason="Why")
    marked.upload("one_1", share=0.75)
    assert "your copy of the earlier code is still what is graded" in marked.grade()
    flags = Requests(marked.out).view("one")["parts"]["flags"]
    assert "Grade the new code" in flags and "My marks still stand" in flags


def test_every_attempt_is_kept_and_the_latest_counts(marked):
    for share in (0.75, 0.5, 0.5):
        marked.upload("one_1", share=share)
        marked.grade()
    folder = marked.out / "students" / "one"
    codes = [folder / "attempts" / "1", folder / "attempts" / "2", folder]
    assert [(each / "code" / PROGRAM).read_text() for each in codes] == ["1\n", "0.75\n", "0.5\n"]
    assert marked.grades["one"]["auto_score"] == "40"
    marked.set_rubric({"program-runs": 24})
    marked.grade()
    attempts = marked.store.assessment(marked.key("one")).attempts
    assert [each.auto_score for each in attempts] == [100, 75, 50]


def test_the_best_attempt_is_chosen_after_lateness(marked):
    marked.set_rubric(late=TEN_A_DAY, resubmissions="best")
    marked.upload("one_1", share=0.5)
    assert marked.regraded()["one"]["total"] == "97"
    assert "your attempt 1 of 2" in (marked.out / "students" / "one" / "feedback.md").read_text()
    assert (marked.out / "students" / "one" / "code" / PROGRAM).read_text() == "1\n"

    marked.upload("three_3", share=0.9)
    marked.grade()
    marked.upload("three_LATE_3", share=1)
    assert (marked.regraded()["three"]["auto_score"], marked.grades["three"]["late"]) == ("72", "")
    for days, auto_score in ((0, "80"), (3, "72")):
        marked.save("three", "days-late", days, "Agreed")
        row = marked.regraded()["three"]
        assert (row["auto_score"], row["penalty"], row["flags"]) == (auto_score, "0", "")


def test_an_earlier_attempt_keeps_its_days_late_or_is_flagged(marked):
    marked.set_rubric(late=TEN_A_DAY, resubmissions="best")
    marked.save("two", "days-late", 3, "By its date")
    marked.upload("two_LATE_2", share=0.9)
    assert (marked.regraded()["two"]["auto_score"], marked.grades["two"]["penalty"]) == ("80", "30")
    marked.save("two", "days-late", 4, "By the new date")
    assert "did not say how late it was" in marked.regraded()["two"]["flags"]


@pytest.mark.parametrize(("policy", "total"), [("best", "97"), ("latest", "0")])
def test_a_broken_upload_after_a_marked_one(marked, policy, total):
    marked.set_rubric(resubmissions=policy)
    marked.withdraw("one_1_*")
    write(marked.download, {"one_1_10_work.zip": "not a zip"})
    assert "could not be opened" in marked.grade()
    marked.save("one", "zero", "", "Nothing usable came.")
    assert marked.regraded()["one"]["total"] == total


def test_an_old_download_is_flagged(room):
    for day, share in ((1, 0.5), (2, 1), (1, 0.5)):
        entry = f"s1:\n  :submitters: [{{':name': one}}]\n  :created_at: 2026-05-0{day} 12:00:00 Z"
        write(room.download, {"submission_metadata.yml": entry})
        room.hand_in("s1", share=share)
        room.grade()
    assert "Is this an old download?" in room.grades["one"]["flags"]


def test_adding_does_not_let_the_next_assignment_in(room):
    room.hand_in("one", "two")
    room.grade()
    room.mark("one", REVIEWS, 9)
    room.next_assignment()
    with pytest.raises(GraderError, match="another assignment"):
        room.grade(add=True)


def test_a_mark_that_stood_at_one_new_worth_is_scaled_from_that(marked):
    marked.set_rubric({REVIEWS: 18})
    marked.grade()
    marked.mark("one", REVIEWS, 9, "Well put", out_of=18)
    marked.set_rubric({REVIEWS: 36})
    marked.grade()
    rescale.run(marked.out)
    assert marked.column(f"item:{REVIEWS}") == {"one": "18", "two": "36"}


def test_correcting_the_titles_number_keeps_earlier_attempts(room):
    for share, number in ((1, 2), (0.5, 2), (0.5, 3)):
        room.set_rubric(title=f"Assignment {number}", resubmissions="best")
        room.hand_in("one", share=share)
        assert room.regraded()["one"]["auto_score"] == "80"


def test_marks_are_flagged_only_when_the_attempt_that_counts_changes(marked):
    marked.upload("three_3", share=0.5)
    marked.set_rubric(resubmissions="best")
    marked.grade()
    marked.mark("three", REVIEWS, 9)
    for share, is_flagged in ((0.25, False), (1, True)):
        marked.upload("three_3", share=share, write_up=f"Draft {share}")
        assert ("The work changed" in marked.regraded()["three"]["flags"]) == is_flagged


def test_rescaling_shows_each_mark_and_keeps_its_comment_and_its_work(marked):
    marked.mark("one", "output-format", 6, "Agreed")
    marked.grade()
    marked.set_rubric({REVIEWS: 15, METRICS: 5, "output-format": 3})
    marked.upload("two_LATE_2", write_up="Rewritten")
    assert "make rescale" in marked.grade()
    rescale.run(marked.out)
    printed = marked.capsys.readouterr().out
    for line in (f"{REVIEWS} 9 of 12 -> 11.25 of 15", f"{METRICS} 8 of 8 -> 5 of 5"):
        assert f"one: {line}" in printed
    assert "one: output-format 6 of " in printed
    assert marked.column("manual_score") == {"one": "16.25", "two": "20"}
    assert marked.column("status") == {"one": "graded", "two": "review"}
    assert "Well put" in (marked.out / "students" / "one" / "feedback.md").read_text()
    rescale.run(marked.out)
    assert "No mark is out of an older worth" in marked.capsys.readouterr().out
    assert marked.regraded()["one"]["manual_score"] == "16.25"


def test_an_upload_that_cannot_be_opened_can_be_given_0_until_it_can(room):
    room.hand_in("one")
    write(room.download, {"two.zip": "not a zip"})
    room.grade()
    room.save("two", "zero", "", "You did not answer my emails.")
    assert (room.regraded()["two"]["total"], room.grades["two"]["status"]) == ("0", "graded")
    assert "my emails" in (room.out / "students" / "two" / "feedback.md").read_text()
    room.withdraw("two.zip")
    room.hand_in("two")
    assert "the zero row was not used" in room.grade()
    assert room.grades["two"]["auto_score"] == "80"


def test_a_reason_that_a_spreadsheet_spoilt_reaches_no_student(marked):
    marked.mark("one", "adjustment", "\u2212 2", "#NAME?")
    marked.mark("one", METRICS, 8, "#NAME?")
    assert "has turned the comment into #NAME?" in marked.grade()
    assert marked.grades["one"]["total"] == "95"
    assert "NAME" not in (marked.out / "students" / "one" / "feedback.html").read_text()


def test_a_full_disk_is_named_with_its_remedy_and_loses_nothing(marked, monkeypatch):
    def is_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match=r"Free some space.*out/"):
        patch.setattr(os, "fsync", is_full)
        marked.save("one", REVIEWS, 1)
    assert marked.regraded()["one"]["total"] == "97"
