"""Keeps the marking page's list: who needs a person, who is unmarked, and what was typed."""

import time
from collections import Counter
from dataclasses import dataclass
from typing import Any

from autograder.gradebook.basis import Version
from autograder.gradebook.canvas import Gradebook
from autograder.gradebook.grades import Grade
from autograder.gradebook.manual_file import Typed
from autograder.gradebook.publish import Publisher
from autograder.gradebook.store import Store
from autograder.marking.part import position_of
from autograder.text import one_line, points

STUDENTS_AT_A_TIME, MAX_COMMENTS = 5, 30


@dataclass(frozen=True)
class QueuedStudent:
    """One student in the queue."""

    id: str
    grade: Grade
    marks: dict[str, list[Typed]]
    work: Version | None
    # Which TA's part the student falls in. See part.py.
    position: float
    # Changes whenever anything about the student does.
    stamp: str

    @property
    def _is_unmarked(self) -> bool:
        """Whether the student has no total yet, and is not excused."""
        return self.grade.total is None and self.grade.excused is None

    @property
    def state(self) -> str:
        """Which of the queue's three signs the student has: flagged, unmarked or done."""
        if self.grade.needs_attention:
            return "flagged"
        return "unmarked" if self._is_unmarked else "done"

    def as_row(self) -> dict[str, Any]:
        """Returns the student's row for the page's list."""
        grade = self.grade
        return {
            "id": self.id,
            "name": one_line(grade.person.name or grade.student),
            "label": grade.student,
            "number": grade.person.id,
            "state": self.state,
            "unmarked": self._is_unmarked,
            "total": "excused" if grade.excused is not None else points(grade.total),
            "why": grade.flags if self.state == "flagged" else [],
            "mistakes": grade.diagnoses,
            "titles": list(grade.titles.values()),
            "position": self.position,
            "late": grade.late,
        }


class Queue(Publisher):
    """A publisher that also remembers each student's entry."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.entries: dict[str, QueuedStudent] = {}
        # The keys of the students in the class, in order.
        self.keys: list[str] = []
        self.notices: list[str] = []
        # Why the folder cannot be followed just now.
        self.problem = ""
        # What the class's files were last written from.
        self.sources: object = None
        self.written: list[Grade] = []

    def entry(self, key: str) -> QueuedStudent:
        """Returns a student's present entry, after bringing the student's folder up to date."""
        store = self.store
        with store.locked():
            grade, known = self.student(key), self.entries.get(key)
            inputs = self.published[key].inputs
            if not known or known.stamp != inputs:
                student, work = store.student(key), store.counted(key).record.version
                position = position_of(student, store.first_labels)
                self.entries[key] = QueuedStudent(
                    student.record, grade, store.rows(key), work, position, inputs
                )
            return self.entries[key]

    def grades(self) -> list[Grade]:
        """Returns every grade, taking a few students at a time so that requests need not wait."""
        keys, grades = [student.key for student in self.store.students()], []
        for start in range(0, len(keys), STUDENTS_AT_A_TIME):
            with self.store.locked():
                grades += [self.entry(k).grade for k in keys[start : start + STUDENTS_AT_A_TIME]]
            time.sleep(0.001)  # lets a waiting thread have the lock
        self.keys = keys
        return grades

    def renew(self) -> None:
        """Brings every entry up to date, and the class's files too if anything has changed."""
        sources = self.store.settings, self.store.manual.saved
        if sources != self.sources or self.grades() != self.written:
            self.notices, self.sources = self.class_files(), sources

    def write_class_files(self, grades: list[Grade], gradebook: Gradebook | None) -> list[str]:
        """Writes the class's files, and remembers the grades that they were written from."""
        notices = super().write_class_files(grades, gradebook)
        self.written = grades
        return notices

    def everyone(self) -> list[QueuedStudent]:
        """Returns every student's entry as it was when last renewed. It reads no file."""
        return [self.entries[key] for key in self.keys]

    def comments(self, item: str, words: str, except_id: str) -> list[tuple[Typed, int]]:
        """Returns other students' marks for the item whose comments hold all the words.

        Each mark comes with its count of uses, and the commonest comes first.
        """
        used = Counter(
            typed
            for entry in self.everyone()
            for typed in entry.marks.get(item, ())
            if typed.comment and entry.id != except_id
        )
        wanted = words.casefold().split()
        found = [(t, n) for t, n in used.items() if all(w in t.comment.casefold() for w in wanted)]
        return sorted(found, key=lambda pair: (-pair[1], pair[0].comment))[:MAX_COMMENTS]
