"""Renews the files that people read, from the store: one student's, or the class's."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path, PurePosixPath

from filelock import FileLock

from autograder.errors import GraderError
from autograder.feedback.render import Renderer
from autograder.feedback.result import Result
from autograder.feedback.results_json import results_json
from autograder.gradebook import similar
from autograder.gradebook.canvas import IMPORT_FILE, Gradebook
from autograder.gradebook.grades import Grade, grade_of, write_grades
from autograder.gradebook.lecture import write_lecture
from autograder.gradebook.marks import FIX
from autograder.gradebook.report import write_report
from autograder.gradebook.store import Store
from autograder.gradebook.stored import read_remakable, write_stored
from autograder.sheets import fold
from autograder.storage import digest, write_atomically
from autograder.submissions.entries import leads_outside
from autograder.text import one_line

WRITE_UP = "error-analysis"
GRADEBOOK_COPY = "canvas-gradebook.csv"


@dataclass(frozen=True)
class Published:
    grade: Grade
    # Digests of all that went into their feedback, and of the files that were copied.
    inputs: str
    files: str


class Publisher:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.published: dict[str, Published] = {}
        self.renderers: dict[Path | None, Renderer] = {}

    @property
    def renderer(self) -> Renderer:
        """With the templates of the latest run."""
        templates = self.store.settings.templates
        if templates not in self.renderers:
            self.renderers[templates] = Renderer(templates)
        return self.renderers[templates]

    def student(self, key: str) -> Grade:
        """Writes one student's folder."""
        return self.write_student(key)[0]

    def write_student(self, key: str) -> tuple[Grade, Result]:
        store = self.store
        with store.locked():
            (result, decisions), record = store.graded(key), store.record(key)
            grade, folder = (
                grade_of(store.student(key), record, result, decisions),
                store.folder(key),
            )
            write_atomically(folder / "results.json", results_json(result, self.renderer))
            self.renderer.write_feedback(result, folder)
            copy = WRITE_UP + PurePosixPath(result.write_up).suffix.lower()
            if result.write_up:
                values = {"number": grade.analysis, "folder": grade.folder, "copy": copy}
                page = self.renderer.render("analysis.html", result=result, **values)
                write_atomically(store.path(key, "analysis.html"), page)

            fix = store.fix(key) if FIX in store.marks(key) else None
            files, before = digest(record.version, copy, fix), self.last_published(key)
            if not before or before.files != files or not (folder / "code").exists():
                self.copy_files(key, copy, fix.files if fix else {})
            self.published[key] = Published(grade, self.inputs(key), files)
            write_stored(store.path(key, "published.json"), self.published[key])
        return grade, result

    def copy_files(self, key: str, write_up: str, fixed: dict[str, bytes]) -> None:
        folder, work = self.store.folder(key), self.store.work(key)
        for earlier in folder.glob(f"{WRITE_UP}*"):
            earlier.unlink()
        if work and work.write_up:
            write_atomically(folder / write_up, work.write_up_bytes)
        for name, files in (("code", work.files if work else {}), ("fixed-code", fixed)):
            shutil.rmtree(folder / name, ignore_errors=True)
            write_files(folder / name, files)

    def last_published(self, key: str) -> Published | None:
        return read_remakable(self.store.path(key, "published.json"), Published)

    def inputs(self, key: str) -> str:
        store = self.store
        times = []
        for name in ("checked.json", "history.json", "fix.json", "fix-checked.json"):
            with suppress(FileNotFoundError):
                status = store.path(key, name).stat()
                times.append((name, status.st_mtime_ns, status.st_size, status.st_ino))
        rows = [(row.line.text, row.fault) for row in store.manual.rows[key]]
        return digest(times, rows, store.student(key), store.settings.rubric_digest)

    def grades(self) -> list[Grade]:
        """Everyone's. Those whose marks or records have changed get their folders written."""
        with self.store.locked():
            return [self.current(student.key) for student in self.store.students()]

    def current(self, key: str) -> Grade:
        inputs, known = self.inputs(key), self.published.get(key)
        if not known or known.inputs != inputs:
            known = self.last_published(key)
        # A flag may give a line of manual.csv, and other students' rows move it.
        if known and known.inputs == inputs and not self.cites_a_line(known.grade):
            self.published[key] = known
            return known.grade
        return self.student(key)

    def cites_a_line(self, grade: Grade) -> bool:
        return any(flag.startswith(self.store.manual.path.name) for flag in grade.flags)

    def keep_gradebook(self, path: Path) -> None:
        """Keeps Canvas's export, so that the import file can follow later marks."""
        write_atomically(self.store.records / GRADEBOOK_COPY, path.read_bytes())

    def class_files(self, gradebook: Gradebook | None = None) -> list[str]:
        """Writes grades.csv, the report and Canvas's import file. Gives notices for staff."""
        # Not the store's lock, so that a mark can be saved meanwhile.
        with FileLock(self.store.records / "class-files.lock"):
            grades = self.grades()
            while True:
                notices = self.write_class_files(grades, gradebook)
                grades, written = self.grades(), grades
                if grades == written:
                    return notices

    def write_class_files(self, grades: list[Grade], gradebook: Gradebook | None) -> list[str]:
        store = self.store
        notices = [*store.settings.notices, *store.manual.notices, *store.notices]
        notices += left_from_earlier(store.out, grades)
        notices += similar.notices((g.student, g.group, g.fingerprint) for g in grades)
        if gradebook:
            notices += gradebook.write_import(store.out, grades)
        else:
            notices += self.renew_import(grades)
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

    def renew_import(self, grades: list[Grade]) -> list[str]:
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


def write_files(root: Path, files: dict[str, bytes]) -> None:
    """A name that this disk cannot hold is one student's trouble, and must not stop the class."""
    for name, content in files.items():
        path = root / name
        if not leads_outside(name):
            with suppress(OSError, ValueError):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)


def left_from_earlier(out: Path, grades: list[Grade]) -> list[str]:
    current = {fold(grade.student) for grade in grades}
    names = sorted(
        path.name
        for path in (out / "students").iterdir()
        if path.is_dir() and fold(path.name) not in current
    )
    notice = f"From an earlier run, so not to be handed back: students/{', students/'.join(names)}"
    return [one_line(notice, 600)] if names else []
