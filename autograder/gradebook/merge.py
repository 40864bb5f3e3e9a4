"""Takes another TA's marks into ours."""

from collections.abc import Sequence
from pathlib import Path

from autograder.gradebook.identity import Student
from autograder.gradebook.manual_file import VERSION, ManualFile, Typed
from autograder.gradebook.marks import FIX, Items
from autograder.gradebook.saves import filled, rows_for
from autograder.gradebook.store import Store, items_of
from autograder.gradebook.stored import write_stored
from autograder.sheets import parse_number, read_saved
from autograder.text import one_line


def merge(store: Store, path: Path) -> list[str]:
    """Takes in their manual.csv, or their output folder. Gives what happened."""
    sheet = path / "manual.csv" if path.is_dir() else path
    read_saved(sheet)  # a missing file is an error here, and not an empty sheet
    notes: list[str] = []
    with store.locked():
        items, students = items_of(store.rubric), store.roster.students
        before = {student.key: store.marks(student.key) for student in students}

        def change(ours: ManualFile) -> None:
            notes[:] = merge_rows(ours, sheet, students, items)

        store.edit(change)
        if (path / "records").is_dir():
            theirs = Store(path)
            for key in before.keys() & {student.key for student in theirs.students()}:
                merge_records(store, theirs, key, before[key])
    return notes


def merge_records(ours: Store, theirs: Store, key: str, before: dict[str, Typed]) -> None:
    """With a mark that was taken comes the work that it was given for, and any adopted fix."""
    marks = theirs.usable_marks(key, items_of(theirs.rubric))
    history, their_bases = ours.history(key), theirs.history(key).bases
    for item in marks.typed.keys() - before.keys():
        history.bases.by_item[item] = their_bases.of(item, marks)
        if item == FIX and (fix := theirs.fix(key)):
            write_stored(ours.path(key, "fix.json"), fix, durable=True)
            if checked := theirs.checked_fix(key, ours.settings.rubric_digest):
                ours.put_checked_fix(key, fix, checked, ours.settings.rubric_digest)
    write_stored(ours.path(key, "history.json"), history, durable=True)


def merge_rows(
    ours: ManualFile, path: Path, students: Sequence[Student], items: Items
) -> list[str]:
    """Adds their filled rows, and changes none of ours that is filled."""
    theirs = ManualFile(path, students)
    taken = same = 0
    notes = []
    for student in students:
        for row in theirs.rows[student.key]:
            if not any(row.typed):
                continue
            if row.fault:
                notes.append(f"{path.name}, line {row.line.number}: {row.fault}")
                continue
            item = items.find(row["item"]) or row["item"]
            rows = rows_for(ours, student, items, item)
            if row.typed.tidy() in filled(rows):
                same += 1
                continue
            # Their out_of comes too, so a mark made with another rubric is flagged.
            out_of = parse_number(row["out_of"])
            if filled(rows):
                notes.append(
                    f"{student.label}: you both filled in {one_line(item)}, differently. Both rows "
                    "are kept, and neither counts until you clear one."
                )
            if rows and not filled(rows):
                ours.fill(rows[0], row.typed)
                ours.change(rows[0], {"out_of": out_of} if out_of is not None else {})
            else:
                ours.add(student, item, row.typed, out_of)
            taken += 1
    # These wait in the file for a student who is not in this class yet.
    owned = {id(row) for rows in theirs.rows.values() for row in rows}
    have = {(row["student"], row["item"], row.typed.tidy()) for row in ours.all}
    for row in theirs.all:
        is_new = (row["student"], row["item"], row.typed.tidy()) not in have
        if any(row.typed) and id(row) not in owned and is_new:
            cells = {name: row[name] for name in ("student", "item", "out_of", "id")}
            ours.fill(ours.append({**cells, "version": VERSION}), row.typed)
    summary = f"Rows taken from {path.name}: {taken}. Rows that you had already: {same}."
    return [summary, *dict.fromkeys(notes), *theirs.notices]
