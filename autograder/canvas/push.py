"""Sends grades and feedback, in such a way that stopping at any moment does no harm."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.canvas.api import Api, AssignmentSettings
from autograder.canvas.client import CallFailed
from autograder.canvas.graded import Graded
from autograder.canvas.plan import FEEDBACK_FILE, Planner, Posting
from autograder.errors import GraderError
from autograder.gradebook.stored import read_stored, write_stored
from autograder.text import one_line, points

SENT_FILE = "canvas_sent.json"
MAX_FAILURES_IN_A_ROW = 3


@dataclass(frozen=True)
class _SentScores:
    """The scores that we posted, by which to tell them from grades typed into Canvas."""

    # By the assignment's address, then by user id. Two scores mean that a call may not have landed.
    scores: dict[str, dict[int, list[float | None]]]


class Push:
    """Reads Canvas and makes a plan, `steps`. Only `send` changes anything."""

    def __init__(
        self, api: Api, out: Path, students: list[Graded], out_of: float, overwrite: Collection[str]
    ) -> None:
        _check_ids(students)
        self.api = api
        self.path = out / SENT_FILE
        self.sent = read_stored(self.path, _SentScores) or _SentScores({})
        self.settings = api.settings()
        _check_settings(self.settings, out_of)
        self.deducts = api.deducts_for_lateness()
        rows = {row.user_id: row for row in api.submissions()}
        for user in {int(graded.canvas_id) for graded in students if graded.canvas_id} - set(rows):
            if row := api.unlisted_submission(user):
                rows[user] = row
        self.planner = Planner(
            self.settings,
            bool(self.deducts),
            rows,
            {int(graded.canvas_id): graded for graded in students if graded.canvas_id},
            self.sent.scores.setdefault(api.address, {}),
            frozenset(overwrite),
        )
        for user in self.planner.graded:
            self._look_up_group(user)
        self.steps = [self.planner.posting_for(graded) for graded in students]
        known = {*self.planner.graded, *(user for step in self.steps for user in step.members)}
        self.steps += [
            Posting(row.name, "handed in on Canvas, but is not in this class; pull and grade again")
            for user, row in self.planner.rows.items()
            if row.submitted_at and user not in known
        ]

    def _look_up_group(self, user: int) -> None:
        """Asks who is in a student's group today, since they all get the group's grade."""
        row, settings = self.planner.rows.get(user), self.settings
        is_in_groups = row and (row.group.id or settings.group_category_id)
        shares_a_grade = is_in_groups and not settings.grade_group_students_individually
        if shares_a_grade and (members := self.api.group_members(user)):
            self.planner.present_members[user] = members

    def send(self) -> Iterator[tuple[Posting, str]]:
        """Carries out the plan. Yields each step that had something to send, and any failure."""
        for step in self.steps:
            if not step.held and not step.posts_grade:
                self.planner.sent |= {member: [step.total] for member in step.members}
        self._save_sent()
        failures = 0
        for step in (step for step in self.steps if step.sends):
            try:
                yield self._send_one(step), ""
                failures = 0
            except CallFailed as failure:
                yield step, str(failure)
                failures += 1
                if failures == MAX_FAILURES_IN_A_ROW:
                    raise GraderError(
                        f"Stopped after {failures} failures in a row. Run the same command again "
                        "later: nothing is posted twice."
                    ) from None

    def _send_one(self, planned: Posting) -> Posting:
        """Sends one student's grade and then the comment, and returns what was sent."""
        # A class takes minutes to send, and Canvas may have changed since the plan.
        for member in planned.members:
            self.planner.rows[member] = self.api.submission(member)
        self._look_up_group(planned.user)
        step = self.planner.posting_for(self.planner.graded[planned.user])
        # Two calls, since some Canvases give the comment of a joint call to the wrong member.
        if step.posts_grade:
            self._send_grade(step)
        if step.comment:
            self._send_comment(step)
        return replace(step, before=planned.before)

    def _send_grade(self, step: Posting) -> None:
        """Posts the total, and checks what Canvas kept and whom it reached."""
        for member in step.members:
            self.planner.sent[member] = [self.planner.rows[member].entered, step.total]
        self._save_sent()
        # On a letter or GPA scale, a number such as 4 would otherwise be taken for a grade's name.
        form = {"submission[posted_grade]": points(step.total), "prefer_points_over_scheme": "true"}
        answer = self.api.update(step.user, form)
        if answer.entered != step.total:
            kept = points(answer.entered) or "no grade"
            raise CallFailed(f"Canvas has {kept}, not {points(step.total)}.")
        self.planner.sent |= {member: [step.total] for member in step.members}
        self._save_sent()
        if others := {row.user_id for row in answer.all_submissions} - set(step.members):
            rows = self.planner.rows
            names = sorted(rows[user].name if user in rows else f"user {user}" for user in others)
            raise GraderError(
                f"Stopped: Canvas also gave {step.student}'s grade to {'; '.join(names)}, who "
                "joined their group later. Set the assignment to grade each student individually, "
                "correct those grades in Canvas, and push again."
            )

    def _send_comment(self, step: Posting) -> None:
        """Posts the comment with the feedback page, under the student's present attempt."""
        file = self.api.upload(step.user, FEEDBACK_FILE, step.page)
        form = {"comment[text_comment]": step.comment, "comment[file_ids][]": str(file)}
        if step.attempt:
            form["comment[attempt]"] = str(step.attempt)
        if step.to_group:
            form["comment[group_comment]"] = "true"
        self.api.update(step.user, form)

    def _save_sent(self) -> None:
        write_stored(self.path, self.sent, durable=True)


def _check_ids(students: list[Graded]) -> None:
    """Refuses a class in which two students have the same Canvas id."""
    first: dict[str, Graded] = {}
    for graded in students:
        if graded.canvas_id and first.setdefault(graded.canvas_id, graded) is not graded:
            raise GraderError(
                f"{first[graded.canvas_id].student} and {graded.student} have the same Canvas id. "
                "Download the submissions afresh, and grade again."
            )


def _check_settings(settings: AssignmentSettings, out_of: float) -> None:
    """Refuses an assignment for which Canvas would not keep the rubric's points."""
    name = f'"{one_line(settings.name)}"'
    if not settings.published:
        raise GraderError(f"{name} is not published, so Canvas takes no grades for it.")
    if settings.moderated_grading:
        raise GraderError(f"{name} has moderated grading, so Canvas takes no grades from us.")
    if settings.grading_type in ("pass_fail", "not_graded"):
        raise GraderError(
            f"{name} is Complete/Incomplete or not graded, so Canvas keeps no points for it. "
            'Set its "Display Grade as" to Points, or give the feedback alone with `make handback`.'
        )
    if settings.points_possible not in (None, out_of):
        raise GraderError(
            f"{name} is out of {points(settings.points_possible)}, and the rubric is out of "
            f"{points(out_of)}. Change one of them."
        )
