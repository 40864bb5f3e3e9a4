"""Makes the calls to Canvas about one assignment, and reads the parts of its answers we need."""

import hashlib
import os
import re
import string
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

import cattrs

from autograder.canvas.client import LOOPBACK, CallFailed, Client, origin
from autograder.errors import GraderError
from autograder.gradebook.canvas import TEST_STUDENT
from autograder.text import one_line

T = TypeVar("T")
TOKEN_VARIABLE = "CANVAS_TOKEN"
ADDRESS = re.compile(
    r"(?P<site>https?://[\w.:\[\]-]+)(?:/api/v1)?"
    r"/courses/(?P<course>[0-9~]+)/assignments/(?P<assignment>[0-9~]+)(?:[/?#].*)?"
)
INCLUDED = {"include[]": ["user", "group", "submission_comments"]}
# The statuses for what does not exist, or what this user may not see.
NOT_FOR_US = (401, 403, 404)
CONVERTER = cattrs.Converter()
# Python 3.10 does not read the Z.
CONVERTER.register_structure_hook(
    datetime, lambda text, _: datetime.fromisoformat(text.replace("Z", "+00:00"))
)


@dataclass(frozen=True)
class AssignmentSettings:
    """How the assignment is set up in Canvas."""

    name: str = ""
    points_possible: float | None = None
    due_at: datetime | None = None
    published: bool = True
    moderated_grading: bool = False
    grading_type: str = "points"
    # The set of groups, if students hand in together.
    group_category_id: int | None = None
    post_manually: bool = False
    grade_group_students_individually: bool = False


@dataclass(frozen=True)
class User:
    """A student, as Canvas describes them."""

    id: int = 0
    name: str = ""
    sortable_name: str = ""
    sis_user_id: str = ""


@dataclass(frozen=True)
class Group:
    """The group that a student handed in with. Its id is 0 if there is no group."""

    id: int = 0


@dataclass(frozen=True)
class CanvasFile:
    """A file that a student attached to a submission."""

    id: int
    display_name: str = ""
    filename: str = ""
    url: str = ""
    size: int | None = None


@dataclass(frozen=True)
class Comment:
    """A comment on a submission, from staff or from the student."""

    id: int = 0
    author_id: int | None = None
    comment: str = ""


@dataclass(frozen=True)
class ChangedRow:
    """A student whom a grade or a comment reached."""

    user_id: int


@dataclass(frozen=True)
class CanvasSubmission:
    """One student's row in Canvas. It is there even if the student handed nothing in."""

    user_id: int
    user: User = User()
    group: Group = Group()
    attempt: int | None = None
    submitted_at: datetime | None = None
    cached_due_date: datetime | None = None
    late: bool = False
    seconds_late: float = 0
    late_policy_status: str = ""
    excused: bool = False
    score: float | None = None
    # Who gave the score. Nobody did, if it comes from the policy for missing work.
    grader_id: int | None = None
    points_deducted: float = 0
    grade_matches_current_submission: bool = True
    body: str = ""
    url: str = ""
    attachments: list[CanvasFile] = field(default_factory=list)
    submission_comments: list[Comment] = field(default_factory=list)
    # Only in the answer to a change: the rows that it reached.
    all_submissions: list[ChangedRow] = field(default_factory=list)

    @property
    def name(self) -> str:
        """The student's name or, if grading is anonymous, a neutral one that never changes."""
        if named := one_line(self.user.sortable_name or self.user.name):
            return named
        # In letters, since the digits in a file's name are taken for ids.
        digest = hashlib.sha256(str(self.user_id).encode()).digest()
        return "Student " + "".join(string.ascii_lowercase[byte % 26] for byte in digest[:6])

    @property
    def has_automatic_score(self) -> bool:
        """Whether the score is the one that Canvas itself gives for missing work."""
        return self.score is not None and self.grader_id is None

    @property
    def entered(self) -> float | None:
        """The score as it was given, before Canvas's late policy."""
        return None if self.score is None else round(self.score + self.points_deducted, 2)


class Api:
    """The calls about one assignment, which is named by its address in a browser."""

    def __init__(self, address: str) -> None:
        parts = ADDRESS.fullmatch(address.strip())
        if not parts:
            raise GraderError(
                "Give the assignment's address as your browser shows it: "
                "https://YOUR-CANVAS/courses/123/assignments/456"
            )
        scheme, host, _ = origin(parts["site"])
        if scheme != "https" and host not in LOOPBACK:
            raise GraderError("The address must start with https://, to keep your token secret.")
        token = os.environ.get(TOKEN_VARIABLE, "").strip()
        if not re.fullmatch(r"[!-~]+", token):
            raise GraderError(
                f"Set {TOKEN_VARIABLE} to an access token, from Account > Settings in Canvas."
            )
        self.client = Client(parts["site"], token)
        course = f"/courses/{parts['course']}"
        assignment = f"{course}/assignments/{parts['assignment']}"
        self.address = parts["site"].lower() + assignment
        self.course, self.path = f"/api/v1{course}", f"/api/v1{assignment}"

    def close(self) -> None:
        self.client.close()

    def settings(self) -> AssignmentSettings:
        """Returns how the assignment is set up."""
        return _read_answer(self.client.get(self.path), AssignmentSettings)

    def time_zone(self) -> str:
        """Returns the name of the course's time zone, or "" if Canvas gives none."""
        return str(self.client.get(self.course).get("time_zone") or "")

    def deducts_for_lateness(self) -> bool | None:
        """Whether the course's own late policy is on. None if this user may not read it."""
        try:
            policy = self.client.get(f"{self.course}/late_policy").get("late_policy") or {}
        except CallFailed as failure:
            if failure.status not in NOT_FOR_US:
                raise
            return False if failure.status == 404 else None
        return bool(policy.get("late_submission_deduction_enabled"))

    def submissions(self) -> list[CanvasSubmission]:
        """Returns the row of each active student, leaving out Canvas's Test Student."""
        pages = self.client.pages(f"{self.path}/submissions", **INCLUDED)
        rows = (_read_answer(row, CanvasSubmission) for row in pages)
        # A row can come twice if the class changes between two pages.
        return list({row.user_id: row for row in rows if row.name != TEST_STUDENT}.values())

    def unlisted_submission(self, user: int) -> CanvasSubmission | None:
        """Returns the row of a student whom the list leaves out, as when inactive, or None."""
        try:
            return self.submission(user)
        except CallFailed as failure:
            if failure.status not in NOT_FOR_US:
                raise
            return None

    def group_members(self, user: int) -> set[int] | None:
        """Returns the ids in this student's group today, or None if Canvas does not say."""
        try:
            members = self.client.pages(f"{self.path}/users/{user}/group_members")
            return {user, *(_read_answer(member, User).id for member in members)}
        except CallFailed as failure:
            if failure.status not in NOT_FOR_US:
                raise
            return None

    def submission(self, user: int) -> CanvasSubmission:
        """Returns one student's row as it is now."""
        return _read_answer(
            self.client.get(f"{self.path}/submissions/{user}", **INCLUDED), CanvasSubmission
        )

    def upload(self, user: int, name: str, content: bytes) -> int:
        """Stores a file for a comment, and returns its id. The student cannot see it yet."""
        return self.client.upload(f"{self.path}/submissions/{user}/comments/files", name, content)

    def update(self, user: int, form: dict[str, str]) -> CanvasSubmission:
        """Posts a grade or a comment, and returns the student's row as Canvas then has it."""
        return _read_answer(
            self.client.put(f"{self.path}/submissions/{user}", form), CanvasSubmission
        )


def _read_answer(answer: Any, shape: type[T]) -> T:
    """Converts Canvas's JSON to the given dataclass, or raises GraderError."""
    try:
        return CONVERTER.structure(_without_nulls(answer), shape)
    except (cattrs.BaseValidationError, TypeError) as error:
        faults = "; ".join(cattrs.transform_error(error))
        raise GraderError(f"Canvas's answer is not as expected: {faults}.") from None


def _without_nulls(value: Any) -> Any:
    """Returns the JSON without its null fields, so that each such field gets its default."""
    if isinstance(value, dict):
        return {key: _without_nulls(inner) for key, inner in value.items() if inner is not None}
    return [_without_nulls(inner) for inner in value] if isinstance(value, list) else value
