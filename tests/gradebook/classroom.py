"""A class on disk that is graded by the real command, with quick checks in place of the real.

A program's first line is the share of the points that it earns, so no child process is needed.
"""

import csv
import io
import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from autograder.commands import grade as command
from autograder.commands import merge
from autograder.gradebook.manual_file import Typed
from autograder.gradebook.store import Store
from autograder.grading.checked import Checked, Credit, Outcome, not_checked
from autograder.grading.workers import Workers
from autograder.prepare import prepare
from tests.support import by_id, grades, quick_rubric, rows, write

REVIEWS, METRICS = "analysis-reviews", "analysis-metrics"
PROGRAM, WRITE_UP = "abc_assignment3.py", "abc_EA_assignment3.txt"
# Writing and reading a rubric would otherwise be most of a test's time.
RUBRICS, PREPARED = {}, {}


def work(share=1, write_up="What misled the program."):
    return {PROGRAM: f"{share}\n", WRITE_UP: write_up}


def check(rubric, work):
    if isinstance(work, Exception):
        return not_checked(work)
    share = float(work.files[work.program].split()[0]) if work.program else 0
    state = "passed" if share == 1 else "failed"
    outcomes = [Outcome(item.id, state, "", [Credit(share)]) for item in rubric.automatic_items]
    return Checked(outcomes, program=work.program, write_up=work.write_up)


def prepare_once(path, data):
    text = path.read_text()
    if "templates:" in text:  # these are found beside the rubric
        return prepare(path, data)
    if text not in PREPARED:
        PREPARED[text] = prepare(path, data)
    return PREPARED[text]


class Classroom:
    def __init__(self, folder, monkeypatch, capsys):
        self.folder, self.monkeypatch, self.capsys = folder, monkeypatch, capsys
        self.download, self.out = folder / "download", folder / "out"
        self.rubric = write(folder, {}) / "rubric.yaml"
        self.set_rubric()
        # Called with each student's upload, just before their results are stored.
        self.meanwhile = lambda upload: None
        monkeypatch.setattr(command, "prepare", prepare_once)

    @property
    def manual(self):
        return self.out / "manual.csv"

    def check_all(self, works):
        rubric = self.store.rubric
        for task, found in works:
            self.meanwhile(task.upload)
            yield task, check(rubric, found)

    def set_rubric(self, worths=(), **settings):
        def edit(rubric):
            for item, worth in dict(worths).items():
                by_id(rubric["items"], item)["points"] = worth
            rubric["total_points"] = sum(item["points"] for item in rubric["items"])

        wanted = repr((worths, settings))
        if wanted not in RUBRICS:
            RUBRICS[wanted] = quick_rubric(self.rubric, edit, **settings).read_text()
        self.rubric.write_text(RUBRICS[wanted])

    def hand_in(self, *names, **settings):
        for name in names:
            write(self.download / name, work(**settings))

    def upload(self, who, **settings):
        """As in Canvas's download; `who` is like `name_12`."""
        self.withdraw(f"*_{who.rpartition('_')[2]}_9_*")
        write(self.download, {f"{who}_9_{name}": text for name, text in work(**settings).items()})

    def withdraw(self, pattern):
        for path in self.download.glob(pattern):
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def grade(self, path=None, gradebook=None, add=False):
        """Gives what was printed."""
        self.capsys.readouterr()
        self.monkeypatch.setattr(Workers, "check_all", self.check_all)
        rubric = None if add else self.rubric
        command.run(path or self.download, self.out, rubric, None, 1, gradebook, add)
        return self.capsys.readouterr().out

    def regraded(self):
        self.grade()
        return self.grades

    def merge(self, path):
        """Gives what was printed."""
        self.capsys.readouterr()
        merge.run(path, self.out)
        return self.capsys.readouterr().out

    def next_assignment(self):
        """Another title, and other work from everyone."""
        self.set_rubric(title="Spam or ham")
        for path in self.download.rglob("*.txt"):
            path.write_text("What I learnt in the week after that.")

    def add(self, name, **settings):
        return self.grade(write(self.folder / "late" / name, work(**settings)), add=True)

    @property
    def grades(self):
        return grades(self.out)

    def column(self, name):
        return {student: row[name] for student, row in self.grades.items()}

    def mark(self, student, item, points, comment="", **cells):
        """As in a spreadsheet: fills in the row, or adds one."""
        sheet = rows(self.manual)
        found = [row for row in sheet if (row["student"], row["item"]) == (student, item)]
        if not found:
            sheet.append({"student": student, "item": item})
        (found or sheet)[-1].update(points=points, comment=comment, **cells)
        self.save_sheet(sheet)

    def save_sheet(self, sheet):
        text = io.StringIO()
        writer = csv.DictWriter(text, list(sheet[0]))
        writer.writeheader()
        writer.writerows(sheet)
        self.manual.write_bytes(text.getvalue().encode("utf-8-sig"))

    def key(self, label):
        return next(s.key for s in Store(self.out).students() if s.label == label)

    def save(self, label, item, points, comment=""):
        """As on the marking page."""
        store, key = Store(self.out), self.key(label)
        return store.save(
            key, item, Typed(str(points), comment), store.marks(key).get(item, Typed())
        )

    @property
    def store(self):
        return Store(self.out)

    def adopt_fix(self, label, share, deduction, reason):
        store, key = self.store, self.key(label)
        fixed = replace(store.work(key), files={PROGRAM: f"{share}\n".encode()})
        store.adopt_fix(key, fixed, check(store.rubric, fixed), deduction, reason)

    def interrupt_at(self, where, path=None):
        """Grades, with Ctrl-C at a student's label or after so many students."""
        done = count()

        def press(upload):
            if where in (upload.student, next(done)):
                raise KeyboardInterrupt

        before, self.meanwhile = self.meanwhile, press
        with pytest.raises(KeyboardInterrupt):
            self.grade(path)
        self.meanwhile = before

    def hold_open(self, name, monkeypatch):
        """As Windows does while a spreadsheet has the file."""
        rename = Path.replace

        def refuse(source, target):
            if target.name == name:
                raise PermissionError(13, "Access is denied")
            return rename(source, target)

        monkeypatch.setattr(Path, "replace", refuse)
