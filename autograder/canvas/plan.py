"""Decides what a push sends to each student, or why it sends nothing. It never calls Canvas."""

import hashlib
import html
import re
from collections import defaultdict
from dataclasses import dataclass, field

from autograder.canvas.api import AssignmentSettings, CanvasSubmission
from autograder.canvas.graded import Graded
from autograder.text import points, printable

FEEDBACK_FILE = "feedback.html"
# Ends each comment, so that Canvas itself says what has been posted.
LAST_LINE = re.compile(r"\(Feedback version ([0-9a-f]{8})\)\s*$")
GROUP_CHANGED = (
    "their group has changed since they handed in, and Canvas would give their grade to its "
    "present members; set the assignment to grade each student individually"
)


@dataclass(frozen=True)
class Posting:
    """What a push sends to one student, or why it sends nothing."""

    student: str
    # Why nothing is sent.
    held: str = ""
    user: int = 0
    before: float | None = None
    total: float | None = None
    posts_grade: bool = False
    # Empty if Canvas has this comment already.
    comment: str = ""
    page: bytes = b""
    # The attempt under which the comment is filed.
    attempt: int | None = None
    # Everyone whom Canvas gives this grade.
    members: list[int] = field(default_factory=list)
    to_group: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def sends(self) -> bool:
        """Whether there is a grade or a comment to send."""
        return self.posts_grade or bool(self.comment)


@dataclass
class Planner:
    """Compares the graded class with what Canvas has, and decides each student's posting."""

    settings: AssignmentSettings
    # Whether Canvas's own late policy is on.
    deducts: bool
    # By user id.
    rows: dict[int, CanvasSubmission]
    graded: dict[int, Graded]
    # By user id, the scores that Canvas may hold from our earlier pushes.
    sent: dict[int, list[float | None]]
    # Students whose grade in Canvas is to be replaced, whoever gave it.
    overwrite: frozenset[str] = frozenset()
    # By user id, the students who are in their group today, where Canvas has said.
    present_members: dict[int, set[int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.groups: dict[int, list[int]] = defaultdict(list)
        for user, row in self.rows.items():
            if row.group.id and not self.settings.grade_group_students_individually:
                self.groups[row.group.id].append(user)

    def posting_for(self, graded: Graded) -> Posting:
        """Returns what to send to this student, given `rows` as they now stand."""
        if not graded.canvas_id:
            return Posting(graded.student, "their work came with no Canvas id; import their total")
        user = int(graded.canvas_id)
        if user not in self.rows:
            return Posting(graded.student, "not in this assignment on Canvas")
        row = self.rows[user]
        members = self.groups.get(row.group.id, [user])
        if self.present_members.get(user, set(members)) != set(members):
            return Posting(graded.student, GROUP_CHANGED)
        if held := self._why_held(graded, row) or self._why_group_is_held(graded, members):
            return Posting(graded.student, held)
        page = graded.feedback.page
        text = _comment_text(graded, self.settings)
        # A student who resubmits sees only the comments on their new attempt.
        attempt = str(row.attempt) if (row.attempt or 1) > 1 else ""
        version = hashlib.sha256((text + attempt).encode() + page).hexdigest()[:8]
        # Canvas reads a comment as HTML.
        text = html.escape(text, quote=False)
        is_new = _posted_version(row) != version
        notes = ["flagged for review"] if graded.status == "review" else []
        if self.deducts and row.late:
            notes.append("Canvas will take off its own late penalty")
        return Posting(
            graded.student,
            user=user,
            before=row.entered,
            total=graded.total,
            posts_grade=row.entered != graded.total
            or row.has_automatic_score
            or not row.grade_matches_current_submission,
            attempt=row.attempt,
            comment=f"{text}\n\n(Feedback version {version})" if is_new else "",
            page=page if is_new else b"",
            members=members,
            # Canvas's download has a group's work once, under the id of one member.
            to_group=len(members) > 1 and sum(member in self.graded for member in members) == 1,
            notes=notes,
        )

    def _why_held(self, graded: Graded, row: CanvasSubmission) -> str:
        """Returns why nothing may be sent to this student, or "" if nothing stands in the way."""
        if row.excused:
            return "excused in Canvas"
        if graded.is_held_back:
            return "two of their rows in manual.csv clash; choose one"
        if graded.excused:
            return "excused here; excuse them in Canvas too"
        if graded.total is None:
            return "could not be graded" if graded.status == "error" else "not fully marked yet"
        if not _is_same_work(graded, row):
            return "may have resubmitted since this work was downloaded; pull and grade again"
        expected = [graded.total, *self.sent.get(row.user_id, [None])]
        was_changed_by_hand = row.entered not in expected and not row.has_automatic_score
        if was_changed_by_hand and graded.student not in self.overwrite:
            return (
                f"their grade was changed in Canvas, to {points(row.entered) or 'nothing'}; "
                f"--overwrite replaces it with {points(graded.total)}"
            )
        if self.deducts and row.late:
            return _late_policy_conflict(graded)
        return ""

    def _why_group_is_held(self, graded: Graded, members: list[int]) -> str:
        """Returns why the student's group cannot be given one grade, or "" if it can be."""
        for member in members:
            other, row = self.graded.get(member, graded), self.rows[member]
            if held := self._why_held(other, row):
                return f"Canvas gives their group one grade, and {row.name} is held back ({held})"
            if other.total != graded.total:
                return "Canvas gives their group one grade, and its members' totals differ"
        return ""


def _late_policy_conflict(graded: Graded) -> str:
    """Returns why Canvas's own late penalty would be wrong for this student, if it would."""
    if graded.penalty:
        return "Canvas's late policy would charge them again; turn off that or the rubric's"
    if graded.is_earlier_attempt:
        return "Canvas's late policy would charge them, though an earlier attempt counts"
    if graded.has_extension:
        return "Canvas's late policy would charge them; give the extension in Canvas too"
    return ""


def _is_same_work(graded: Graded, row: CanvasSubmission) -> bool:
    """Whether the work that Canvas has now is surely the work that was downloaded."""
    if graded.attachments and set(graded.attachments) != {str(a.id) for a in row.attachments}:
        return False
    if graded.submitted:
        return graded.submitted == row.submitted_at
    # The download says nothing by which to tell one text entry or link from another.
    return bool(graded.attachments) or row.attempt == 1


def _comment_text(graded: Graded, settings: AssignmentSettings) -> str:
    """Returns the comment that goes with the feedback: the total, then staff's comments."""
    out_of = f" of {points(settings.points_possible)}" if settings.points_possible else ""
    opening = (
        f"{points(graded.total)}{out_of} points. Your feedback is attached: download "
        f"{FEEDBACK_FILE}, and open it in a browser."
    )
    return printable("\n\n".join([opening, *graded.comments]))


def _posted_version(row: CanvasSubmission) -> str:
    """Returns the version of the last feedback that staff posted, or "" if there is none."""
    for comment in sorted(row.submission_comments, key=lambda comment: comment.id)[::-1]:
        found = LAST_LINE.search(comment.comment)
        if found and comment.author_id != row.user_id:
            return found[1]
    return ""
