"""Keeps a student's attempts under records/: the latest, and the earlier ones in attempts/."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.gradebook.basis import Version
from autograder.gradebook.stored import Record, read_remakable, read_stored, write_stored
from autograder.storage import write_atomically
from autograder.submissions.upload import Upload
from autograder.submissions.work import Work

ATTEMPTS, CHECKED_FILE = "attempts", "checked.json"


@dataclass(frozen=True)
class Attempt:
    """One of a student's uploads, and the folder that holds its files."""

    folder: Path
    record: Record

    @property
    def code(self) -> str:
        """The digest of the attempt's code. It is empty if the upload could not be opened."""
        return self.record.version.code if self.record.version else ""

    def work(self) -> Work | None:
        """Returns the files as they were graded, or None if they could not be opened."""
        work = read_remakable(self.folder / "work.json", Work)
        if not work:
            return None
        return replace(work, write_up_bytes=(self.folder / "write-up").read_bytes())

    def is_same_as(self, upload: Upload, version: Version | None) -> bool:
        """Whether an upload is this attempt again. The same files at a later time are not."""
        return self.record.version == version and not are_two_uploads(self.record.upload, upload)


def are_two_uploads(one: Upload, other: Upload) -> bool:
    """Whether the times or attachments from Canvas or Gradescope tell two uploads apart."""
    if one.submitted and other.submitted and one.submitted != other.submitted:
        return True
    ids = [{attachment.id for attachment in each.attachments} for each in (one, other)]
    return all(ids) and ids[0] != ids[1]


def write_work(folder: Path, work: Work | None) -> None:
    """Keeps an attempt's files, for the marking page and for grading them again."""
    if work:  # a document is kept apart, since bytes are slow in JSON
        write_atomically(folder / "write-up", work.write_up_bytes)
        write_stored(folder / "work.json", replace(work, write_up_bytes=b""))
    else:
        (folder / "work.json").unlink(missing_ok=True)


def earlier_attempts(folder: Path, upload: Upload, version: Version | None) -> list[Attempt]:
    """Returns the attempts kept in a student's folder, oldest first, other than this upload."""
    return [each for each in _kept_attempts(folder) if not each.is_same_as(upload, version)]


def keep_attempt(latest: Attempt) -> None:
    """Copies the latest attempt into attempts/, before a new upload takes its place."""
    kept, record, work = _kept_attempts(latest.folder), latest.record, latest.work()
    if not work:
        return
    number = 1 + max((int(each.folder.name) for each in kept), default=0)
    folder = latest.folder / ATTEMPTS / str(number)
    write_work(folder, work)
    # The record is written last, and an attempt without a record does not count.
    write_stored(folder / CHECKED_FILE, record, durable=True)
    for each in kept:
        if each.is_same_as(record.upload, record.version):
            shutil.rmtree(each.folder)


def _kept_attempts(folder: Path) -> list[Attempt]:
    """Returns every attempt in a student's attempts/, oldest first."""
    if not (folder / ATTEMPTS).is_dir():
        return []
    numbered = [path for path in (folder / ATTEMPTS).iterdir() if path.name.isdecimal()]
    return [
        Attempt(path, record)
        for path in sorted(numbered, key=lambda path: int(path.name))
        if (record := read_stored(path / CHECKED_FILE, Record))
    ]
