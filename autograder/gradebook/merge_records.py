"""Copies from another TA's output folder what that TA's manual.csv cannot hold.

That is the facts that each mark was given for, and the code of each adopted fix. merge.py takes
the rows first.
"""

from dataclasses import replace

from autograder.gradebook.fix_files import write_fix_if_missing
from autograder.gradebook.manual_file import Row
from autograder.gradebook.marks import FIX
from autograder.gradebook.revisions import revisions_of
from autograder.gradebook.saves import rows_for
from autograder.gradebook.store import Store, items_of
from autograder.gradebook.stored import write_stored


def take_records(ours: Store, theirs: Store, key: str) -> None:
    """Copies the basis of each mark, and any fix, that we took for a student from `theirs`."""
    items, their_items = items_of(ours.rubric), items_of(theirs.rubric)
    their_marks, their_bases = (
        theirs.usable_marks(key, their_items.without_limits()),
        theirs.history(key).bases,
    )
    taken, relayed = ours.merges(key).taken_from, theirs.merges(key).taken_from
    history = ours.history(key)
    for their_row in theirs.manual.rows[key]:
        item, typed = their_items.name_of(their_row), their_row.typed.tidy()
        for row in rows_for(ours.manual, ours.student(key), items, item):
            if not any(typed) or row.typed.tidy() != typed:
                continue
            if item == FIX:
                _take_fix(ours, theirs, key, row, their_row)
            revision = revisions_of(row)[-1].name
            # A folder that had the mark from a third TA's file knows no more of it than we do.
            if item in their_marks.typed and revision in taken and revision not in relayed:
                basis = their_bases.basis_of(item, their_marks)
                days = history.bases.days_late if basis.days_late is None else basis.days_late
                history.bases.by_item[item] = replace(basis, days_late=days)
    write_stored(ours.path(key, "history.json"), history, durable=True)


def _take_fix(ours: Store, theirs: Store, key: str, row: Row, their_row: Row) -> None:
    """Copies the edited code that the other TA's row is about, and what the checks found in it."""
    fix = theirs.fix_of(key, their_row)
    if not fix:
        return
    write_fix_if_missing(ours.path(key, ""), revisions_of(row), fix)
    rubric = ours.settings.rubric_digest
    if checked := theirs.checked_fix(key, rubric, fix):
        ours.put_checked_fix(key, fix, checked, rubric)
