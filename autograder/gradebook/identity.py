"""Gives each student a lasting label, and finds the student whom a row of manual.csv is for."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, count

from autograder.sheets import fold
from autograder.storage import digest
from autograder.submissions.student_names import safe_name
from autograder.submissions.upload import Person, Upload

# What a spreadsheet takes for part of a number, a date or a truth value, and so rewrites.
NOT_A_WORD = re.compile(
    r"(?i)jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?|true|false|[ap]m|e|[^a-z]"
)
NUMBERED = re.compile(r"(.*) \(\d+\)")


@dataclass
class Student:
    """One student in the class list, which lasts from run to run."""

    key: str
    # The student's folder under students/, and name in the spreadsheets. It is never reused.
    label: str
    person: Person
    # The name of the student's folder under records/.
    record: str
    former_labels: list[str] = field(default_factory=list)
    # False while the student is missing from the download. The marks are kept meanwhile.
    present: bool = True
    # A digest of the names and sizes of the student's files, as last listed.
    listing: str = ""

    @property
    def name(self) -> str:
        """The name for pages: the label, with any characters that a folder's name cannot have."""
        return self.person.name if self.label == safe_name(self.person.name) else self.label

    @property
    def row_id(self) -> str:
        """The `id` cell in manual.csv: the source's id, or `own_id` if the label may not do."""
        label = self.label
        plain = re.fullmatch(r"[A-Za-z][A-Za-z0-9_ .'-]*", label) and NOT_A_WORD.sub("", label)
        if self.person.id:
            return self.person.id
        return "" if plain else self.own_id

    @property
    def own_id(self) -> str:
        """An id that the grader makes from the key. It is short, and safe in any spreadsheet."""
        return f"key-{short_hash(self.key)[:8]}"


def listing_of(upload: Upload) -> str:
    """Returns a digest of the names and sizes of an upload's files."""
    return digest(sorted((entry.name, entry.size) for entry in upload.entries))


def short_hash(text: str) -> str:
    """Returns a short hash of the text. It is stored, so how it is made must never change."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def enrol(
    students: list[Student], uploads: Sequence[Upload], earlier: Sequence[tuple[str, str]]
) -> None:
    """Adds the uploads' students to the class list, or updates the students who are in it.

    `earlier` has the label and id of rows that are older than the list, the latest first.
    """
    known = {student.key: student for student in students}
    taken = {fold(label): s.key for s in students for label in (s.label, *s.former_labels)}
    claims = _earlier_labels([u for u in uploads if u.key not in known], earlier, set(taken))
    taken |= {fold(label): key for key, labels in claims.items() for label in labels}
    taken = dict.fromkeys(_labels_of_missing_students(uploads, earlier), "") | taken

    def free_label(upload: Upload) -> str:
        name = safe_name(upload.person.name)
        suffixes = chain(filter(None, [upload.person.id]), map(str, count(2)))
        choices = chain([upload.student], (f"{name} ({safe_name(end)})" for end in suffixes))
        label = next(c for c in choices if taken.get(fold(c), upload.key) == upload.key)
        taken[fold(label)] = upload.key
        return label

    for upload in uploads:
        if found := known.get(upload.key):
            if fold(found.person.name) != fold(upload.person.name):
                found.former_labels.append(found.label)
                found.label = free_label(upload)
            found.person, found.present = upload.person, True
            continue
        labels = claims.get(upload.key, [])
        name = fold(safe_name(upload.person.name))
        keeps = labels and name in (fold(labels[0]), fold(labels[0]).rpartition(" (")[0])
        label = labels.pop(0) if keeps else free_label(upload)
        record = short_hash(f"{upload.key}\n{label}")
        students.append(Student(upload.key, label, upload.person, record, labels))


def follow_new_keys(students: list[Student], uploads: Sequence[Upload]) -> list[str]:
    """Gives a student who left the key of a namesake who arrived, and returns notices of that.

    The two are taken for one person only if no ids tell them apart, or they have the same email.
    """
    keys, known = {upload.key for upload in uploads}, {student.key for student in students}
    left, arrived = defaultdict(list), defaultdict(list)
    for student in students:
        if student.present and student.key not in keys:
            left[fold(student.person.name)].append(student)
    for upload in uploads:
        if upload.key not in known:
            arrived[fold(upload.person.name)].append(upload)
    notices = []
    for name in left:
        if len(left[name]) == len(arrived[name]) == 1:
            [student], [upload] = left[name], arrived[name]
            old, new = student.person, upload.person
            if not (old.id and new.id) or (old.email and old.email == new.email):
                student.key = upload.key
                notices.append(
                    f"{new.name} was taken to be {student.label} of the last run, "
                    "and keeps that name and those marks."
                )
    return notices


def _earlier_labels(
    uploads: Sequence[Upload], earlier: Sequence[tuple[str, str]], taken: set[str]
) -> dict[str, list[str]]:
    """Returns, by key, the labels under which these students have rows already."""
    by_id, by_name = defaultdict(list), defaultdict(list)
    for label, id_ in dict.fromkeys(earlier):
        if label != safe_name(label):
            continue
        if id_:
            by_id[id_.lstrip("0")].append(label)
        elif numbered := NUMBERED.fullmatch(label):
            by_name[numbered[1]].append(label)
        else:
            by_name[label].append(label)
    names = {fold(upload.student): upload.key for upload in uploads}
    claims: dict[str, list[str]] = {}
    for upload in uploads:
        own_id = Student(upload.key, "", upload.person, "").own_id
        labels = by_id[upload.person.id.lstrip("0") or own_id]
        # A row may have been copied, and only its name changed.
        labels = [label for label in labels if names.get(fold(label), upload.key) == upload.key]
        if not labels and not upload.person.id:
            labels = [x for x in by_name[safe_name(upload.person.name)] if fold(x) not in taken]
            labels = [upload.old_name] if upload.old_name in labels else labels[:1]
        claims[upload.key] = [label for label in labels if fold(label) not in taken]
        taken.update(map(fold, labels))
    return claims


def _labels_of_missing_students(
    uploads: Sequence[Upload], earlier: Sequence[tuple[str, str]]
) -> set[str]:
    """Returns the labels of rows whose owners may be missing from this download.

    A namesake must not be given such a label, and with it the owner's marks.
    """
    ids = {_normalised(upload.person.id) for upload in uploads if upload.person.id}
    return {
        fold(label)
        for label, id_ in earlier
        if (ids and _is_source_id(id_) and _normalised(id_) not in ids) or NUMBERED.fullmatch(label)
    }


def _is_source_id(id_: str) -> bool:
    """Whether an id is from the source: not the grader's own, nor rounded by a spreadsheet."""
    return bool(id_) and not id_.startswith("key-") and "E+" not in id_.upper()


def _normalised(text: str) -> str:
    """Returns a name or id without what a spreadsheet, or our guard against formulas, changes."""
    text = fold(text).lstrip("'").replace(" ", "")
    return text.lstrip("0") or text[:1]


class Owners:
    """Finds the student that a row's `student` and `id` cells stand for."""

    def __init__(self, students: Iterable[Student]) -> None:
        self.labels: dict[str, Student] = {}
        self.names: dict[str, dict[str, Student]] = defaultdict(dict)
        self.ids: dict[str, dict[str, Student]] = defaultdict(dict)
        for student in students:
            for label in (*student.former_labels, student.label):
                self.labels[label] = student
                self.names[_normalised(label)][student.key] = student
            self.names[_normalised(student.person.name)][student.key] = student
            for id_ in filter(None, (student.person.id, student.own_id)):
                self.ids[_normalised(id_)][student.key] = student

    def find(self, name: str, id_: str, names_without_id: set[str]) -> tuple[list[Student], str]:
        """Returns the students whom a row may be for, and why the row cannot be used, if so.

        `names_without_id` has the names in the other rows for that item that have no id.
        """
        named = list(self.names.get(_normalised(name), {}).values())
        exact = self.labels.get(name)
        if with_id := list(self.ids.get(_normalised(id_), {}).values()):
            found = [student for student in with_id if student in named]
            if named and not found:
                owner = with_id[0].label
                fault = f"the id is that of {owner}, so the row was not used. Clear the id."
                return [exact] if exact else named, fault
            found = found or with_id
        elif exact and not any(
            _may_have_lost_zeros(other, name, names_without_id) for other in named
        ):
            found = [exact]
        else:
            found = named
        if len(found) > 1:
            choices = " or ".join(f"{s.label} (id {s.person.id or s.own_id})" for s in found[:5])
            return found, f'"{name}" could be {choices}. Fill in the id; the row was not used.'
        if found and found[0].person.id and _is_source_id(id_) and not with_id:
            fault = f"their id is not {id_}, so the row was not used. Clear the id."
            return found if exact else [], fault
        return found, ""


def _may_have_lost_zeros(student: Student, name: str, names_without_id: set[str]) -> bool:
    """Whether `name` may be what a spreadsheet left of this student's label."""
    label = student.label
    return (
        label != name
        and label.isdecimal()
        and label.lstrip("0") == name
        and label not in names_without_id
    )
