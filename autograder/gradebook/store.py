"""A graded class, as its output folder holds it. The folder is the only store."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from autograder.errors import GraderError
from autograder.feedback.result import Result
from autograder.gradebook.basis import Basis, Version
from autograder.gradebook.decisions import decisions_of
from autograder.gradebook.folder import RECORDS
from autograder.gradebook.identity import Student
from autograder.gradebook.manual_file import ChangedMeanwhile, ManualFile, Typed
from autograder.gradebook.marks import FIX, Items, Marks, read_marks
from autograder.gradebook.saves import filled, rows_for
from autograder.gradebook.settled import settle_flags
from autograder.gradebook.stored import (
    CheckedFix,
    Fix,
    History,
    Record,
    Roster,
    Settings,
    read_remakable,
    read_stored,
    write_stored,
)
from autograder.grading.checked import Checked, Decisions
from autograder.grading.scoring import score
from autograder.rubric.schema import Rubric
from autograder.storage import digest, write_atomically
from autograder.subject import stored_rubric
from autograder.submissions.upload import Upload
from autograder.submissions.work import Work
from autograder.text import one_line, points

LOCK_SECONDS = 120
NOT_REACHED = "Grading stopped before it reached this student. Grade again."
OTHER_RUBRIC = "This was graded with an earlier rubric. Grade again."


class Clash(GraderError):
    """Somebody else changed the mark after the writer last saw it."""

    def __init__(self, item: str, theirs: Typed) -> None:
        said = one_line(" ".join(theirs), 100) or "nothing"
        super().__init__(f"{item} was changed elsewhere, and now says: {said}")
        self.theirs = theirs


class Store:
    """Any number of threads and processes may use one folder at once.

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

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other graders and marking pages out, and takes in what they have changed."""
        with self._thread_lock:
            if self._is_held:
                yield
                return
            if not self.records.is_dir():
                raise self.no_class()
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

    def no_class(self) -> GraderError:
        """The error for a folder that has no records."""
        earlier = (self.out / "grades.csv").exists()
        what = "was graded by an earlier release" if earlier else "holds no graded class"
        return GraderError(f"{self.out} {what}. Grade the whole download into it first.")

    @property
    def roster(self) -> Roster:
        """Everyone who was ever in the class."""
        with self.locked():
            if not self._roster:
                raise self.no_class()
            return self._roster

    @property
    def settings(self) -> Settings:
        """Of the latest run."""
        return self.roster.settings

    @property
    def rubric(self) -> Rubric:
        """As the latest run read it."""
        return self.rubric_called(self.settings.rubric_digest)

    def rubric_called(self, name: str) -> Rubric:
        """The rubric with this digest."""
        if name not in self._rubrics:
            rubric = read_stored(self.records / "rubrics" / f"{name}.json", Rubric, stored_rubric)
            if not rubric:
                raise self.no_class()
            self._rubrics[name] = rubric
        return self._rubrics[name]

    @property
    def manual(self) -> ManualFile:
        """manual.csv as it is now. Change it only through `edit`."""
        with self.locked():
            if not self._manual:
                self._manual = ManualFile(self.out / "manual.csv", self.roster.students)
            return self._manual

    def students(self) -> list[Student]:
        """Those in the class now, by label."""
        present = [student for student in self.roster.students if student.present]
        return sorted(present, key=lambda student: student.label.casefold())

    def student(self, key: str) -> Student:
        """The student with this key."""
        with self.locked():
            if key not in self._students:
                raise GraderError(f"{self.out} has no student with the key {one_line(key)}.")
            return self._students[key]

    def folder(self, key: str) -> Path:
        """Where their feedback and code are."""
        return self.out / "students" / self.student(key).label

    def path(self, key: str, name: str) -> Path:
        """One of their files under records/."""
        return self.records / self.student(key).record / name

    def record(self, key: str) -> Record:
        """Their upload, and what the checks found in it."""
        with self.locked():
            path = self.path(key, "checked.json")
            if found := read_remakable(path, Record):
                return found
            error = f"{path} is damaged. Grade again." if path.exists() else NOT_REACHED
            student = self.student(key)
            upload = Upload(student.label, student.person, key=key)
            return Record(upload, Checked(error=error), self.settings.rubric_digest)

    def history(self, key: str) -> History:
        """What people did about them."""
        return read_stored(self.path(key, "history.json"), History) or History()

    def work(self, key: str) -> Work | None:
        """Their files as they were graded, or None if they could not be opened."""
        with self.locked():
            work = read_remakable(self.path(key, "work.json"), Work)
            return work and replace(work, write_up_bytes=self.path(key, "write-up").read_bytes())

    def put_work(self, key: str, work: Work | None) -> None:
        """Keeps their files, for the marking page and for grading them again."""
        if work:  # a document is kept apart, since bytes are slow in JSON
            write_atomically(self.path(key, "write-up"), work.write_up_bytes)
            write_stored(self.path(key, "work.json"), replace(work, write_up_bytes=b""))
        else:
            self.path(key, "work.json").unlink(missing_ok=True)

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
                    self._manual = None if manual.changed else manual
                    raise
            raise GraderError(f"Another program keeps changing {manual.path}. Try again.")

    def usable_marks(self, key: str, items: Items) -> Marks:
        """Their rows, after putting back any save that a spreadsheet has written over."""
        with self.locked():
            student, saves = self.student(key), self.history(key).saves
            restored: list[str] = []
            if saves.made:
                self.edit(lambda manual: restored.extend(saves.restore(manual, student, items)))
            if restored:
                self.notices.append(
                    f"An older copy of manual.csv was saved over what the marking page had for "
                    f"{student.label}: {', '.join(dict.fromkeys(restored))}. It was put back."
                )
            return read_marks(self.manual.rows[key], items)

    def marks(self, key: str) -> dict[str, Typed]:
        """What their rows say, by item, usable or not. Of two rows for one item, the first."""
        with self.locked():
            items = items_of(self.rubric)
            self.usable_marks(key, items)
            return {
                item: row.typed.tidy()
                for row in reversed(self.manual.rows[key])
                if any(row.typed) and not row.fault and (item := items.find(row["item"]))
            }

    def decisions(self, key: str) -> Decisions:
        """What scoring is told of their marks and lateness."""
        return self.graded(key)[1]

    def result(self, key: str) -> Result:
        """Their score and feedback now, with every flag."""
        return self.graded(key)[0]

    def graded(self, key: str) -> tuple[Result, Decisions]:
        """The result, and the decisions in it."""
        with self.locked():
            record, history = self.record(key), self.history(key)
            rubric = self.rubric_called(record.rubric_digest)
            items = items_of(rubric)
            marks = self.usable_marks(key, items)
            checked, flags = record.checked, list(record.upload.flags)
            if record.rubric_digest != self.settings.rubric_digest:
                flags.append(OTHER_RUBRIC)
            if FIX in marks.typed and items.is_decision(FIX):
                if fixed := self.checked_fix(key, record.rubric_digest):
                    flags += filter(None, [checked.error])
                    checked = fixed
                else:
                    del marks.typed[FIX]
                    flags.append(
                        f"manual.csv has {FIX}, but no graded fix is here, so the row was not "
                        "used. Grade again, or merge the folder in which the fix was adopted."
                    )
            decisions, doubts = decisions_of(rubric, items, marks, record.upload, history.added)
            result = score(rubric, self.student(key).label, checked, decisions)
            result.flags += [*flags, *doubts, *marks.flags, *history.bases.flags(marks, items)]
            settle_flags(result, marks, items, history.bases)
            return result, decisions

    def save(
        self, key: str, item: str, new: Typed, seen: Typed, work: Version | None = None
    ) -> Typed:
        """Saves one mark or decision, and gives it as it was stored. A blank one clears it.

        `seen` is what the writer last saw there, and `work` the work that they were looking at.
        """
        new = new.tidy()
        with self.locked():
            items, student = items_of(self.rubric), self.student(key)
            if refusal := items.refusal(item, new):
                raise GraderError(refusal)
            self.usable_marks(key, items)
            path, before = self.path(key, "history.json"), self.history(key)

            def change(manual: ManualFile) -> None:
                theirs = next(iter(filled(rows_for(manual, student, items, item))), Typed())
                if theirs not in (seen.tidy(), new):
                    raise Clash(item, theirs)
                history = self.history(key)
                history.saves.save(manual, student, items, item, new)
                bases = history.bases
                bases.by_item[item] = Basis(new, work or bases.work, items.worths.get(item))
                # This goes first: after a crash, the save is finished from it.
                write_stored(path, history, durable=True)

            try:
                self.edit(change)
            except (GraderError, OSError):
                write_stored(path, before, durable=True)
                raise
        return new

    def fix(self, key: str) -> Fix | None:
        """The edited code that was last adopted. It counts while its row is filled in."""
        return read_stored(self.path(key, "fix.json"), Fix)

    def adopted_fix(self, key: str) -> Fix | None:
        """The fix, if it counts."""
        fix = self.fix(key)
        return fix if fix and FIX in self.marks(key) else None

    def checked_fix(self, key: str, rubric_digest: str) -> Checked | None:
        """What the checks found in their fix, under that rubric."""
        found = read_remakable(self.path(key, "fix-checked.json"), CheckedFix)
        wanted = rubric_digest, digest(self.fix(key))
        return (
            found.checked if found and (found.rubric_digest, found.fix_digest) == wanted else None
        )

    def put_checked_fix(self, key: str, fix: Fix, checked: Checked, rubric_digest: str) -> None:
        """Keeps what the checks found in their fix."""
        with self.locked():
            if fix == self.fix(key):  # another may have been adopted during the checks
                found = CheckedFix(checked, rubric_digest, digest(fix))
                write_stored(self.path(key, "fix-checked.json"), found)

    def adopt_fix(
        self, key: str, work: Work, checked: Checked, deduction: float, reason: str
    ) -> None:
        """From now on the student is graded on this edited copy, less the deduction."""
        typed = Typed(points(deduction), reason).tidy()
        with self.locked():
            if problem := checked.error or items_of(self.rubric).problem_with(FIX, typed):
                raise GraderError(f"The fix was not adopted: {problem}")
            fix = Fix(work.files, work.program, work.programs, work.origins)
            write_stored(self.path(key, "fix.json"), fix, durable=True)
            self.put_checked_fix(key, fix, checked, self.settings.rubric_digest)
            self.save(key, FIX, typed, seen=self.marks(key).get(FIX, Typed()))


def items_of(rubric: Rubric) -> Items:
    """What manual.csv may have rows for."""
    worths = {item.id: round(item.points, 2) for item in rubric.items}
    manual = frozenset(item.id for item in rubric.manual_items)
    return Items(worths, manual, bool(rubric.files.write_up))
