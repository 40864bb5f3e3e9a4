"""Writes the files that people read, for one student or for the class, from the store."""

import os
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from filelock import FileLock

from autograder.errors import GraderError
from autograder.feedback.results_json import results_json
from autograder.gradebook import similar
from autograder.gradebook.assessment import clash_flags
from autograder.gradebook.attempts import ATTEMPTS, CHECKED_FILE
from autograder.gradebook.canvas import IMPORT_FILE, Gradebook
from autograder.gradebook.copies import copy_attempts, copy_work, write_up_copy
from autograder.gradebook.grades import Grade, grade_of, write_grades
from autograder.gradebook.lecture import write_lecture
from autograder.gradebook.marks import read_marks
from autograder.gradebook.report import write_report
from autograder.gradebook.store import Store, items_of
from autograder.gradebook.stored import Settings, read_remakable, write_stored
from autograder.sheets import fold
from autograder.storage import code_digest, digest, write_atomically
from autograder.subject import renderer_for
from autograder.text import one_line

PUBLISHED_FILE = "published.json"
WRITTEN = ("results.json", "feedback.html", "feedback.md")
GRADEBOOK_COPY = "canvas-gradebook.csv"


@dataclass(frozen=True)
class Published:
    """A student's grade, and what the student's folder was last written from."""

    grade: Grade
    # Digests of all that went into the feedback, and of the files that were copied.
    inputs: str
    files: str


class Publisher:
    """Writes the output files. A student's folder is written only if its inputs have changed."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.published: dict[str, Published] = {}
        self.settings: Settings | None = None
        self.renderer = renderer_for()
        self.wording = ""

    def _follow_settings(self) -> None:
        """Loads the templates again if a later run has changed the settings."""
        if self.settings is not self.store.settings:
            self.settings = self.store.settings
            self.renderer = renderer_for(self.settings.templates, self.store.rubric)
            self.wording = digest(self.renderer.sources(), code_digest("."))

    def student(self, key: str) -> Grade:
        """Brings one student's folder up to date, and returns the student's grade."""
        with self.store.locked():
            self._follow_settings()
            inputs, known = self._digest_of_inputs(key), self.published.get(key)
            if not known or known.inputs != inputs:
                known = read_remakable(self.store.path(key, PUBLISHED_FILE), Published)
            if not known or known.inputs != inputs:
                known = self._write_folder(key, known)
            self.published[key] = known
            return known.grade

    def _write_folder(self, key: str, before: Published | None) -> Published:
        """Writes a student's feedback, and copies the student's files if they have changed."""
        store, folder = self.store, self.store.folder(key)
        assessment = store.assessment(key)
        result, counted = assessment.result, assessment.counted
        grade = grade_of(store.student(key), counted.record, result, assessment.decisions)
        result.student = store.student(key).name
        write_atomically(folder / "results.json", results_json(result, self.renderer))
        self.renderer.write_feedback(result, folder)
        copy = write_up_copy(result.write_up)
        if result.write_up:
            values = {"number": grade.analysis, "folder": grade.folder, "copy": copy}
            page = self.renderer.render("analysis.html", result=result, **values)
            write_atomically(store.path(key, "analysis.html"), page)

        fix = store.adopted_fix(key)
        others = {a.number: a.attempt for a in assessment.attempts if a.attempt is not counted}
        versions = {number: attempt.record.version for number, attempt in others.items()}
        files = digest(counted.record.version, copy, fix, versions)
        if not before or before.files != files or not (folder / "code").exists():
            copy_work(folder, counted.work(), fix.files if fix else {})
            copy_attempts(folder, others)
        published = Published(grade, self._digest_of_inputs(key), files)
        write_stored(store.path(key, PUBLISHED_FILE), published)
        return published

    def _digest_of_inputs(self, key: str) -> str:
        """Returns a digest of everything that a student's folder is written from.

        It covers the written files too, so that a deleted file is written again.
        """
        store, folder, records = self.store, self.store.folder(key), self.store.path(key, "")
        # Hidden names are of files that are still being written.
        kept = {each.name for each in records.glob("[!.]*")} - {PUBLISHED_FILE}
        stamps = [file_stamp(records, name) for name in sorted(kept)]
        stamps += [file_stamp(each, CHECKED_FILE) for each in sorted(records.glob(f"{ATTEMPTS}/*"))]
        stamps += [file_stamp(folder, name) for name in WRITTEN]
        rows = store.manual.rows[key]
        # A flag about a row gives its line, which other students' rows can move.
        marks = read_marks(rows, items_of(store.rubric))
        flags = [*marks.flags, *clash_flags(marks, {})]
        said = [(row.line.text, row.fault) for row in rows]
        has_code = (folder / "code").exists()
        of_class = store.settings.rubric_digest, len(store.roster.first_labels), self.wording
        return digest(stamps, said, flags, has_code, store.student(key), of_class)

    def grades(self) -> list[Grade]:
        """Returns every student's grade, after bringing each student's folder up to date."""
        # The lock is let go between students, so that a save never waits for the whole class.
        return [self.student(student.key) for student in self.store.students()]

    def keep_gradebook(self, path: Path) -> None:
        """Keeps Canvas's export, so that the import file can follow later marks."""
        write_atomically(self.store.records / GRADEBOOK_COPY, path.read_bytes())

    def class_files(self, gradebook: Gradebook | None = None) -> list[str]:
        """Writes grades.csv, the report and Canvas's import file. Returns notices for staff."""
        # Not the store's lock, so that a mark can be saved meanwhile.
        with FileLock(self.store.records / "class-files.lock"):
            grades = self.grades()
            while True:  # a mark that is saved during the writing needs another round
                notices = self.write_class_files(grades, gradebook)
                grades, written = self.grades(), grades
                if grades == written:
                    return notices

    def write_class_files(self, grades: list[Grade], gradebook: Gradebook | None) -> list[str]:
        """Writes the class's files once, from these grades. Returns notices for staff."""
        store = self.store
        notices = [*store.settings.notices, *store.manual.notices, *store.notices]
        notices += _leftover_folder_notices(store.out, grades)
        notices += similar.notices((g.student, g.group, g.fingerprint) for g in grades)
        if gradebook:
            notices += gradebook.write_import(store.out, grades)
        else:
            notices += self._renew_import(grades)
        notices += [f"Warning: {g.containment_warning}" for g in grades if g.containment_warning]
        notices = list(dict.fromkeys(notices))
        analyses = [store.path(grade.key, "analysis.html") for grade in grades if grade.analysis]
        write_report(
            store.out, self.renderer, store.rubric, store.settings, grades, analyses, notices
        )
        mistakes = [grade.mistakes for grade in grades if grade.status != "error"]
        write_lecture(store.out, self.renderer, store.rubric, mistakes, store.settings.credit)
        write_grades(store.out, store.rubric, grades)
        return notices

    def _renew_import(self, grades: list[Grade]) -> list[str]:
        """Rewrites Canvas's import file, if there is one, from the kept copy of the gradebook."""
        store = self.store
        copy = store.records / GRADEBOOK_COPY
        if not (store.out / IMPORT_FILE).exists():
            return []
        try:
            gradebook = Gradebook(copy, store.rubric)
        except GraderError:  # there is no copy, or the rubric no longer fits it
            return [f"{IMPORT_FILE} is from an earlier run. Give GRADEBOOK= to renew it."]
        given = date.fromtimestamp(copy.stat().st_mtime)
        return [
            f"{IMPORT_FILE} has the new totals, but goes by the gradebook that you gave on "
            f"{given}. If Canvas's has changed since, give GRADEBOOK= again.",
            *gradebook.write_import(store.out, grades),
        ]


def file_stamp(folder: Path, name: str) -> tuple[int, ...]:
    """Returns numbers that change whenever the file does, or () if there is no such file."""
    try:
        status = os.stat(os.path.join(folder, name))
    except FileNotFoundError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


def _leftover_folder_notices(out: Path, grades: list[Grade]) -> list[str]:
    """Returns a notice of any folders under students/ that are no present student's."""
    current = {fold(grade.student) for grade in grades}
    names = sorted(
        path.name
        for path in (out / "students").iterdir()
        if path.is_dir() and fold(path.name) not in current
    )
    notice = f"From an earlier run, so not to be handed back: students/{', students/'.join(names)}"
    return [one_line(notice, 600)] if names else []
