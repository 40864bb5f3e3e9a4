"""Reads what release 1.0 left in an output folder, which had no records/."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from autograder.errors import GraderError
from autograder.gradebook.basis import Bases, Basis, Version, version_of
from autograder.gradebook.changes import Standing
from autograder.gradebook.identity import Student
from autograder.gradebook.marks import Items, Marks
from autograder.sheets import parse_number, read_sheet
from autograder.submissions.work import Work

Grades = list[tuple[str, str, Standing]]


def earlier_grades(out: Path) -> Grades:
    """Returns the label, id and standing of each student in grades.csv."""
    names = ["student", "id", "status", "penalty", "total"]
    try:
        sheet = read_sheet(out / "grades.csv", {name: [name] for name in names}, names)
    except GraderError:  # it only tells whose total changed; the marks do not depend on it
        return []
    found = []
    for _, row in sheet.rows:
        label, id_, status, penalty, total = (sheet.cell(row, name) for name in names)
        cells = zip(sheet.header, row, strict=False)
        scores = {
            name.removeprefix("item:"): parse_number(cell)
            for name, cell in cells
            if name.startswith("item:")
        }
        so_far = round(sum(filter(None, scores.values())) - (parse_number(penalty) or 0), 2)
        standing = Standing(label, parse_number(total), so_far, status == "error", False, scores)
        found.append((label, id_, standing))
    return found


def earlier_bases(
    out: Path, student: Student, marks: Marks, items: Items, work: Work
) -> Bases | None:
    """Returns what marked.json says that the student's marks were given for."""
    path = out / "marked.json"
    if not marks.typed or not path.exists():
        return None
    bases = Bases()
    try:
        known = _read_marked(path, path.stat().st_mtime_ns)
        if history := known.get(student.person.id) or known.get(student.label):
            bases.work = _as_todays_version(history["latest"], work)
            for item, typed in marks.typed.items():
                mark = _packed_digest(item, marks.number(item), typed.comment)
                if then := history["marks"].get(mark):
                    worth = marks.out_of[item] or items.worths.get(item)
                    bases.by_item[item] = Basis(typed.tidy(), _as_todays_version(then, work), worth)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise GraderError(f"{path} is damaged. Delete it; it holds no marks.") from None
    return bases


@cache
def _read_marked(path: Path, modified: int) -> Any:
    """Reads marked.json. `modified` only keeps the cache from outliving a change to the file."""
    return json.loads(path.read_bytes())


def _as_todays_version(then: dict[str, str], work: Work) -> Version:
    """Converts release 1.0's digests. Those of other work than this stay different from it."""
    now = version_of(work.files, work.write_up_bytes)
    same_code = then["code"] == _packed_digest(dict(sorted(work.files.items())))
    same_write_up = then["write_up"] == _packed_digest(work.write_up_bytes)
    return Version(
        now.code if same_code else then["code"],
        now.write_up if same_write_up else then["write_up"],
    )


def _packed_digest(*values: object) -> str:
    """Returns a digest as release 1.0 made it."""
    import msgpack  # Gradescope's image goes without it

    return hashlib.sha256(msgpack.packb(values)).hexdigest()[:32]
