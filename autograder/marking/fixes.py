"""Try a fix: grades an edited copy of a student's code, and adopts it if the TA says so."""

import secrets
import threading
from contextlib import closing
from dataclasses import dataclass, replace

from autograder.assignment import Assignment
from autograder.errors import GraderError
from autograder.feedback.result import Result
from autograder.gradebook.basis import Version
from autograder.gradebook.folder import CACHE
from autograder.gradebook.manual_file import Typed
from autograder.gradebook.marks import FIX
from autograder.gradebook.store import Store
from autograder.grading.checked import Checked
from autograder.grading.scoring import score
from autograder.grading.workers import Workers
from autograder.marking.listing import code_of
from autograder.marking.marks import Refused, check
from autograder.mends.edits import read
from autograder.prepare import prepare
from autograder.records import from_json, to_json
from autograder.source import MAX_BYTES
from autograder.submissions.work import Work

MOST_AT_ONCE = 2
NEW_WORK = "The student's work has changed since you opened it. Close the editor and start again."


@dataclass(frozen=True)
class TriedFix:
    """An edited copy of a student's code that was graded, and is not adopted yet."""

    id: str
    work: Work
    checked: Checked
    # What the trial was made from. If any of this changes, the fix cannot be adopted.
    basis: tuple[object, ...]


class Fixes:
    """Holds the last trial for each student. Nothing is stored until a trial is adopted."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.trials: dict[str, TriedFix] = {}
        self.running: set[Workers] = set()
        # Loading a rubric parses its checks, and ast.parse is not safe across threads.
        self.loading = threading.Lock()
        self.free_slots = threading.Semaphore(MOST_AT_ONCE)

    def _graded_work(self, key: str) -> Work:
        """Returns the student's work, with the adopted fix's code if there is a fix."""
        with self.store.locked():
            work, fix = self.store.work(key), self.store.adopted_fix(key)
        if not (work and code_of(work)):
            raise Refused("There is no program to fix.")
        return fix.applied_to(work) if fix else work

    def editable(self, key: str) -> dict[str, str]:
        """Returns the text of each file that a fix may change."""
        work = self._graded_work(key)
        return {n: text for n, text in code_of(work).items() if len(work.files[n]) <= MAX_BYTES}

    def _basis(self, key: str) -> tuple[object, ...]:
        """Returns what a trial depends on: the work, the rubric and any adopted fix."""
        store = self.store
        versions = store.counted(key).record.version, store.record(key).version
        return versions, store.settings.rubric_digest, store.adopted_fix(key)

    def try_fix(self, key: str, texts: dict[str, str], seen: Version | None) -> TriedFix:
        """Grades the student's work with these files' texts. It takes as long as any grading."""
        with self.store.locked():
            if seen != self.store.counted(key).record.version:
                raise Refused(NEW_WORK)
            work, before, basis = self._graded_work(key), self.editable(key), self._basis(key)
        if not texts.keys() <= before.keys():
            raise Refused("A fix can change only the student's own Python files.")
        edited = {
            name: text.encode(read(work.files[name])[1] or "utf-8", "backslashreplace")
            for name, text in texts.items()
            if text != before[name]
        }
        if any(len(content) > MAX_BYTES for content in edited.values()):
            raise Refused(f"A file can have at most {MAX_BYTES:,} bytes.")
        work = replace(work, files=work.files | edited)
        if not self.free_slots.acquire(blocking=False):
            raise Refused("Other fixes are being graded. Try again when one has finished.")
        try:
            checked = self.check(work)
        finally:
            self.free_slots.release()
        if checked.error:
            raise GraderError(checked.error)
        self.trials[key] = trial = TriedFix(secrets.token_hex(8), work, checked, basis)
        return trial

    def check(self, work: Work) -> Checked:
        """Returns what the checks find in the work, using a worker started for this trial."""
        try:
            with closing(Workers(self._load_assignment(), self.store.out / CACHE, 1)) as workers:
                self.running.add(workers)
                try:
                    [(_, checked)] = workers.check_all([(None, work)])
                finally:
                    self.running.discard(workers)
        except OSError as error:
            raise GraderError(str(error)) from None
        return checked

    def _load_assignment(self) -> Assignment:
        """Loads the assignment anew. Refuses a rubric that has changed since the last run."""
        with self.store.locked():
            settings, stored = self.store.settings, self.store.rubric
        with self.loading:
            assignment = prepare(settings.rubric_path, settings.data)
        # Through JSON, as the stored rubric went, so that a tuple does not differ from a list.
        if from_json(to_json(assignment.rubric), type(stored)) != stored:
            raise GraderError("The rubric has changed. Grade the class again first.")
        return assignment

    def result(self, key: str, trial: TriedFix) -> Result:
        """Returns the result that the student would get with the fix, before its deduction."""
        store = self.store
        with store.locked():
            decisions = replace(store.assessment(key).decisions, fix=None)
            return score(store.rubric, store.student(key).label, trial.checked, decisions)

    def adopt(self, key: str, trial_id: str, typed: Typed, seen: list[Typed]) -> None:
        """Makes the tried copy the code that the student is graded on, less the deduction."""
        with self.store.locked():
            trial, typed = self.trials.get(key), typed.tidy()
            if not (trial and trial.id == trial_id and trial.basis == self._basis(key)):
                raise Refused("The work, its fix or the rubric has changed. Grade the copy again.")
            if self.store.rows(key).get(FIX, []) != seen:
                raise Refused("The earlier fix's row was changed elsewhere. Look at it first.")
            if not (typed.points and typed.comment):
                raise Refused("Give the points to take off, which may be 0, and the reason.")
            check(self.store, FIX, typed)
            self.store.adopt_fix(key, trial.work, trial.checked, float(typed.points), typed.comment)
            del self.trials[key]

    def close(self) -> None:
        """Ends the trials that are under way."""
        for workers in list(self.running):
            workers.interrupt()
