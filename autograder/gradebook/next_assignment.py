"""Clears an output folder, or refuses to, when another assignment is graded into it."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from autograder.errors import GraderError
from autograder.gradebook import upgrade
from autograder.gradebook.canvas import IMPORT_FILE, LEFT_OUT_FILE
from autograder.gradebook.grades import EXCEL_FILE, GRADES_FILE
from autograder.gradebook.identity import listing_of
from autograder.gradebook.manual_file import ManualFile
from autograder.gradebook.same_assignment import (
    TITLE,
    TITLES_NUMBER,
    differences,
    have_other_items,
    uploads_in,
)
from autograder.gradebook.store import Store
from autograder.rubric.schema import Rubric
from autograder.submissions.upload import Upload
from autograder.text import one_line

OUTPUTS = ("students", "manual.csv", "marked.json", "handback.zip")
# Under records/: the locks, and students' repos, which stay the same all term.
KEPT_RECORDS = ("lock", "run.lock", "push.lock", "class-files.lock", "repos.csv")


def clear_other_assignment(
    store: Store, rubric: Rubric, uploads: Sequence[Upload], adding: bool
) -> list[str]:
    """Empties a folder that holds another assignment, and returns a notice if it did.

    Raises GraderError instead if that would lose anything that a person decided.
    """
    out = store.out
    with store.locked():
        if store.roster_path.exists():
            title = f'"{one_line(store.rubric.title)}"'
            before = uploads_in(store) if store.rubric != rubric else {}
            now = {each.key: (listing_of(each), each) for each in uploads}
            if adding and 2 * len(now.keys() & before.keys()) <= len(before):
                now = {}  # a few late students are expected to bring new work
            changes = differences(store.rubric, rubric, before, now)
            has_added_work = any(store.history(key).added for key in before)
        else:  # release 1.0 kept no rubric, but its grades.csv names the items
            title, has_added_work = "an earlier assignment", False
            old_items = {item for *_, each in upgrade.earlier_grades(out) for item in each.scores}
            is_other = have_other_items(old_items, [item.id for item in rubric.items])
            changes = ["most of the items"] if is_other else []
        if not changes:
            return []
        has_decisions = has_added_work or _holds_decisions(store)
        if changes == [TITLE, TITLES_NUMBER] and not has_decisions:
            return []  # the work is the same, and clearing the folder would lose earlier attempts
        if adding or has_decisions:
            raise GraderError(
                f'{out} holds your work on {title}, and "{one_line(rubric.title)}" seems '
                f"to be another assignment, going by {' and '.join(changes)}. Nothing was changed. "
                f"Give it a folder of its own, with OUT={out}-2 or --out {out}-2. If it is the "
                "same assignment, make one of those changes at a time, and grade after each. To "
                "correct a number in the title, first take it out."
            )
        # The class list goes first, so that an interruption leaves no half of the old class.
        store.roster_path.unlink(missing_ok=True)
        records = [path for path in store.records.iterdir() if path.name not in KEPT_RECORDS]
        names = (*OUTPUTS, GRADES_FILE, EXCEL_FILE, IMPORT_FILE, LEFT_OUT_FILE)
        for path in (*records, *(out / name for name in names)):
            _remove(path)
        store.reload()
    return [f"{out} held {title}, with no marks or decisions. This assignment takes its place."]


def _holds_decisions(store: Store) -> bool:
    """Whether manual.csv has a mark or a TA's own note, once lost saves are put back."""
    if store.roster_path.exists():
        for student in store.roster.students:
            store.marks(student.key)  # puts back any save that a spreadsheet has written over
    return any(any(row.typed) or row.has_notes for row in ManualFile(store.out / "manual.csv").all)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
