"""Remembers which work each typed mark was for, so that a resubmission does not go unnoticed."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from autograder.errors import GraderError
from autograder.feedback.result import ItemResult
from autograder.storage import digest, write_atomically
from autograder.submissions.work import Work


class Version(msgspec.Struct):
    """Digests of what a student handed in."""

    code: str
    write_up: str


class History(msgspec.Struct):
    latest: Version
    # By a digest of the mark.
    marks: dict[str, Version]


class MarkedWork:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            stored = path.read_bytes() if path.exists() else b"{}"
            self.students = msgspec.json.decode(stored, type=dict[str, History])
        except msgspec.DecodeError:
            raise GraderError(f"{path} is damaged. Delete it; it holds no marks.") from None

    def flags(self, student: str, work: Work, marked: Sequence[ItemResult]) -> Iterator[str]:
        now = Version(digest(work.files), digest(work.write_up_bytes))
        before = self.students.get(student, History(now, {}))
        self.students[student] = history = History(now, {})
        outdated = []
        for item in marked:
            mark = digest(item.id, item.score, item.comment)
            # A new mark was typed while looking at the last run's results.
            history.marks[mark] = then = before.marks.get(mark, before.latest)
            if (then.write_up != now.write_up) if item.manual else (then != now):
                outdated.append(item.id)
        if outdated:
            yield (
                f"The work changed after you marked {', '.join(outdated)}. The marks still count. "
                "Check them, and change their points or comments to clear this."
            )

    def save(self) -> None:
        write_atomically(self.path, msgspec.json.encode(self.students))
