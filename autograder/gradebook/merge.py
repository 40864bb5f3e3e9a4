"""Takes another TA's marks into our folder. merge_rule.py decides what becomes of each mark."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from autograder.errors import GraderError
from autograder.gradebook.basis import Basis
from autograder.gradebook.folder import RECORDS
from autograder.gradebook.identity import Student
from autograder.gradebook.manual_file import REVISIONS, VERSION, ManualFile, Row, Typed
from autograder.gradebook.marks import FIX, combine_agreeing, in_words
from autograder.gradebook.merge_records import take_records
from autograder.gradebook.merge_rule import MergedBefore, filled_rows, merged_rows
from autograder.gradebook.merge_sources import MERGES_FILE, FromSource, Source, Sources
from autograder.gradebook.revisions import (
    BY_HAND,
    OF_A_FIX,
    Revision,
    as_cell,
    digest_of_mark,
    includes,
    joined_revisions,
    revision_for_fix,
    revisions_of,
)
from autograder.gradebook.same_assignment import differences, uploads_in
from autograder.gradebook.saves import RowContent, content_of_row, count_saves, rows_for
from autograder.gradebook.store import Store, items_of
from autograder.gradebook.stored import read_stored, write_stored
from autograder.sheets import parse_number, read_saved
from autograder.text import one_line, points


def merge(store: Store, path: Path) -> list[str]:
    """Takes in another TA's manual.csv or output folder. Returns lines that say what changed."""
    sheet = path / "manual.csv" if path.is_dir() else path
    read_saved(sheet)  # a missing file is an error here, and not an empty sheet
    with store.locked():
        if store.manual.path.exists() and sheet.samefile(store.manual.path):
            raise GraderError(f"{path} holds your own marks. Name the other TA's file or folder.")
        other = Store(path) if (path / RECORDS).is_dir() else None
        their_file = _read_their_file(store, sheet, other)
        merging = _Merge(store, their_file)
        notes = merging.take_rows()
        if not (other or their_file.folder_id):
            notes.append(
                f"{sheet.name} does not name its assignment, so check that it is this one."
            )
        if other:
            for student in other.students():
                if student.key in their_file.rows:
                    take_records(store, other, student.key)
    return list(dict.fromkeys([*notes, *their_file.notices]))


def _read_their_file(store: Store, sheet: Path, other: Store | None) -> ManualFile:
    """Reads the other TA's rows against our class list. Refuses another assignment's marks."""
    file, items = ManualFile(sheet, store.roster.students), items_of(store.rubric)
    if other:
        if differences(other.rubric, store.rubric, uploads_in(other), uploads_in(store)):
            raise GraderError(
                f'{other.out} holds "{one_line(other.rubric.title)}", which is another assignment '
                f'than "{one_line(store.rubric.title)}". Nothing was merged.'
            )
        for student in other.students():
            other.marks(student.key)  # puts back any save that a spreadsheet has written over
        return ManualFile(sheet, store.roster.students)
    file.require_assignment(store.titles)
    # A row that a grader wrote has a version. A row that a person typed may just be misspelt.
    written = [row for row in file.all if row["version"] and row["out_of"]]
    if written and not any(items.find(row["item"]) for row in written):
        raise GraderError(
            f"{sheet} is for another assignment, since this one has no item "
            f'"{one_line(written[0]["item"])}". Nothing was merged.'
        )
    return file


class _Merge:
    """Merges the rows of another TA's manual.csv into ours, and notes what changed."""

    def __init__(self, store: Store, their_file: ManualFile) -> None:
        self.store, self.their_file = store, their_file
        self.items = items_of(store.rubric)
        self.saved_at = their_file.path.stat().st_mtime_ns
        self.counts: Counter[str] = Counter()
        self.notes: list[str] = []
        self.our_id, self.their_id = store.manual.folder_id, their_file.folder_id
        if self.our_id == self.their_id:
            # A copy of our folder has our id, which then says nothing of whose a row is.
            self.our_id = self.their_id = ""

    def take_rows(self) -> list[str]:
        """Merges every student's rows, and returns lines that say what changed."""
        store, theirs = self.store, self.their_file
        sources = read_stored(store.records / MERGES_FILE, Sources) or Sources()
        students = store.roster.students
        for student in students:
            store.marks(student.key)  # puts back any save that a spreadsheet has written over
        their_marks, our_marks = self._marks_in(theirs), self._marks_in(store.manual)
        new_to_us = dict(their_marks.items() - our_marks.items())
        now = Source(self.their_id, str(theirs.path.resolve()), new_to_us, [], self.saved_at)
        number = sources.find_or_add(now, their_marks)
        brought_before = sources.all[number].brought.keys() & their_marks.keys()
        now.brought |= {cell: their_marks[cell] for cell in brought_before}
        if self.saved_at >= sources.all[number].saved_at:
            store.edit(lambda ours: self._keep_waiting_rows(ours, sources.all[number], now))
            sources.all[number] = now
        write_stored(store.records / MERGES_FILE, sources, durable=True)

        older = []
        for student in students:
            if not self._take_student(student, number):
                older.append(student.label)
        if older:
            self.notes.append(
                f"You have merged a later copy of this file, so nothing was taken for: "
                f"{one_line('; '.join(older), 600)}."
            )
        counts = f"Rows taken: {self.counts['taken']}. The same as yours: {self.counts['same']}."
        return [counts, *self.notes]

    def _marks_in(self, file: ManualFile) -> dict[str, str]:
        """Returns a digest of each mark in a file, by its student and item."""
        return {
            f"{key} {self.items.name_of(row)}": digest_of_mark(row.typed)
            for key, rows in file.rows.items()
            for row in rows
            if any(row.typed)
        }

    def _keep_waiting_rows(self, ours: ManualFile, before: Source, now: Source) -> None:
        """Copies the rows for students who are not in our class yet, and empties withdrawn rows."""
        theirs = self.their_file
        owned = {id(row) for rows in theirs.rows.values() for row in rows}
        their_rows = {_signature(row): row for row in theirs.all if any(row.typed)}
        withdrawn = set(before.waiting) - their_rows.keys()
        for row in ours.all:
            if any(row.typed) and _signature(row) in withdrawn:
                self.notes.append(
                    f"{one_line(row['student'])}: {one_line(row['item'])} was withdrawn or "
                    f"changed. It was {in_words(row.typed)}."
                )
                ours.fill(row, Typed())
        have = {(row["student"], row["item"], row.typed.tidy()) for row in ours.all}
        now.waiting = [name for name, row in their_rows.items() if id(row) not in owned]
        for signature in now.waiting:
            row = their_rows[signature]
            if (row["student"], row["item"], row.typed.tidy()) not in have:
                cells = {name: row[name] for name in ("student", "item", "out_of", "id")}
                cells[REVISIONS] = as_cell(self._as_taken(row).revisions)
                ours.fill(ours.append({**cells, "version": VERSION}), row.typed)

    def _take_student(self, student: Student, source: int) -> bool:
        """Merges one student's rows, unless a later copy of the file was merged before.

        Returns False if the rows were passed over for that reason, and differ from that copy's.
        """
        store, their_rows = self.store, self.their_file.rows.get(student.key, [])
        merges = store.merges(student.key)
        earlier = merges.by_source.get(source, FromSource())
        save_count = count_saves(their_rows) if their_rows else earlier.age[0]
        age = (save_count, self.saved_at)
        by_item = self._their_rows_by_item(student, earlier)
        remembered = {
            item: earlier.by_item.get(item, MergedBefore()).updated_with(rows)
            for item, rows in by_item.items()
        }
        if age < earlier.age:
            return all(
                now.last == earlier.by_item.get(item, MergedBefore()).last
                for item, now in remembered.items()
            )
        for item, rows in by_item.items():
            before = earlier.by_item.get(item, MergedBefore())
            for revision in self._take_item(student, item, rows, before):
                merges.taken_from[revision.name] = str(self.their_file.path)
        kept = {item: each for item, each in remembered.items() if each != MergedBefore()}
        merges.by_source[source] = FromSource(age, earlier.by_item | kept)
        write_stored(store.path(student.key, MERGES_FILE), merges, durable=bool(kept))
        return True

    def _their_rows_by_item(
        self, student: Student, earlier: FromSource
    ) -> dict[str, list[RowContent]]:
        """Returns the other TA's rows for a student, by item. A deleted row is an empty list."""
        rows = self.their_file.rows.get(student.key, [])
        by_item: dict[str, list[RowContent]] = {}
        for row in rows:
            by_item.setdefault(self.items.name_of(row), []).append(self._as_taken(row))
        # A file that lacks a manual item's row is only an extract, and withdraws nothing.
        if self.items.manual <= by_item.keys():
            by_item = {item: [] for item in earlier.by_item} | by_item
        for row in rows:
            if row.fault and any(row.typed):
                self.notes.append(
                    f"{self.their_file.path.name}, line {row.line.number}: {row.fault}"
                )
            if row.fault:
                by_item.pop(self.items.name_of(row), None)
        return by_item

    def _as_taken(self, row: Row) -> RowContent:
        """Returns what one of the other TA's rows would say once it is in our file."""
        item, content = self.items.name_of(row), content_of_row(row)
        revisions = content.revisions
        if item == FIX and revisions and not any(r.author.startswith(OF_A_FIX) for r in revisions):
            # An earlier release named no fix, and the row must not stand for a fix of ours.
            revisions = [revision_for_fix(row["student"] + str(revisions[-1])), *revisions]
        # Their out_of comes too, so that a mark made with another rubric is flagged. A mark above
        # its out_of was typed for a newer worth.
        out_of, mark = content.out_of, parse_number(content.typed.points) or 0
        if not out_of or mark > out_of:
            out_of = self.items.worths.get(item)
        return RowContent(content.typed, out_of, revisions)

    def _take_item(
        self, student: Student, item: str, theirs: list[RowContent], before: MergedBefore
    ) -> list[Revision]:
        """Merges the rows for one item, and returns the revision of each row that was taken."""
        store = self.store
        ours = list(map(content_of_row, rows_for(store.manual, student, self.items, item)))
        history, worth = store.history(student.key), self.items.worths.get(item)
        basis = history.bases.by_item.get(item)
        seen = history.saves.revisions(item) + [each for row in ours for each in row.revisions]

        def we_have_seen(revision: Revision) -> bool:
            return includes(seen, revision) or self._was_typed_here(revision, basis)

        merged = merged_rows(ours, theirs, before, worth, we_have_seen, store.new_revision)
        old, new = [row.typed for row in ours if any(row.typed)], [row.typed for row in merged]
        for row in filled_rows(theirs):
            if row.typed not in new and not includes([*seen, *before.last], row.revisions[-1]):
                self.notes.append(
                    f"{student.label}: {one_line(item)} is {in_words(row.typed)} there. That "
                    "seems to be a mark which you have since changed, so it was not taken."
                )
        self.counts["same"] += sum(row.typed in old for row in theirs)
        if merged == filled_rows(ours):
            return []
        self.counts["taken"] += sum(typed not in old for typed in new)
        self._note_change(student, item, old, merged)

        our_names = {row.revisions[-1].name for row in filled_rows(ours)}
        taken = [row.revisions[-1] for row in merged if row.revisions[-1].name not in our_names]
        # A mark that was only rescaled is still for the work that it was given for.
        is_rescaled = len(old) == len(merged) == 1 and not taken
        kept = (
            replace(basis, typed=new[0], worth=merged[0].out_of) if basis and is_rescaled else None
        )
        rows = self._remembering(seen, merged, worth)
        store.save_rows(student.key, item, rows, list(dict.fromkeys(old)), kept)
        return taken

    def _remembering(
        self, seen: list[Revision], merged: list[RowContent], worth: float | None
    ) -> list[RowContent]:
        """Returns the rows to save. The first lists the marks that are gone, so none comes back."""
        present = {row.revisions[-1].author for row in merged}
        empty = RowContent(Typed(), worth, [self.store.new_revision(Typed())])
        first, *others = merged or [empty]
        gone = [revision for revision in seen if revision.author not in present]
        return [first._replace(revisions=joined_revisions(gone, first.revisions)), *others]

    def _was_typed_here(self, revision: Revision, last_graded: Basis | None) -> bool:
        """Whether a mark was once typed into our manual.csv, where changing it left no revision."""
        if self.our_id:
            return revision.author.startswith(BY_HAND + self.our_id)
        # Without two ids, all that we can go by is the mark that we last graded with.
        is_by_hand = revision.author.startswith(BY_HAND)
        return bool(
            is_by_hand and last_graded and digest_of_mark(last_graded.typed) == revision.content
        )

    def _note_change(
        self, student: Student, item: str, old: list[Typed], rows: list[RowContent]
    ) -> None:
        """Adds a note for staff if a mark now clashes, was withdrawn or was replaced."""
        about, new = f"{student.label}: {one_line(item)}", [row.typed for row in rows]
        if len(combine_agreeing(item, new)) > 1 or len({row.out_of for row in rows} - {None}) > 1:
            self.notes.append(
                f"{student.label}: you both filled in {one_line(item)}, differently. Both rows "
                "are kept, and the student is held back until you choose one."
            )
        elif not new:
            self.notes.append(f"{about} was withdrawn. It was {in_words(old[0])}.")
        elif gone := [typed for typed in old if typed not in new]:
            self.notes.append(f"{about} went from {in_words(gone[0])} to {in_words(new[0])}.")
        elif rows[0].out_of and item not in self.items.manual and not old:
            # An override that a person typed may not have said what it is out of.
            self.notes.append(
                f"{about} is overridden: {new[0].points} of {points(rows[0].out_of)}."
            )


def _signature(row: Row) -> str:
    """Returns a name for a filled row, which is the same in the other TA's file and in ours."""
    return f"{row['student']} {row['item']} {revisions_of(row)[-1]}"
