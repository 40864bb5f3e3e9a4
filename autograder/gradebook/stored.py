"""What an output folder keeps under records/, and in what form. See docs/output.md."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from autograder.errors import GraderError
from autograder.gradebook.basis import Bases, Version
from autograder.gradebook.identity import Student
from autograder.gradebook.saves import Saves
from autograder.grading.checked import Checked
from autograder.records import converter, to_json
from autograder.storage import write_atomically
from autograder.submissions.entries import Entry
from autograder.submissions.upload import Upload
from autograder.submissions.work import Work

VERSION = 1
T = TypeVar("T")

# An upload is stored without its entries, but cattrs wants a way to read one all the same.
converter().register_structure_hook(Entry, lambda stored, _: stored)


@dataclass
class Settings:
    """What the latest run was given."""

    rubric_path: Path
    data: Path | None
    templates: Path | None
    # The rubric as it was read is in records/rubrics, under this name.
    rubric_digest: str
    # For running a program by hand.
    example_arguments: list[str] = field(default_factory=list)
    credit: str = ""
    # About the download as a whole.
    notices: list[str] = field(default_factory=list)


@dataclass
class Roster:
    """Everyone who was ever in the class, and what the class was last graded with."""

    settings: Settings
    students: list[Student]
    # The titles that the assignment had before its present one.
    former_titles: list[str] = field(default_factory=list)
    # The sorted labels by which TAs share out the class. Later students do not move them.
    first_labels: list[str] = field(default_factory=list)


@dataclass
class Record:
    """One student's upload, and what the checks found. Grading again makes it again."""

    # The upload is stored without its entries.
    upload: Upload
    checked: Checked
    rubric_digest: str
    # None if the work could not be opened.
    version: Version | None = None
    # See similar.py. It is slow to make, so a digest of what it was made from is kept too.
    fingerprint: str = ""
    fingerprint_of: str = ""


@dataclass(frozen=True)
class Added:
    """Notes that work came through ADD=. That work stands until the download has newer work."""

    # The work that the student had before, if any.
    replaced: Version | None
    # Whether the work came from Canvas or Gradescope, which say if work is late.
    has_source: bool


@dataclass
class History:
    """What staff did about one student. Grading again cannot make it again."""

    bases: Bases = field(default_factory=Bases)
    saves: Saves = field(default_factory=Saves)
    added: Added | None = None


@dataclass(frozen=True)
class Fix:
    """A TA's edited copy of a student's code."""

    files: dict[str, bytes]
    program: str
    programs: dict[str, str]
    origins: dict[str, str]

    def applied_to(self, work: Work) -> Work:
        """Returns the work with this code in place of the student's own."""
        return replace(work, **vars(self))


@dataclass(frozen=True)
class CheckedFix:
    """What the checks found in a TA's edited copy."""

    checked: Checked
    rubric_digest: str
    # Says which fix was checked.
    fix_digest: str


def write_stored(path: Path, record: object, durable: bool = False) -> None:
    """Writes the record with the format's version, unless the file holds just that already."""
    content = f'{{"version":{VERSION},"record":{to_json(record)}}}\n'.encode()
    if not path.exists() or path.read_bytes() != content:
        write_atomically(path, content, durable)


def read_stored(path: Path, shape: type[T], read: Callable[[Any], T] | None = None) -> T | None:
    """Returns the record in a file, or None if there is no file. `read` may choose a subclass."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] == VERSION:
            record = stored["record"]
            return read(record) if read else converter().structure(record, shape)
    except FileNotFoundError:
        return None
    except OSError:
        raise
    except Exception:  # each way of not fitting has an error of its own
        raise _DamagedFile(
            f"{path} is damaged. Put it back from a backup, or delete it and grade again. "
            "The marks are in manual.csv."
        ) from None
    raise GraderError(f"{path} was made by a newer grader. Update this one.")


def read_remakable(path: Path, shape: type[T]) -> T | None:
    """Reads a file that the next run makes again, so that a damaged one counts as missing."""
    try:
        return read_stored(path, shape)
    except _DamagedFile:
        return None


class _DamagedFile(GraderError):
    """A stored file does not hold what it should."""
