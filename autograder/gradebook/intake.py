"""Stores what a grading run brings: who is in the class, and what the checks found for each."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from autograder.assignment import Assignment
from autograder.errors import UnreadableSubmission
from autograder.gradebook import similar, upgrade
from autograder.gradebook.attempts import (
    CHECKED_FILE,
    Attempt,
    earlier_attempts,
    keep_attempt,
    write_work,
)
from autograder.gradebook.basis import UNSEEN, Version, version_of
from autograder.gradebook.changes import LastRun
from autograder.gradebook.identity import Student, enrol, follow_new_keys, listing_of
from autograder.gradebook.manual_file import ManualFile, Typed
from autograder.gradebook.marks import FIX, Marks, read_marks
from autograder.gradebook.next_assignment import clear_other_assignment
from autograder.gradebook.saves import rows_for
from autograder.gradebook.store import Store, items_of
from autograder.gradebook.stored import Added, Record, Roster, Settings, write_stored
from autograder.grading.checked import Checked
from autograder.sheets import parse_number
from autograder.storage import code_digest, digest
from autograder.submissions.upload import Upload
from autograder.submissions.work import Work


class Intake:
    """Stores one run. With `adding`, the uploads join the class; without, they are the class."""

    def __init__(
        self, store: Store, assignment: Assignment, settings: Settings, adding: bool
    ) -> None:
        self.store = store
        self.rubric, self.starter = assignment.rubric, assignment.given
        self.items = items_of(self.rubric)
        self.settings = settings
        self.adding = adding
        self.notices: list[str] = []
        self.have_source: set[str] = set()

    def begin(self, uploads: Sequence[Upload]) -> tuple[list[Upload], list[Student]]:
        """Updates the class list, and the rows of manual.csv.

        Returns the uploads under their students' labels, and the students who stay without an
        upload.
        """
        store = self.store
        self.have_source = {upload.key for upload in uploads if upload.person.id}
        with store.locked():
            self.notices += clear_other_assignment(store, self.rubric, uploads, self.adding)
            is_new = not store.roster_path.exists()
            titles = [] if is_new else store.titles
            ManualFile(store.out / "manual.csv").require_assignment([*titles, self.rubric.title])
            before = {} if is_new else {s.record: s for s in store.roster.students}
            earlier = upgrade.earlier_grades(store.out) if is_new else []
            if self.adding:
                uploads = [self._as_work_of_namesake(upload) for upload in uploads]
            students = self._new_class_list(before, uploads, earlier)
            if earlier:
                self._keep_earlier_standings(students, earlier)
            rubric_path = store.records / "rubrics" / f"{self.settings.rubric_digest}.json"
            write_stored(rubric_path, self.rubric)
            former_titles = [each for each in dict.fromkeys(titles) if each != self.rubric.title]
            roster = Roster(self.settings, students, former_titles, self._first_labels(students))
            write_stored(store.roster_path, roster, durable=True)
            store.reload()

            for student in students:
                old = before.get(student.record, student)
                self._move_folder(old.label, student.label)
                # This puts back lost rows, before they are taken for ones that were never there.
                marks = store.usable_marks(student.key, self.items)
                if old.listing != student.listing:
                    self._note_unseen_work(student.key, marks)
            store.edit(self._renew_rows)
            keys = {upload.key for upload in uploads}
            others = [student for student in store.students() if student.key not in keys]
            return [replace(u, student=store.student(u.key).label) for u in uploads], others

    def _new_class_list(
        self, before: dict[str, Student], uploads: Sequence[Upload], earlier: upgrade.Grades
    ) -> list[Student]:
        """Returns the class list after this run. `before` is the present list, by record."""
        students = deepcopy(list(before.values()))
        if not self.adding:
            self.notices += follow_new_keys(students, uploads)
        for student in students:
            student.present = student.present and self._stays_without_upload(before[student.record])
        rows = reversed(ManualFile(self.store.out / "manual.csv").all)
        labels = [(label, id_) for label, id_, _ in earlier]
        labels += [(row["student"], row["id"]) for row in rows if not row.is_shifted]
        enrol(students, uploads, labels)
        by_key = {student.key: student for student in students}
        for upload in uploads:
            student = by_key[upload.key]
            student.listing = listing_of(upload)
            if student.record not in before and student.label != upload.student:
                self.notices.append(f"{upload.student} is {student.label} in this class.")
        return students

    def _first_labels(self, students: Sequence[Student]) -> list[str]:
        """Returns the labels by which TAs share out the class.

        They are the first run's, unless the class has more than doubled since, as after a trial
        run.
        """
        store = self.store
        first = store.first_labels if store.roster_path.exists() else []
        now = sorted(student.label.casefold() for student in students if student.present)
        return now if len(now) > 2 * len(first) else first

    def _stays_without_upload(self, student: Student) -> bool:
        """Whether a student stays in the class without an upload in this run.

        Work from ADD= stays until the student's folder is deleted.
        """
        added = self.store.history(student.key).added
        return self.adding or bool(added and self.store.folder(student.key).exists())

    def _as_work_of_namesake(self, upload: Upload) -> Upload:
        """Returns an added upload as the work of the student whose label it has, if any."""
        named = [s for s in self.store.students() if s.label == upload.person.name]
        if upload.person.id or not named:
            return upload
        self.notices.append(f"What was added takes the place of {named[0].label}'s earlier work.")
        return replace(
            self.store.record(named[0].key).upload,
            key=named[0].key,
            entries=upload.entries,
            link_texts=upload.link_texts,
            flags=upload.flags,
            problem=upload.problem,
        )

    def _keep_earlier_standings(self, students: Sequence[Student], earlier: upgrade.Grades) -> None:
        """Stores release 1.0's totals as the last run's, so that changes can be reported."""
        records = {label: s.record for s in students for label in (*s.former_labels, s.label)}
        standings = {records.get(label, label): standing for label, _, standing in earlier}
        write_stored(self.store.records / "last-run.json", LastRun("", standings))

    def _move_folder(self, old: str, new: str) -> None:
        """Renames a student's folder under students/ when the label has changed."""
        folders = self.store.out / "students"
        if old != new and (folders / old).exists() and not (folders / new).exists():
            (folders / old).rename(folders / new)

    def _note_unseen_work(self, key: str, marks: Marks) -> None:
        """Records that a student's marks may be for files that an interrupted run only listed."""
        history = self.store.history(key)
        if history.bases.work is None and marks.typed:
            history.bases.update(marks, self.items, UNSEEN, UNSEEN, None)
            write_stored(self.store.path(key, "history.json"), history, durable=True)

    def _renew_rows(self, manual: ManualFile) -> None:
        """Gives each student a row for each manual item, and keeps each row's `out_of` true."""
        manual.name_assignment(self.rubric.title)
        for student in self.store.students():
            for item in self.rubric.manual_items:
                worth = self.items.worths[item.id]
                rows = rows_for(manual, student, self.items, item.id)
                if not rows:
                    manual.add(student, item.id, Typed(), worth)
                for row in rows:
                    if not row.typed.points and parse_number(row["out_of"]) not in (None, worth):
                        manual.change(row, {"out_of": worth})
            self._correct_out_of(manual, student)

    def _correct_out_of(self, manual: ManualFile, student: Student) -> None:
        """Writes what each mark is out of where its row would mislead a TA who merges the file."""
        marks = read_marks(manual.rows[student.key], self.items.without_limits())
        items = [item for item in marks.with_effect(self.items) if item in self.items.worths]
        if not items:
            return
        bases = self.store.history(student.key).bases
        for item in items:
            written, then = marks.out_of[item], bases.basis_of(item, marks).worth
            is_misleading = then != self.items.worths[item] if written is None else then != written
            # An out_of that is the worth which the TA was last shown, or is now, is the TA's word.
            if (
                then
                and is_misleading
                and written not in (bases.worths.get(item, 0), self.items.worths[item])
            ):
                for row in rows_for(manual, student, self.items, item):
                    manual.change(row, {"out_of": then})

    def to_grade_again(self, others: list[Student]) -> list[Student]:
        """Returns the students without an upload whose kept work must be checked again."""
        if self.adding:
            rubric = self.settings.rubric_digest
            return [s for s in others if self.store.record(s.key).rubric_digest != rubric]
        return others

    def kept(self, key: str) -> tuple[Upload, Work | Exception]:
        """Returns a student's latest upload and work, from the store."""
        store = self.store
        label = store.student(key).label
        if store.history(key).added and not self.adding:
            self.notices.append(f"Kept from ADD=: {label}. To undo that, delete students/{label}.")
        gone = UnreadableSubmission("No copy of it is kept. Grade it again from where it came.")
        latest = store.attempts(key)[-1]
        return replace(latest.record.upload, key=key, student=label), latest.work() or gone

    def keeps_added_work(self, key: str, work: Work | Exception) -> bool:
        """Whether this is the download's work that ADD= replaced, and so not to be graded."""
        added = None if self.adding else self.store.history(key).added
        if not added or not self.store.folder(key).exists():
            return False
        if isinstance(work, Exception) or added.replaced == _version_of_work(work):
            return True
        self.notices.append(
            f"The download has work from {self.store.student(key).label}, "
            "which takes the place of what was added by hand."
        )
        return False

    def earlier_attempts(self, upload: Upload, work: Work | None) -> list[Attempt]:
        """Returns a student's other attempts, after keeping the attempt that this replaces."""
        store, version = self.store, _version_of_work(work) if work else None
        with store.locked():
            latest = Attempt(store.path(upload.key, ""), store.record(upload.key))
            if not latest.is_same_as(upload, version):
                keep_attempt(latest)
            return earlier_attempts(latest.folder, upload, version)

    def work_that_was_fixed(self, key: str, latest: Work, earlier: list[Attempt]) -> Work:
        """Returns the work whose write-up goes with a student's adopted fix."""
        store = self.store
        marks = store.usable_marks(key, self.items)
        if self.rubric.resubmissions == "best" and FIX in marks.typed:
            fixed = store.history(key).bases.basis_of(FIX, marks).work
            if fixed and fixed.code != _version_of_work(latest).code:
                attempts = [each for each in earlier if each.code == fixed.code]
                return (attempts[-1].work() if attempts else None) or latest
        return latest

    def put_earlier(self, attempt: Attempt, checked: Checked) -> None:
        """Stores what the checks now find in an earlier attempt."""
        record = replace(attempt.record, checked=checked, rubric_digest=self.settings.rubric_digest)
        write_stored(attempt.folder / CHECKED_FILE, record)

    def put(self, upload: Upload, work: Work | None, checked: Checked, is_kept: bool) -> None:
        """Stores one student's results. `is_kept` if the work came from the store itself."""
        store, key = self.store, upload.key
        version = _version_of_work(work) if work else None
        bare = replace(upload, entries=[], link_texts=[])
        record = Record(bare, checked, self.settings.rubric_digest, version)
        with store.locked():
            before = store.record(key)
            if before.version and store.history(key).bases.days_late is None:
                store.assessment(key)  # notes the lateness, which earlier releases did not
            history, marks = store.history(key), store.usable_marks(key, self.items)
            if work and history.bases.work is None:
                student = store.student(key)
                earlier = upgrade.earlier_bases(store.out, student, marks, self.items, work)
                history.bases = earlier or history.bases
            if self.adding and not is_kept:
                replaced = history.added.replaced if history.added else before.version
                history.added = Added(replaced, key in self.have_source)
            elif not is_kept:
                history.added = None
            durable = bool(marks.typed or history.added)
            write_stored(store.path(key, "history.json"), history, durable)
            write_work(store.path(key, ""), work)
            if work:
                self._add_fingerprint(record, before, work)
            write_stored(store.path(key, CHECKED_FILE), record)

    def _add_fingerprint(self, record: Record, before: Record, work: Work) -> None:
        """Sets the record's fingerprint, reusing the earlier record's if the code is the same."""
        inputs = work.program, work.files, self.starter
        record.fingerprint_of = digest(inputs, code_digest("."))
        is_known = record.fingerprint_of == before.fingerprint_of
        record.fingerprint = before.fingerprint if is_known else similar.fingerprint(*inputs)


def _version_of_work(work: Work) -> Version:
    return version_of(work.files, work.write_up_bytes)
