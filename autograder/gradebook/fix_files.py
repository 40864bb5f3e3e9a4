"""Reads and writes the files of adopted fixes. A fix is a TA's edited copy of a student's code.

Each function takes the student's folder under records/. An `adopted-fix` row of manual.csv says
which fix it is about by one of its revisions, so the folder can hold several fixes.
"""

from pathlib import Path

from autograder.gradebook.revisions import OF_A_FIX, Revision, revision_for_fix
from autograder.gradebook.stored import CheckedFix, Fix, read_remakable, read_stored, write_stored
from autograder.grading.checked import Checked
from autograder.storage import digest


def read_fix(folder: Path, revisions: list[Revision]) -> Fix | None:
    """Returns the fix that a row with these revisions is about, or None if the folder lacks it."""
    return read_stored(folder / _fix_file(revisions), Fix)


def write_fix(folder: Path, fix: Fix) -> Revision:
    """Stores a newly adopted fix, and returns the revision by which its row must name it."""
    revision = revision_for_fix(digest(fix))
    # fix.json serves a row that has lost its `revisions`.
    for name in (_fix_file([revision]), _fix_file([])):
        write_stored(folder / name, fix, durable=True)
    return revision


def write_fix_if_missing(folder: Path, revisions: list[Revision], fix: Fix) -> None:
    """Stores the fix for a row with these revisions, unless the folder has that row's fix."""
    path = folder / _fix_file(revisions)
    if not path.exists():
        write_stored(path, fix, durable=True)


def read_checked_fix(folder: Path, fix: Fix, rubric_digest: str) -> Checked | None:
    """Returns what the checks found in the fix under that rubric, or None if it is not stored."""
    for name in (_checks_file(fix), "fix-checked.json"):  # the second is an earlier release's
        found = read_remakable(folder / name, CheckedFix)
        if found and (found.rubric_digest, found.fix_digest) == (rubric_digest, digest(fix)):
            return found.checked
    return None


def write_checked_fix(folder: Path, fix: Fix, checked: Checked, rubric_digest: str) -> None:
    """Stores what the checks found in the fix under that rubric."""
    write_stored(folder / _checks_file(fix), CheckedFix(checked, rubric_digest, digest(fix)))


def _fix_file(revisions: list[Revision]) -> str:
    """Returns the name of the file with the fix that a row with these revisions is about."""
    authors = [each.author for each in revisions if each.author.startswith(OF_A_FIX)]
    return f"fix-{authors[-1]}.json" if authors else "fix.json"


def _checks_file(fix: Fix) -> str:
    """Returns the name of the file with what the checks found in the fix."""
    return f"fix-checked-{digest(fix)[:8]}.json"
