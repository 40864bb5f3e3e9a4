"""Takes another TA's manual.csv into ours."""

from collections.abc import Sequence
from pathlib import Path

from autograder.gradebook.identity import Student
from autograder.gradebook.manual_file import VERSION, ManualFile
from autograder.gradebook.marks import Items
from autograder.gradebook.saves import filled, rows_for
from autograder.sheets import parse_number, read_saved
from autograder.text import one_line


def merge(ours: ManualFile, path: Path, students: Sequence[Student], items: Items) -> list[str]:
    """Adds their filled rows, and changes none of ours that is filled. Gives what happened."""
    read_saved(path)  # a missing file is an error here, and not an empty sheet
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
