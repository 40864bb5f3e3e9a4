"""Writes copies of a student's own files, for staff to open and run."""

import shutil
from contextlib import suppress
from pathlib import Path, PurePosixPath

from autograder.gradebook.attempts import ATTEMPTS, Attempt
from autograder.storage import write_atomically
from autograder.submissions.entries import leads_outside
from autograder.submissions.work import Work

WRITE_UP = "error-analysis"


def write_up_copy(name: str) -> str:
    """Returns the file name for the copy of the write-up that has this name."""
    return WRITE_UP + PurePosixPath(name).suffix.lower()


def copy_work(folder: Path, work: Work | None, fixed: dict[str, bytes]) -> None:
    """Replaces the write-up, code/ and fixed-code/ in a student's folder."""
    for earlier in folder.glob(f"{WRITE_UP}*"):
        earlier.unlink()
    if work and work.write_up:
        write_atomically(folder / write_up_copy(work.write_up), work.write_up_bytes)
    for name, files in (("code", work.files if work else {}), ("fixed-code", fixed)):
        shutil.rmtree(folder / name, ignore_errors=True)
        write_files(folder / name, files)


def copy_attempts(folder: Path, attempts: dict[int, Attempt]) -> None:
    """Replaces attempts/ in a student's folder, which has the attempts that do not count."""
    shutil.rmtree(folder / ATTEMPTS, ignore_errors=True)
    for number, attempt in attempts.items():
        copy_work(folder / ATTEMPTS / str(number), attempt.work(), {})


def write_files(root: Path, files: dict[str, bytes]) -> None:
    """Writes the files under `root`, skipping any whose name is unsafe or does not fit the disk.

    Such a name is one student's trouble, and must not stop the class.
    """
    for name, content in files.items():
        path = root / name
        if not leads_outside(name):
            with suppress(OSError, ValueError):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
