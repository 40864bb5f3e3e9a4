"""Gathers what there is to hand back to each student of a graded class."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from autograder.errors import GraderError
from autograder.feedback.render import ALL_BUT_HIDDEN
from autograder.feedback.result import Result
from autograder.gradebook.basis import Version
from autograder.gradebook.marks import DAYS_LATE
from autograder.gradebook.publish import Publisher
from autograder.gradebook.store import Store
from autograder.rubric.source import suggest
from autograder.text import one_line, points


class FeedbackFiles(NamedTuple):
    """The contents of a student's feedback.html and feedback.md."""

    page: bytes
    markdown: bytes


@dataclass(frozen=True)
class Graded:
    """One student's total and feedback, with the facts that decide whether they may be sent."""

    student: str
    feedback: FeedbackFiles
    # None until every item has its points.
    total: float | None
    canvas_id: str = ""
    anonymous_id: str = ""
    # The work that was graded: each attachment's name by its id, and its time if that is known.
    attachments: dict[str, str] = field(default_factory=dict)
    submitted: datetime | None = None
    status: str = "graded"
    penalty: float = 0
    has_extension: bool = False
    # Whether an earlier attempt counts in the place of the attempt that Canvas has.
    is_earlier_attempt: bool = False
    excused: bool = False
    # Whether two TAs' rows clash, so that nothing may go to the student.
    is_held_back: bool = False
    group: str = ""
    # Digests of what the student last handed in.
    work: Version | None = None
    # From staff, as lines of text.
    comments: list[str] = field(default_factory=list)


def read_class(store: Store) -> list[Graded]:
    """Returns every student, with any marks typed into manual.csv since the last run."""
    publisher = Publisher(store)
    students = [_read_student(publisher, student.key) for student in store.students()]
    publisher.class_files()  # so that grades.csv says what Canvas gets
    return students


def _read_student(publisher: Publisher, key: str) -> Graded:
    """Brings a student's folder up to date, and returns what there is to hand back."""
    store = publisher.store
    with store.locked():  # so that the total and the feedback are of one moment
        publisher.student(key)
        assessment = store.assessment(key)
        result = assessment.result
        # Canvas takes feedback only for the latest upload, even if an earlier one counts.
        upload, folder = store.record(key).upload, store.folder(key)
        return Graded(
            result.student,
            FeedbackFiles(*((folder / f"feedback.{kind}").read_bytes() for kind in ("html", "md"))),
            result.total,
            upload.person.canvas_id,
            upload.anonymous_id,
            {attachment.id: attachment.name for attachment in upload.attachments},
            upload.submitted,
            result.status,
            result.penalty,
            has_extension=DAYS_LATE in store.marks(key) and not assessment.decisions.days_late,
            is_earlier_attempt=assessment.counted.record.upload != upload,
            excused=result.excused is not None,
            is_held_back=result.is_held_back,
            group=upload.group,
            work=store.record(key).version,
            comments=_staff_comments(result),
        )


def _staff_comments(result: Result) -> list[str]:
    """Returns the comments and reasons from staff that the student may see."""
    comments = [
        f"{item.title}: {item.comment}"
        for item in result.as_seen(ALL_BUT_HIDDEN).items
        if item.comment
    ]
    comments += [f"{heading}: {reason}" for heading, reason in result.staff_notes]
    if result.adjustment:
        comments.append(f"Adjusted by {points(result.adjustment)}: {result.adjustment_reason}")
    return comments


def check_names(names: Iterable[str], students: list[Graded]) -> None:
    """Refuses a name that is nobody's."""
    known = [graded.student for graded in students]
    for name in names:
        if name not in known:
            raise GraderError(f'No student is called "{one_line(name)}". {suggest(name, known)}')
