import random
from dataclasses import replace
from datetime import datetime

import pytest

from autograder.canvas.graded import FeedbackFiles, Graded
from autograder.canvas.push import Push
from autograder.errors import GraderError
from tests.support import write


class Course:
    """A class that is graded here and has handed in on Canvas."""

    def __init__(self, canvas, api, out):
        self.canvas, self.api, self.out = canvas, api, out
        self.students = {}

    def add(self, user, total=90, graded=(), **submission):
        row = self.canvas.submit(user, f"S, {user}", **{"files": {"a.py": ""}} | submission)
        feedback = FeedbackFiles(f"<p>For {user}".encode(), b"")
        files = {str(file["id"]): file["display_name"] for file in row["attachments"]}
        student = Graded(f"s{user}", feedback, total, str(user), attachments=files)
        self.students[user] = replace(student, **dict(graded))
        return row

    def change(self, user, **fields):
        self.students[user] = replace(self.students[user], **fields)

    def plan(self, *overwrite):
        return Push(self.api, self.out, list(self.students.values()), 100, overwrite)

    def push(self, *overwrite):
        return [(step.student, failure) for step, failure in self.plan(*overwrite).send()]

    def held(self):
        return {step.student: step.held for step in self.plan().steps if step.held}

    def state(self):
        rows = self.canvas.rows.items()
        return {user: (row["score"], len(row["submission_comments"])) for user, row in rows}


@pytest.fixture
def course(canvas, api, tmp_path):
    return Course(canvas, api, tmp_path)


def test_a_plan_changes_nothing_and_a_push_posts_once(course, canvas):
    course.add(1, 92.5, {"comments": ["Analysis: good <examples>."]})
    assert [(step.before, step.total, step.sends) for step in course.plan().steps] == [
        (None, 92.5, True)
    ]
    assert {request.method for request in canvas.requests} == {"GET"}
    assert course.push() == [("s1", "")]
    assert course.push() == []
    assert course.state() == {1: (92.5, 1)}
    assert canvas.feedback(1) == [("feedback.html", "<p>For 1")]
    [text] = canvas.comments_seen(1)
    assert text.startswith("92.5 of 100 points.") and "good <examples>." in text
    assert canvas.token not in (course.out / "canvas_sent.json").read_text()


def test_a_regrade_replaces_our_own_grade_even_back_to_the_first(course):
    course.add(1)
    for posts, total in enumerate([90, 95, 90], start=1):
        course.change(1, total=total)
        course.push()
        assert course.state() == {1: (total, posts)}


def test_who_is_held_back(course, canvas):
    course.add(1, None)
    course.add(2, None, {"status": "error"})
    course.add(3, excused=True)
    course.add(4, graded={"excused": True})
    course.add(5)
    canvas.submit(5, "S, 5", {"a.py": "mended"})
    course.add(6)
    canvas.grade(6, 70)
    course.add(7, graded={"canvas_id": ""})
    course.add(8)
    del canvas.rows[8]
    canvas.enrol(9, "Absent, A")
    before = course.state()
    causes = {
        "s1": "not fully marked",
        "s2": "could not be graded",
        "s3": "excused in Canvas",
        "s4": "excused here",
        "s5": "resubmitted",
        "s6": "changed in Canvas, to 70",
        "s7": "no Canvas id",
        "s8": "not in this assignment",
        "S, 7": "not in this class",
    }
    held = course.held()
    assert {name: cause for name, cause in causes.items() if cause in held.pop(name)} == causes
    assert (held, course.push(), course.state()) == ({}, [], before)
    assert course.push("s6", "s5", "s3") == [("s6", "")]
    assert course.state()[6] == (90, 1)


@pytest.mark.parametrize("typed", [70, 90, None])
def test_a_grade_changed_or_cleared_after_a_push_stays(course, canvas, typed):
    course.add(1)
    course.push()
    course.change(1, total=95)
    course.push()
    canvas.rows[1]["score"] = typed
    course.change(1, total=96)
    assert "changed in Canvas" in course.held()["s1"]


def test_a_grade_that_was_imported_gets_its_feedback_and_becomes_ours(course, canvas):
    course.add(1)
    canvas.grade(1, 90)
    assert not course.plan().steps[0].posts_grade
    course.push()
    course.change(1, total=95)
    course.push()
    assert course.state() == {1: (95, 2)}


def test_a_resubmitted_text_entry_is_told_by_its_time_or_its_attempt(course, canvas):
    course.add(1, files={}, body="a link")
    assert course.held() == {}
    row = canvas.submit(1, "S, 1", body="another link", seconds_late=-60)
    assert "resubmitted" in course.held()["s1"]
    course.change(1, submitted=datetime.fromisoformat(row["submitted_at"].replace("Z", "+00:00")))
    assert course.held() == {}
    canvas.submit(1, "S, 1", body="a third", seconds_late=-30)
    assert "resubmitted" in course.held()["s1"]


def test_a_resubmission_with_the_same_total_is_marked_as_graded(course, canvas):
    course.add(1)
    course.push()
    course.add(1)
    course.push()
    assert canvas.rows[1]["grade_matches_current_submission"]


def test_a_change_during_the_push_is_seen(course, canvas):
    for user in (1, 2):
        course.add(user)
    sending = course.plan().send()
    next(sending)
    canvas.grade(2, 50)
    assert "changed in Canvas" in next(sending)[0].held
    assert course.state() == {1: (90, 1), 2: (50, 0)}


def test_lateness_is_never_charged_twice_nor_despite_an_extension(course, canvas):
    canvas.late_deduction = 10
    course.add(1, 81, {"penalty": 9}, seconds_late=60)
    course.add(2, 90, {"has_extension": True}, seconds_late=60)
    course.add(3, 90, seconds_late=60)
    course.add(4, 90)
    assert [("again" in why, "extension" in why) for why in course.held().values()] == [
        (True, False),
        (False, True),
    ]
    assert course.plan().steps[2].notes == ["Canvas will take off its own late penalty"]
    assert (course.push(), course.push()) == ([("s3", ""), ("s4", "")], [])
    assert course.state() == {1: (None, 0), 2: (None, 0), 3: (80, 1), 4: (90, 1)}


def test_a_groups_one_grade_overwrites_no_member(course, canvas):
    for user, total, group in [(1, 90, 1), (2, 90, 1), (3, 90, 2), (4, 80, 2), (5, 90, 3)]:
        course.add(user, total, group=group)
    course.add(6, group=3, excused=True)
    course.push()
    course.push()
    assert course.state() == {1: (90, 1), 2: (90, 1), **dict.fromkeys([3, 4, 5, 6], (None, 0))}
    canvas.settings["grade_group_students_individually"] = True
    course.push()
    assert [score for score, _ in course.state().values()] == [90, 90, 90, 80, 90, None]


def test_a_group_that_was_downloaded_once_all_get_the_comment(course, canvas):
    row = course.add(1, group=1)
    canvas.submit(2, "S, 2", group=1, attachments=row["attachments"])
    assert course.held() == {}
    course.push()
    course.change(1, total=95)
    course.push()
    assert course.state() == {1: (95, 2), 2: (95, 2)}


def test_a_student_who_resubmitted_gets_the_feedback_under_their_attempt(course, canvas):
    for _ in range(3):
        course.add(1)
        assert (course.push(), course.push()) == ([("s1", "")], [])
        assert len(canvas.comments_seen(1)) == 1


def test_a_comment_with_angle_brackets_arrives_whole_and_once(course, canvas):
    comment = "Name it <netid>_hw.py, and use good<bad & not &lt;."
    course.add(1, graded={"comments": [comment]})
    assert (course.push(), course.push()) == ([("s1", "")], [])
    assert [comment in text for text in canvas.comments_seen(1)] == [True]


def test_points_on_a_gpa_scale_stay_points(course, canvas):
    canvas.settings["grading_type"] = "gpa_scale"
    course.add(1, 4)
    assert (course.push(), course.state()) == ([("s1", "")], {1: (4, 1)})


def test_canvass_own_zero_for_missing_work_is_replaced_but_a_teachers_is_not(course, canvas):
    for user, grader in ((1, None), (2, 900)):
        canvas.enrol(user, f"S, {user}")
        canvas.grade(user, 0, grader)
        course.add(user, seconds_late=60)
    course.push()
    assert course.state() == {1: (90, 1), 2: (0, 0)}


def test_each_member_of_a_group_gets_only_their_own_feedback(course, canvas):
    course.add(2, group=1)
    course.add(1, group=1)
    course.push()
    assert [canvas.feedback(user) for user in (1, 2)] == [
        [("feedback.html", "<p>For 1")],
        [("feedback.html", "<p>For 2")],
    ]


@pytest.fixture
def regrouped(course, canvas):
    for user, total, group in [(1, 90, 1), (2, 90, 1), (3, 60, 2), (4, 60, 2), (5, 70, 3)]:
        course.add(user, total, group=group)
    canvas.groups[3] = 1
    return course


def test_groups_that_changed_after_handing_in_are_held_back(regrouped, canvas):
    assert ["group has changed" in why for why in regrouped.held().values()] == [True] * 4
    regrouped.push()
    assert [score for score, _ in regrouped.state().values()] == [None, None, None, None, 70]
    canvas.settings["grade_group_students_individually"] = True
    regrouped.push()
    assert [score for score, _ in regrouped.state().values()] == [90, 90, 60, 60, 70]


def test_if_canvas_hides_the_members_a_push_stops_at_the_first_wrong_grade(regrouped, canvas):
    canvas.intercept = lambda request: (404, {}) if "group_members" in request.path else None
    with pytest.raises(GraderError, match="also gave s1's grade to S, 3"):
        regrouped.push()
    assert canvas.feedback(3) == []


def test_an_inactive_student_is_graded_and_the_test_student_is_left_out(course, canvas):
    course.add(1)
    canvas.inactive.add(1)
    canvas.submit(2, "Student, Test", {"a.py": ""})
    assert (course.held(), course.push()) == ({}, [("s1", "")])
    assert course.state() == {1: (90, 1), 2: (None, 0)}


def test_a_late_upload_that_does_not_count_is_not_charged_by_canvas(course, canvas):
    canvas.late_deduction = 10
    course.add(1, graded={"is_earlier_attempt": True}, seconds_late=60)
    assert "an earlier attempt counts" in course.held()["s1"]


def test_a_students_own_comment_does_not_count_as_feedback(course, canvas):
    course.add(1)
    course.push()
    canvas.comment(1, "Why? (Feedback version 00000000)", author=1)
    assert course.push() == []


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"published": False}, "not published"),
        ({"moderated_grading": True}, "moderated"),
        ({"grading_type": "pass_fail"}, "Complete/Incomplete"),
        ({"grading_type": "not_graded"}, "not graded"),
        ({"points_possible": 50}, "out of 50"),
    ],
)
def test_an_assignment_that_does_not_fit_is_refused(course, canvas, setting, cause):
    canvas.settings |= setting
    with pytest.raises(GraderError, match=cause):
        course.plan()


def test_two_totals_for_one_student_are_refused(course):
    course.add(1)
    course.add(2, graded={"canvas_id": "1"})
    with pytest.raises(GraderError, match="s1 and s2"):
        course.plan()


def test_a_push_stops_when_canvas_is_down(course, canvas):
    for user in range(1, 6):
        course.add(user)
    canvas.intercept = lambda request: (503, b"") if request.method == "PUT" else None
    with pytest.raises(GraderError, match="3 failures"):
        course.push()


@pytest.mark.parametrize("seed", range(4))
def test_whatever_fails_nothing_is_posted_twice(course, canvas, seed):
    chance = random.Random(seed)

    def unreliable(request):
        luck = chance.random()
        if luck < 0.1:
            canvas.answer(request)  # Canvas acts, and its answer is lost
        return "hang up" if luck < 0.15 else (500, b"") if luck < 0.2 else None

    for user in (1, 2, 3):
        course.add(user)
    for posts, total in enumerate([90, 95], start=1):
        for user in course.students:
            course.change(user, total=total)
        canvas.intercept = unreliable
        for _ in range(3):
            try:
                course.push()
            except GraderError:
                continue
        canvas.intercept = lambda request: None
        course.push()
        assert course.state() == dict.fromkeys([1, 2, 3], (total, posts))


def test_a_grade_whose_answer_was_lost_is_still_known_as_ours(course, canvas):
    course.add(1)
    canvas.intercept = lambda r: canvas.answer(r) and "hang up" if r.method == "PUT" else None
    assert "failed" in course.push()[0][1]
    course.change(1, total=95)
    assert course.held() == {}


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ('{"version": 2}', "newer")])
def test_a_record_that_cannot_be_read_is_named(course, text, cause):
    write(course.out, {"canvas_sent.json": text})
    with pytest.raises(GraderError, match=cause):
        course.plan()
