"""What `autograder canvas pull` adds to Canvas's download: true dates, groups and ids."""

import json
from dataclasses import dataclass, field, replace
from datetime import datetime

from autograder.errors import GraderError
from autograder.records import from_json
from autograder.submissions.entries import Entry
from autograder.submissions.upload import Person, Upload

PULL_FILE = "canvas_submissions.json"
VERSION = 1
MAX_BYTES = 20_000_000


@dataclass(frozen=True)
class PulledStudent:
    """What Canvas's API said of one student's submission."""

    canvas_id: str
    # The student's name, as it is spelt in the names of the downloaded files.
    name: str
    submitted: datetime
    # This student's own due date. It equals `submitted` if Canvas does not call the work late.
    due: datetime | None
    sis_id: str = ""
    group: str = ""
    excused: bool = False
    # Why some of the student's work is missing from the download.
    problem: str = ""


@dataclass(frozen=True)
class Pulled:
    """The content of PULL_FILE, which `autograder canvas pull` puts in the download."""

    version: int
    # The address of the assignment's page on Canvas.
    address: str
    students: list[PulledStudent] = field(default_factory=list)


def read_pulled(content: bytes) -> Pulled:
    """Parses PULL_FILE's content. Raises GraderError if it is damaged or of another version."""
    try:
        if json.loads(content)["version"] != VERSION:
            raise GraderError(f"{PULL_FILE} was made by a newer grader. Update this one.")
        return from_json(content, Pulled)
    except (ValueError, KeyError, TypeError):
        raise GraderError(f"{PULL_FILE} is damaged. Pull the submissions again.") from None


def add_pulled(uploads: list[Upload], entry: Entry) -> list[Upload]:
    """The uploads, with the dates, groups and ids from PULL_FILE filled in.

    A student who is in PULL_FILE but has no files gets a new upload that states the problem.
    """
    by_id = {upload.person.canvas_id: upload for upload in uploads}
    added = []
    for student in read_pulled(entry.read() if entry.size <= MAX_BYTES else b"").students:
        upload = by_id.get(student.canvas_id)
        if upload is None:
            upload = Upload(student.name, Person(student.name, student.canvas_id))
            upload.problem = "Their submission on Canvas has no file, text or link."
            added.append(upload)
        upload.person = replace(upload.person, sis_id=student.sis_id)
        upload.submitted, upload.due, upload.group = student.submitted, student.due, student.group
        upload.problem = student.problem or upload.problem
        if student.excused:
            upload.flags.append("Canvas has this student as excused.")
    return [*uploads, *added]
