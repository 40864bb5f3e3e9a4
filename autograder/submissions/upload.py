"""One student's upload, before anything in it has been read."""

import posixpath
import shutil
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import datetime

from autograder.errors import UnreadableSubmission
from autograder.submissions.entries import Entry, leads_outside, zip_entries
from autograder.submissions.names import is_program
from autograder.text import printable

MAX_ZIP_BYTES = 1_000_000_000
MAX_ZIPS = 10


@dataclass(frozen=True)
class Person:
    """What the source says of the student, for matching with the gradebook."""

    name: str
    canvas_id: str = ""
    sis_id: str = ""
    email: str = ""

    @property
    def id(self) -> str:
        return self.canvas_id or self.sis_id or self.email


@dataclass
class Upload:
    # Unique in the class, and safe as the name of a folder.
    student: str
    person: Person
    entries: list[Entry] = field(default_factory=list)
    # Text that may hold a link to a commit.
    link_texts: list[Entry] = field(default_factory=list)
    submitted: datetime | None = None
    due: datetime | None = None
    marked_late: bool = False
    flags: list[str] = field(default_factory=list)
    # Set when it is already known that there is nothing to grade.
    problem: str = ""


@dataclass
class Unpacked:
    """The submission's files, with zips opened and links fetched."""

    files: dict[str, Entry] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)

    def add(self, entries: list[Entry], prefix: str = "") -> None:
        plain = {entry.name: entry for entry in entries if not entry.is_link}
        for entry in entries:
            source: Entry | None = entry
            outside = leads_outside(entry.name)
            if entry.is_link and not outside:
                target = entry._replace(size=min(entry.size, 4096)).read().decode(errors="replace")
                path = posixpath.normpath(posixpath.join(posixpath.dirname(entry.name), target))
                source, outside = plain.get(path), leads_outside(path)
            if outside:
                self.refused.append(entry.name)
            elif source and not entry.name.endswith("/"):
                name = posixpath.normpath(printable(prefix + entry.name))
                self.files[name] = source._replace(name=name)

    def has_program(self, patterns: Sequence[str]) -> bool:
        return any(is_program(name, patterns) for name in self.files)


# Takes the text that a student handed in; gives the commit's files, and flags for staff.
Fetch = Callable[[list[Entry]], tuple[list[Entry], list[str]]]


def open_upload(
    submission: Upload, patterns: Sequence[str], fetch: Fetch | None, cleanup: ExitStack
) -> Unpacked:
    if submission.problem:
        raise UnreadableSubmission(submission.problem)
    unpacked = Unpacked()
    unpacked.add(submission.entries)
    if not unpacked.has_program(patterns):
        zips = [entry for name, entry in unpacked.files.items() if name.lower().endswith(".zip")]
        for entry in zips[:MAX_ZIPS]:
            # A lone zip is the submission itself, so its name need not show in the feedback.
            prefix = "" if len(unpacked.files) == 1 else entry.name[:-4] + "/"
            del unpacked.files[entry.name]
            unpacked.add(inner_zip(entry, cleanup), prefix)
    if fetch and submission.link_texts and not unpacked.has_program(patterns):
        entries, unpacked.flags = fetch(submission.link_texts)
        unpacked.add(entries)
    return unpacked


def inner_zip(entry: Entry, cleanup: ExitStack) -> list[Entry]:
    if entry.size > MAX_ZIP_BYTES:
        raise UnreadableSubmission(f"{entry.name} is larger than 1 GB.")
    # A zip is read out of order, which is slow while it is itself inside a zip.
    copy = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    try:
        with entry.open() as file:
            shutil.copyfileobj(file, copy)
    except Exception as error:  # each compression method has errors of its own
        raise UnreadableSubmission(f"{entry.name} could not be read ({error}).") from error
    return zip_entries(copy, entry.name)
