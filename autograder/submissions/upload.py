"""One student's upload, before anything in it has been read."""

import unicodedata
from dataclasses import dataclass, field
from datetime import datetime

from autograder.submissions.entries import Entry


@dataclass(frozen=True)
class Person:
    """What the download says of a student, for matching the student with the gradebook."""

    name: str
    canvas_id: str = ""
    sis_id: str = ""
    email: str = ""

    @property
    def id(self) -> str:
        """The Canvas id, else the SIS id, else the email. Empty if the download gives none."""
        return self.canvas_id or self.sis_id or self.email


@dataclass(frozen=True)
class Attachment:
    """A file uploaded to Canvas, with the name that the student gave it."""

    id: str
    name: str


@dataclass
class Upload:
    """What one student handed in."""

    # The student's name, made unique in the class and safe as the name of a folder.
    student: str
    person: Person
    entries: list[Entry] = field(default_factory=list)
    # What the student typed in place of a file. It should hold a link to a commit.
    link_texts: list[Entry] = field(default_factory=list)
    submitted: datetime | None = None
    due: datetime | None = None
    marked_late: bool = False
    flags: list[str] = field(default_factory=list)
    # Why there is nothing to grade, if that is known before any file is read.
    problem: str = ""
    # Identifies this student in every download. It is made from `person` if not given.
    key: str = ""
    # What release 1.0 called this student.
    old_name: str = ""
    attachments: list[Attachment] = field(default_factory=list)
    # Canvas gives this in place of a name and a user id when grading is anonymous.
    anonymous_id: str = ""
    # Shared by those who handed in one piece of work together.
    group: str = ""
    # The address of the student's repo, for a commit that is given by its number alone.
    repo: str = ""
    # Where the upload is in the download, to tell apart two uploads with one key.
    found_at: str = ""

    def __post_init__(self) -> None:
        ids = {
            "anon": self.anonymous_id,
            "canvas": self.person.canvas_id,
            "sis": self.person.sis_id,
            "email": self.person.email.lower(),
        }
        # macOS spells an accent as two characters, and other systems as one.
        by_name = "name:" + unicodedata.normalize("NFC", self.person.name)
        self.key = self.key or next((f"{kind}:{id_}" for kind, id_ in ids.items() if id_), by_name)
        self.old_name = self.old_name or self.student
