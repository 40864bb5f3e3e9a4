"""Takes another TA's marks into ours."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from autograder.gradebook.folder import RECORDS
from autograder.gradebook.identity import Student
from autograder.gradebook.manual_file import VERSION, ManualFile, Row, Typed
from autograder.gradebook.marks import FIX
from autograder.gradebook.saves import filled, rows_for
from autograder.gradebook.store import Store, items_of
from autograder.gradebook.stored import write_stored
from autograder.sheets import parse_number, read_saved
from autograder.text import one_line


def merge(store: Store, path: Path) -> list[str]:
    """Takes in their manual.csv or output folder, and changes no filled row of ours.

    Gives what happened.
    """
    sheet = path / "manual.csv" if path.is_dir() else path
    read_saved(sheet)  # a missing file is an error here, and not an empty sheet
    notes: list[str] = []
    with store.locked():
        students = store.roster.students
        theirs = ManualFile(sheet, students)
        before = {student.key: store.marks(student.key) for student in students}

        def change(ours: ManualFile) -> None:
            counts: Counter[str] = Counter()
            notes[:] = [n for s in students for n in merge_rows(store, ours, theirs, s, counts)]
            keep_unknown_rows(ours, theirs)
            notes.insert(0, f"Rows taken: {counts['taken']}. The same as yours: {counts['same']}.")

        store.edit(change)
        if (path / RECORDS).is_dir():
            other = Store(path)
            for key in before.keys() & {student.key for student in other.students()}:
                merge_records(store, other, key, before[key])
    return list(dict.fromkeys([*notes, *theirs.notices]))


def merge_rows(
    store: Store, ours: ManualFile, theirs: ManualFile, student: Student, counts: Counter[str]
) -> Iterator[str]:
    items, history = items_of(store.rubric), store.history(student.key)
    for row in filter(is_filled, theirs.rows[student.key]):
        item, typed = items.find(row["item"]) or row["item"], row.typed.tidy()
        ours_says = filled(rows_for(ours, student, items, item))
        # Their out_of comes too, so that a mark made with another rubric is flagged.
        out_of = parse_number(row["out_of"]) or items.worths.get(item)
        if row.fault:
            yield f"{theirs.path.name}, line {row.line.number}: {row.fault}"
        elif typed in ours_says:
            counts["same"] += 1
        elif ours_says:
            ours.add(student, item, typed, out_of)
            yield (
                f"{student.label}: you both filled in {one_line(item)}, differently. Both rows "
                "are kept, and neither counts until you clear one."
            )
        else:
            history.saves.save(ours, student, items, item, typed)
            ours.change(rows_for(ours, student, items, item)[0], {"out_of": out_of})
            counts["taken"] += 1
    if history.saves.made:
        write_stored(store.path(student.key, "history.json"), history, durable=True)


def keep_unknown_rows(ours: ManualFile, theirs: ManualFile) -> None:
    """These wait in the file for a student who is not in this class yet."""
    owned = {id(row) for rows in theirs.rows.values() for row in rows}
    have = {(row["student"], row["item"], row.typed.tidy()) for row in ours.all}
    for row in filter(is_filled, theirs.all):
        if id(row) not in owned and (row["student"], row["item"], row.typed.tidy()) not in have:
            cells = {name: row[name] for name in ("student", "item", "out_of", "id")}
            ours.fill(ours.append({**cells, "version": VERSION}), row.typed)


def is_filled(row: Row) -> bool:
    return any(row.typed)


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
