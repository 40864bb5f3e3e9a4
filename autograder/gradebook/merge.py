"""Takes another TA's marks into our folder. merge_rule.py decides what becomes of each mark."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from autograder.errors import GraderError
from autograder.gradebook.folder import RECORDS
from autograder.gradebook.identity import Student
from autograder.gradebook.manual_file import REVISIONS, VERSION, ManualFile, Row, Typed
from autograder.gradebook.marks import FIX, agreed, in_words
from autograder.gradebook.merge_rule import MergedBefore, merged_rows
from autograder.gradebook.merge_sources import MERGES_FILE, FromSource, Source, Sources
from autograder.gradebook.revisions import (
    BY_HAND,
    OF_A_FIX,
    Revision,
    as_cell,
    fix_file,
    following,
    includes,
    naming_a_fix,
    revisions_of,
)
from autograder.gradebook.same_assignment import differences, uploads_in
from autograder.gradebook.saves import RowContent, content_of_row, rows_for, saves_in
from autograder.gradebook.store import Store, items_of
from autograder.gradebook.stored import read_stored, write_stored
from autograder.sheets import read_saved
from autograder.text import one_line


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
        for student in other.students() if other else []:
            if other and student.key in their_file.rows:
                _take_records(store, other, student.key)
    return list(dict.fromkeys([*notes, *their_file.notices]))


def _read_their_file(store: Store, sheet: Path, other: Store | None) -> ManualFile:
    """The other TA's rows, by our students. Marks for another assignment are refused."""
    file, items = ManualFile(sheet, store.roster.students), items_of(store.rubric)
    # A row that a grader wrote has a version. One that a person typed may just be misspelt.
    written = [row for row in file.all if row["version"] and row["out_of"]]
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
    if written and not any(items.find(row["item"]) for row in written):
        raise GraderError(
            f"{sheet} is for another assignment, since this one has no item "
            f'"{one_line(written[0]["item"])}". Nothing was merged.'
        )
    return file


class _Merge:
    """One merge of one file's rows."""

    def __init__(self, store: Store, their_file: ManualFile) -> None:
        self.store, self.their_file = store, their_file
        self.items = items_of(store.rubric)
        self.saved_at = their_file.path.stat().st_mtime_ns
        self.counts: Counter[str] = Counter()
        self.notes: list[str] = []
        # A copy of our folder has our id, which then says nothing of whose a row is.
        ids = store.manual.folder_id, their_file.folder_id
        self.our_id, self.their_id = ("", "") if ids[0] == ids[1] else ids

    def take_rows(self) -> list[str]:
        """Merges every student's rows, and returns lines that say what changed."""
        store, theirs = self.store, self.their_file
        sources = read_stored(store.records / MERGES_FILE, Sources) or Sources()
        cells = [
            f"{key} {self.items.of(row)}"
            for key, rows in theirs.rows.items()
            for row in rows
            if any(row.typed)
        ]
        now = Source(self.their_id, str(theirs.path.resolve()), cells, [], self.saved_at)
        number = sources.find(now)
        students = store.roster.students
        for student in students:
            store.marks(student.key)  # puts back any save that a spreadsheet has written over
        if self.saved_at >= sources.all[number].saved_at:
            store.edit(lambda ours: self.keep_waiting_rows(ours, sources.all[number], now))
            sources.all[number] = now
        write_stored(store.records / MERGES_FILE, sources, durable=True)

        older = [student.label for student in students if not self.take_student(student, number)]
        if older:
            self.notes.append(
                f"You have merged a later copy of this file, so nothing was taken for: "
                f"{one_line('; '.join(older), 600)}."
            )
        counts = f"Rows taken: {self.counts['taken']}. The same as yours: {self.counts['same']}."
        return [counts, *self.notes]

    def keep_waiting_rows(self, ours: ManualFile, before: Source, now: Source) -> None:
        """Copies the rows for students who are not in our class yet, and follows their changes."""
        theirs = self.their_file
        owned = {id(row) for rows in theirs.rows.values() for row in rows}
        their_rows = {_signature(row): row for row in theirs.all if any(row.typed)}
        withdrawn = set(before.waiting) - their_rows.keys()
        for row in ours.all:
            if any(row.typed) and _signature(row) in withdrawn:
                ours.fill(row, Typed())
        have = {(row["student"], row["item"], row.typed.tidy()) for row in ours.all}
        now.waiting = [name for name, row in their_rows.items() if id(row) not in owned]
        for row in map(their_rows.__getitem__, now.waiting):
            if (row["student"], row["item"], row.typed.tidy()) not in have:
                cells = {name: row[name] for name in ("student", "item", "out_of", "id")}
                cells[REVISIONS] = as_cell(self.as_taken(row).revisions)
                ours.fill(ours.append({**cells, "version": VERSION}), row.typed)

    def take_student(self, student: Student, source: int) -> bool:
        """Merges one student's rows. False if they are older than some that were merged before."""
        store, their_rows = self.store, self.their_file.rows.get(student.key, [])
        merges = store.merges(student.key)
        earlier = merges.by_source.get(source, FromSource())
        age = saves_in(their_rows) if their_rows else earlier.age[0], self.saved_at
        by_item = self.their_contents(student, earlier)
        remembered = {
            item: earlier.by_item.get(item, MergedBefore()).after(rows)
            for item, rows in by_item.items()
        }
        if age < earlier.age:
            return all(
                now.last == earlier.by_item.get(item, MergedBefore()).last
                for item, now in remembered.items()
            )
        for item, rows in by_item.items():
            before = earlier.by_item.get(item, MergedBefore())
            for revision in self.take_item(student, item, rows, before):
                merges.taken_from[str(revision)] = str(self.their_file.path)
        kept = {item: each for item, each in remembered.items() if each != MergedBefore()}
        merges.by_source[source] = FromSource(age, earlier.by_item | kept)
        write_stored(store.path(student.key, MERGES_FILE), merges, durable=bool(kept))
        return True

    def their_contents(self, student: Student, earlier: FromSource) -> dict[str, list[RowContent]]:
        """What their rows for the student say, by item. A deleted row gives an empty list."""
        rows = self.their_file.rows.get(student.key, [])
        by_item: dict[str, list[RowContent]] = {}
        for row in rows:
            by_item.setdefault(self.items.of(row), []).append(self.as_taken(row))
        # A file that lacks a manual item's row is only an extract, and withdraws nothing.
        if self.items.manual <= by_item.keys():
            by_item = {item: [] for item in earlier.by_item} | by_item
        for row in rows:
            if row.fault and any(row.typed):
                self.notes.append(
                    f"{self.their_file.path.name}, line {row.line.number}: {row.fault}"
                )
            if row.fault:
                by_item.pop(self.items.of(row), None)
        return by_item

    def as_taken(self, row: Row) -> RowContent:
        """One of their rows, as it would stand in our file."""
        item, content = self.items.of(row), content_of_row(row)
        revisions = content.revisions
        if item == FIX and revisions and not any(r.author.startswith(OF_A_FIX) for r in revisions):
            # An earlier release named no fix, and the row must not stand for a fix of ours.
            revisions = [naming_a_fix(row["student"] + str(revisions[-1])), *revisions]
        # Their out_of comes too, so that a mark made with another rubric is flagged.
        return RowContent(content.typed, content.out_of or self.items.worths.get(item), revisions)

    def take_item(
        self, student: Student, item: str, theirs: list[RowContent], before: MergedBefore
    ) -> list[Revision]:
        """Merges the rows for one item, and returns the revision of each row that was taken."""
        store = self.store
        ours = list(map(content_of_row, rows_for(store.manual, student, self.items, item)))
        seen = store.history(student.key).saves.revisions(item)
        seen += [revision for row in ours for revision in row.revisions]

        def we_have_seen(revision: Revision) -> bool:
            # A mark that we typed into a spreadsheet, and changed again, left no revision here.
            is_ours = bool(self.our_id) and revision.author.startswith(BY_HAND + self.our_id)
            return is_ours or includes(seen, revision)

        merged = merged_rows(ours, theirs, before, we_have_seen, store.new_revision)
        old, new = [row.typed for row in ours if any(row.typed)], [row.typed for row in merged]
        self.counts["same"] += sum(row.typed in old for row in theirs)
        if merged == list({row.typed: row for row in ours if any(row.typed)}.values()):
            return []
        self.counts["taken"] += sum(typed not in old for typed in new)
        self.tell(student, item, old, new)

        # The first row remembers the marks that are gone, so that they never come back.
        present = {row.revisions[-1].author for row in merged}
        empty = RowContent(Typed(), self.items.worths.get(item), [store.new_revision(Typed())])
        first, *others = merged or [empty]
        gone = [revision for revision in seen if revision.author not in present]
        rows = [first._replace(revisions=following(gone, first.revisions)), *others]
        store.save_rows(student.key, item, rows, seen=list(dict.fromkeys(old)))
        return [row.revisions[-1] for row in merged if row.typed not in old or row in theirs]

    def tell(self, student: Student, item: str, old: list[Typed], new: list[Typed]) -> None:
        """Notes a change that is more than a new mark in an empty row."""
        about = f"{student.label}: {one_line(item)}"
        if len(agreed(item, new)) > 1:
            self.notes.append(
                f"{student.label}: you both filled in {one_line(item)}, differently. Both rows "
                "are kept, and the student is held back until you choose one."
            )
        elif not new:
            self.notes.append(f"{about} was withdrawn. It was {in_words(old[0])}.")
        elif gone := [typed for typed in old if typed not in new]:
            self.notes.append(f"{about} went from {in_words(gone[0])} to {in_words(new[0])}.")


def _signature(row: Row) -> str:
    """Names a filled row, in the same way in their file and in ours."""
    return f"{row['student']} {row['item']} {revisions_of(row)[-1]}"


def _take_records(ours: Store, theirs: Store, key: str) -> None:
    """Brings what only their folder has: what each of their marks was given for, and their fix."""
    items, their_items = items_of(ours.rubric), items_of(theirs.rubric)
    their_marks, their_bases = theirs.usable_marks(key, their_items), theirs.history(key).bases
    taken, relayed = ours.merges(key).taken_from, theirs.merges(key).taken_from
    history = ours.history(key)
    for their_row in theirs.manual.rows[key]:
        item, typed = their_items.of(their_row), their_row.typed.tidy()
        for row in rows_for(ours.manual, ours.student(key), items, item):
            if not any(typed) or row.typed.tidy() != typed:
                continue
            if item == FIX:
                _take_fix(ours, theirs, key, row, their_row)
            revision = str(revisions_of(row)[-1])
            # If they had the mark from a third TA's file, they know no more of it than we do.
            if item in their_marks.typed and revision in taken and revision not in relayed:
                basis = their_bases.of(item, their_marks)
                days = history.bases.days_late if basis.days_late is None else basis.days_late
                history.bases.by_item[item] = replace(basis, days_late=days)
    write_stored(ours.path(key, "history.json"), history, durable=True)


def _take_fix(ours: Store, theirs: Store, key: str, row: Row, their_row: Row) -> None:
    """Copies the edited code that their row is about, and what the checks found in it."""
    path = ours.path(key, fix_file(revisions_of(row)))
    fix = theirs.fix_of(key, their_row)
    if not fix:
        return
    if not path.exists():
        write_stored(path, fix, durable=True)
    rubric = ours.settings.rubric_digest
    if checked := theirs.checked_fix(key, rubric, fix):
        ours.put_checked_fix(key, fix, checked, rubric)
