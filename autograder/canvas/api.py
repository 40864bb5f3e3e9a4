"""The calls that we make about one assignment, and the parts of Canvas's answers that we read."""

import os
import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

import cattrs

from autograder.canvas.client import LOOPBACK, CallFailed, Client, origin
from autograder.errors import GraderError
from autograder.text import one_line

T = TypeVar("T")
TOKEN_VARIABLE = "CANVAS_TOKEN"
ADDRESS = re.compile(
    r"(?P<site>https?://[\w.:\[\]-]+)(?:/api/v1)?"
    r"/courses/(?P<course>[0-9~]+)/assignments/(?P<assignment>[0-9~]+)(?:[/?#].*)?"
)
INCLUDED = {"include[]": ["user", "group", "submission_comments"]}
CONVERTER = cattrs.Converter()
# Python 3.10 does not read the Z.
CONVERTER.register_structure_hook(
    datetime, lambda text, _: datetime.fromisoformat(text.replace("Z", "+00:00"))
)


@dataclass(frozen=True)
class AssignmentSettings:
    """The assignment's."""

    name: str = ""
    points_possible: float | None = None
    due_at: datetime | None = None
    published: bool = True
    moderated_grading: bool = False
    post_manually: bool = False
    grade_group_students_individually: bool = False


@dataclass(frozen=True)
class User:
    name: str = ""
    sortable_name: str = ""
    sis_user_id: str = ""


@dataclass(frozen=True)
class Group:
    id: int = 0


@dataclass(frozen=True)
class CanvasFile:
    id: int
    display_name: str = ""
    filename: str = ""
    url: str = ""
    size: int | None = None


@dataclass(frozen=True)
class Comment:
    id: int = 0
    author_id: int | None = None
    comment: str = ""


@dataclass(frozen=True)
class CanvasSubmission:
    """One student's row. It is there even if they handed nothing in."""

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
    points_deducted: float = 0
    grade_matches_current_submission: bool = True
    body: str = ""
    url: str = ""
    attachments: list[CanvasFile] = field(default_factory=list)
    submission_comments: list[Comment] = field(default_factory=list)

    @property
    def name(self) -> str:
        return one_line(self.user.sortable_name or self.user.name) or f"user {self.user_id}"

    @property
    def entered(self) -> float | None:
        """The score as it was given, before Canvas's late policy."""
        return None if self.score is None else round(self.score + self.points_deducted, 2)


class Api:
    """One assignment, named by its address in a browser."""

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
        return read(self.client.get(self.path), AssignmentSettings)

    def time_zone(self) -> str:
        """The name of the course's zone, or nothing."""
        return str(self.client.get(self.course).get("time_zone") or "")

    def deducts_for_lateness(self) -> bool | None:
        """Whether the course's own late policy is on. None if this user may not read it."""
        try:
            policy = self.client.get(f"{self.course}/late_policy").get("late_policy") or {}
        except CallFailed as failure:
            if failure.status not in (401, 403, 404):
                raise
            return False if failure.status == 404 else None
        return bool(policy.get("late_submission_deduction_enabled"))

    def submissions(self) -> list[CanvasSubmission]:
        rows = self.client.pages(f"{self.path}/submissions", **INCLUDED)
        # A row can come twice if the class changes between two pages.
        return list(
            {row.user_id: row for row in (read(r, CanvasSubmission) for r in rows)}.values()
        )

    def submission(self, user: int) -> CanvasSubmission:
        return read(
            self.client.get(f"{self.path}/submissions/{user}", **INCLUDED), CanvasSubmission
        )

    def upload(self, user: int, name: str, content: bytes) -> int:
        """Stores a file for a comment, and gives its id. The student cannot see it yet."""
        return self.client.upload(f"{self.path}/submissions/{user}/comments/files", name, content)

    def update(self, user: int, form: dict[str, str]) -> CanvasSubmission:
        return read(self.client.put(f"{self.path}/submissions/{user}", form), CanvasSubmission)


def read(answer: Any, shape: type[T]) -> T:
    try:
        return CONVERTER.structure(without_nulls(answer), shape)
    except (cattrs.BaseValidationError, TypeError) as error:
        faults = "; ".join(cattrs.transform_error(error))
        raise GraderError(f"Canvas's answer is not as expected: {faults}.") from None


def without_nulls(value: Any) -> Any:
    """Canvas may leave out any field, or make it null. Either way it gets its default."""
    if isinstance(value, dict):
        return {key: without_nulls(inner) for key, inner in value.items() if inner is not None}
    return [without_nulls(inner) for inner in value] if isinstance(value, list) else value
