"""Reads and changes a graded class in its output folder, which is the only store."""

import itertools
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from autograder.errors import GraderError
from autograder.feedback.result import Result
from autograder.gradebook.assessment import Assessment, assess, clash_flags
from autograder.gradebook.attempts import CHECKED_FILE, Attempt, earlier_attempts
from autograder.gradebook.basis import UNOPENED, Basis, Version
from autograder.gradebook.fix_files import read_checked_fix, read_fix, write_checked_fix, write_fix
from autograder.gradebook.folder import RECORDS
from autograder.gradebook.identity import Student
from autograder.gradebook.lateness import lateness
from autograder.gradebook.manual_file import ChangedMeanwhile, ManualFile, Row, Typed
from autograder.gradebook.marks import (
    FIX,
    Items,
    Marks,
    combine_agreeing,
    distinct_marks,
    read_marks,
    standing_marks,
)
from autograder.gradebook.merge_sources import MERGES_FILE, StudentMerges
from autograder.gradebook.revisions import (
    SAVED,
    Revision,
    digest_of_mark,
    joined_revisions,
    revisions_of,
)
from autograder.gradebook.saves import RowContent, rows_for
from autograder.gradebook.settled import settle_flags
from autograder.gradebook.stored import (
    Fix,
    History,
    Record,
    Roster,
    Settings,
    read_remakable,
    read_stored,
    write_stored,
)
from autograder.grading.checked import Checked
from autograder.rubric.schema import Rubric
from autograder.subject import stored_rubric
from autograder.submissions.upload import Upload
from autograder.submissions.work import Work
from autograder.text import one_line, points

LOCK_SECONDS = 120
NOT_REACHED = "Grading stopped before it reached this student. Grade again."
OTHER_RUBRIC = "This was graded with an earlier rubric. Grade again."


class ChangedElsewhere(GraderError):
    """Somebody else changed the mark after the writer last saw it."""

    def __init__(self, item: str, theirs: Typed) -> None:
        said = one_line(" ".join(theirs), 100) or "nothing"
        super().__init__(f"{item} was changed elsewhere, and now says: {said}")
        self.theirs = theirs


class Store:
    """Reads and changes one output folder. Any number of threads and processes may do so at once.

    Students are asked for by key. Reading or saving one takes no longer in a larger class.
    """

    def __init__(self, out: Path) -> None:
        self.out = out
        self.records = out / RECORDS
        self.roster_path = self.records / "class.json"
        # What was put right without being asked, for staff.
        self.notices: list[str] = []
        self._thread_lock = threading.RLock()
        self._lock = FileLock(self.records / "lock", LOCK_SECONDS)
        self._is_held = False
        self._roster_saved = b""
        self._roster: Roster | None = None
        self._students: dict[str, Student] = {}
        self._manual: ManualFile | None = None
        self._rubrics: dict[str, Rubric] = {}
        self._author = SAVED + secrets.token_hex(4)
        self._revision_numbers = itertools.count(1)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other graders and marking pages out, and takes in what they have changed."""
        with self._thread_lock:
            if self._is_held:
                yield
                return
            if not self.records.is_dir():
                raise self._no_class_error()
            try:
                self._lock.acquire(poll_interval=0.002)
            except Timeout:
                raise GraderError(f"Another grader is holding {self.out}. Try again.") from None
            try:
                self._is_held = True
                self.reload()
                yield
            finally:
                self._is_held = False
                self._lock.release()

    def reload(self) -> None:
        """Reads again whatever has changed on the disk."""
        saved = self.roster_path.read_bytes() if self.roster_path.exists() else b""
        if saved != self._roster_saved:
            self._roster, self._manual = read_stored(self.roster_path, Roster), None
            self._students = {s.key: s for s in self._roster.students} if self._roster else {}
            self._roster_saved = saved
        if self._manual and self._manual.on_disk() != self._manual.saved:
            self._manual = None

    def _no_class_error(self) -> GraderError:
        """Returns the error for a folder that has no records."""
        earlier = (self.out / "grades.csv").exists()
        what = "was graded by an earlier release" if earlier else "holds no graded class"
        return GraderError(f"{self.out} {what}. Grade the whole download into it first.")

    @property
    def roster(self) -> Roster:
        """The class list, with everyone who was ever in the class."""
        with self.locked():
            if not self._roster:
                raise self._no_class_error()
            return self._roster

    @property
    def settings(self) -> Settings:
        """The settings that the latest run was given."""
        return self.roster.settings

    @property
    def rubric(self) -> Rubric:
        """The rubric, as the latest run read it."""
        return self._rubric_with_digest(self.settings.rubric_digest)

    @property
    def titles(self) -> list[str]:
        """Every title that the assignment has had, ending with its present one."""
        return [*self.roster.former_titles, self.rubric.title]

    @property
    def first_labels(self) -> list[str]:
        """The sorted labels by which TAs share out the class."""
        return self.roster.first_labels or [each.label.casefold() for each in self.students()]

    def _rubric_with_digest(self, name: str) -> Rubric:
        """Returns the stored rubric that has this digest."""
        if name not in self._rubrics:
            rubric = read_stored(self.records / "rubrics" / f"{name}.json", Rubric, stored_rubric)
            if not rubric:
                raise self._no_class_error()
            self._rubrics[name] = rubric
        return self._rubrics[name]

    @property
    def manual(self) -> ManualFile:
        """manual.csv as it is now. Change it only through `edit`."""
        with self.locked():
            if not self._manual:
                manual = ManualFile(
                    self.out / "manual.csv", self.roster.students, self.rubric.title
                )
                manual.require_assignment(self.titles)
                self._manual = manual
            return self._manual

    def students(self) -> list[Student]:
        """Returns the students who are in the class now, in the order of their labels."""
        present = [student for student in self.roster.students if student.present]
        return sorted(present, key=lambda student: student.label.casefold())

    def student(self, key: str) -> Student:
        """Returns the student with this key."""
        with self.locked():
            if key not in self._students:
                raise GraderError(f"{self.out} has no student with the key {one_line(key)}.")
            return self._students[key]

    def folder(self, key: str) -> Path:
        """Returns the folder that holds a student's feedback and code."""
        return self.out / "students" / self.student(key).label

    def path(self, key: str, name: str) -> Path:
        """Returns the path of a student's file under records/. An empty name gives the folder."""
        return self.records / self.student(key).record / name

    def record(self, key: str) -> Record:
        """Returns a student's latest upload, and what the checks found in it."""
        with self.locked():
            path = self.path(key, CHECKED_FILE)
            if found := read_remakable(path, Record):
                return found
            error = f"{path} is damaged. Grade again." if path.exists() else NOT_REACHED
            student = self.student(key)
            upload = Upload(student.label, student.person, key=key)
            return Record(upload, Checked(error=error), self.settings.rubric_digest)

    def history(self, key: str) -> History:
        """Returns the record of what staff did about a student."""
        return read_stored(self.path(key, "history.json"), History) or History()

    def merges(self, key: str) -> StudentMerges:
        """Returns the record of what other TAs' files have brought for a student."""
        return read_stored(self.path(key, MERGES_FILE), StudentMerges) or StudentMerges()

    def attempts(self, key: str) -> list[Attempt]:
        """Returns each of a student's attempts that was graded here, ending with the latest."""
        with self.locked():
            folder, record = self.path(key, ""), self.record(key)
            earlier = earlier_attempts(folder, record.upload, record.version)
            return [*earlier, Attempt(folder, record)]

    def counted(self, key: str) -> Attempt:
        """Returns the attempt that a student is graded on."""
        with self.locked():
            if self.rubric.resubmissions == "latest":
                return Attempt(self.path(key, ""), self.record(key))
            return self.assessment(key).counted

    def work(self, key: str) -> Work | None:
        """Returns the files that a student is graded on, or None if they could not be opened."""
        with self.locked():
            return self.counted(key).work()

    def edit(self, change: Callable[[ManualFile], object]) -> None:
        """Changes manual.csv, starting again if a spreadsheet saves it meanwhile."""
        with self.locked():
            for _ in range(10):
                manual = self.manual
                try:
                    change(manual)
                    manual.write()
                    return
                except ChangedMeanwhile:
                    self._manual = None
                except BaseException:
                    # Half-made changes must not reach the disk with the next save.
                    self._manual = None if manual.changed else manual
                    raise
            raise GraderError(f"Another program keeps changing {manual.path}. Try again.")

    def usable_marks(self, key: str, items: Items) -> Marks:
        """Returns a student's marks, after putting back saves that a spreadsheet wrote over."""
        with self.locked():
            student, saves = self.student(key), self.history(key).saves
            restored: list[str] = []
            if saves.made:
                self.edit(lambda manual: restored.extend(saves.restore(manual, student, items)))
            if restored:
                self.notices.append(
                    f"An older copy of manual.csv was saved over what the page or a merge had for "
                    f"{student.label}: {', '.join(dict.fromkeys(restored))}. It was put back."
                )
            return read_marks(self.manual.rows[key], items)

    def rows(self, key: str) -> dict[str, list[Typed]]:
        """Returns a student's marks by item, usable or not. Several for one item are a clash."""
        with self.locked():
            items, student = items_of(self.rubric), self.student(key)
            self.usable_marks(key, items)
            named = [items.find(row["item"]) for row in self.manual.rows[key]]
            return {
                item: marks
                for item in filter(None, named)
                if (marks := standing_marks(item, rows_for(self.manual, student, items, item)))
            }

    def marks(self, key: str) -> dict[str, Typed]:
        """Returns a student's mark for each item, usable or not. Of a clash, it is the first."""
        return {item: marks[0] for item, marks in self.rows(key).items()}

    def result(self, key: str) -> Result:
        """Returns a student's present score and feedback, with every flag."""
        return self.assessment(key).result

    def assessment(self, key: str) -> Assessment:
        """Returns a student's present result, with the decisions and attempts behind it."""
        with self.locked():
            attempts = self.attempts(key)
            rubric_digest = attempts[-1].record.rubric_digest
            rubric = self._rubric_with_digest(rubric_digest)
            items = items_of(rubric)
            marks, history = self.usable_marks(key, items), self.history(key)
            fix = self.adopted_fix(key) if FIX in marks.typed else None
            fixed = self.checked_fix(key, rubric_digest, fix) if fix else None
            found = assess(rubric, items, self.student(key).label, attempts, marks, history, fixed)
            # A mark that is above its item's new worth keeps its basis, so that it can be scaled.
            all_marks = read_marks(self.manual.rows[key], items.without_limits())
            self._update_bases(key, history, all_marks, rubric, found.counted, attempts[-1])

            result = found.result
            if rubric_digest != self.settings.rubric_digest:
                result.flags.append(OTHER_RUBRIC)
            result.flags += history.bases.flags(all_marks, items)
            settle_flags(result, marks, items, history.bases)
            if marks.clashes:  # these come after settling, since only a choice ends a clash
                result.flags[:0] = clash_flags(marks, self.merges(key).taken_from)
            return found

    def _update_bases(
        self,
        key: str,
        history: History,
        marks: Marks,
        rubric: Rubric,
        counted: Attempt,
        latest: Attempt,
    ) -> None:
        """Records the facts that each new mark was typed for, and then today's facts."""
        if latest.record.checked.error == NOT_REACHED:
            return
        bases, before, items = history.bases, deepcopy(history.bases), items_of(rubric)
        bases.update(
            marks,
            items,
            counted.record.version or bases.work or UNOPENED,
            latest.record.version or bases.latest or bases.work or UNOPENED,
            lateness(latest.record.upload, rubric.late).days,
        )
        if bases != before:
            write_stored(self.path(key, "history.json"), history, durable=bool(marks.typed))

    def new_revision(self, typed: Typed) -> Revision:
        """Returns the revision for a mark that is being saved now."""
        return Revision(self._author, next(self._revision_numbers), digest_of_mark(typed))

    def save(
        self,
        key: str,
        item: str,
        new: Typed,
        seen: Typed,
        work: Version | None = None,
        fix: Revision | None = None,
    ) -> Typed:
        """Saves a mark or decision, and returns it as stored. A blank mark clears the item.

        `seen` is the mark that the writer last saw, and `work` is the work that the writer was
        looking at. `fix` is the revision that names a newly adopted fix.
        """
        new = new.tidy()
        with self.locked():
            items, student = items_of(self.rubric), self.student(key)
            if refusal := items.refusal(item, new):
                raise GraderError(refusal)
            standing = self.marks(key).get(item, Typed())
            if standing not in (seen.tidy(), new):
                raise ChangedElsewhere(item, standing)

            history, rows = self.history(key), rows_for(self.manual, student, items, item)
            revisions = self._revisions_after_save(history, item, rows, new, fix)

            worth = items.worths.get(item)
            basis = history.bases.as_of_now(new, worth)
            if work and work != basis.work:  # the page showed work that has since been replaced
                basis = replace(basis, work=work, latest=work)
            self.save_rows(
                key, item, [RowContent(new, worth, revisions)], distinct_marks(rows), basis
            )
        return new

    def _revisions_after_save(
        self, history: History, item: str, rows: list[Row], new: Typed, fix: Revision | None
    ) -> list[Revision]:
        """Returns the revisions for the row that replaces an item's `rows` with a new mark."""
        replaced = history.saves.revisions(item)
        replaced += [revision for row in rows for revision in revisions_of(row)]
        own = []
        if rows:
            # The row that was chosen from a clash goes on, with the fix that it names.
            chosen = min(rows, key=lambda row: (row.typed.tidy() != new, not any(row.typed)))
            own = revisions_of(chosen)
        if fix:
            own.append(fix)
        return joined_revisions(replaced, [*own, self.new_revision(new)])

    def save_rows(
        self,
        key: str,
        item: str,
        rows: list[RowContent],
        seen: list[Typed],
        basis: Basis | None = None,
    ) -> None:
        """Replaces an item's rows, unless a spreadsheet has changed them from `seen` meanwhile."""
        with self.locked():
            items, student = items_of(self.rubric), self.student(key)
            path, before = self.path(key, "history.json"), self.history(key)

            def change(manual: ManualFile) -> None:
                now = distinct_marks(rows_for(manual, student, items, item))
                if now != seen:
                    raise ChangedElsewhere(item, next(iter(now), Typed()))
                history = deepcopy(before)
                history.saves.save(manual, student, items, item, rows)
                bases, standing = history.bases, combine_agreeing(item, [row.typed for row in rows])
                if basis:
                    bases.by_item[item] = basis
                elif len(standing) == 1 and standing[0] not in seen:
                    bases.by_item[item] = bases.as_of_now(standing[0], rows[-1].out_of)
                # This goes first: after a crash, the save is finished from it.
                write_stored(path, history, durable=True)

            try:
                self.edit(change)
            except (GraderError, OSError):
                write_stored(path, before, durable=True)
                raise

    def fix_of(self, key: str, row: Row) -> Fix | None:
        """Returns the edited code that an `adopted-fix` row is about, if this folder has it."""
        return read_fix(self.path(key, ""), revisions_of(row))

    def adopted_fix(self, key: str) -> Fix | None:
        """Returns the edited code that a student is graded on, if there is any."""
        with self.locked():
            if len(self.rows(key).get(FIX, [])) != 1:
                return None
            rows = rows_for(self.manual, self.student(key), items_of(self.rubric), FIX)
            return self.fix_of(key, next(row for row in rows if any(row.typed)))

    def checked_fix(self, key: str, rubric_digest: str, fix: Fix) -> Checked | None:
        """Returns what the checks found in a fix under that rubric, if that is stored."""
        return read_checked_fix(self.path(key, ""), fix, rubric_digest)

    def put_checked_fix(self, key: str, fix: Fix, checked: Checked, rubric_digest: str) -> None:
        """Stores what the checks found in a fix."""
        write_checked_fix(self.path(key, ""), fix, checked, rubric_digest)

    def adopt_fix(
        self, key: str, work: Work, checked: Checked, deduction: float, reason: str
    ) -> None:
        """Makes this edited copy the code that the student is graded on, less the deduction."""
        typed = Typed(points(deduction), reason).tidy()
        with self.locked():
            if problem := checked.error or items_of(self.rubric).problem_with(FIX, typed):
                raise GraderError(f"The fix was not adopted: {problem}")
            fix = Fix(work.files, work.program, work.programs, work.origins)
            revision = write_fix(self.path(key, ""), fix)
            self.put_checked_fix(key, fix, checked, self.settings.rubric_digest)
            self.save(key, FIX, typed, seen=self.marks(key).get(FIX, Typed()), fix=revision)


def items_of(rubric: Rubric) -> Items:
    """Returns the rubric's items, as far as reading manual.csv needs to know them."""
    worths = {item.id: round(item.points, 2) for item in rubric.items}
    manual = frozenset(item.id for item in rubric.manual_items)
    return Items(worths, manual, bool(rubric.files.write_up))
