"""Who is who: each student's lasting label, and whose a row of manual.csv is."""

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
    key: str
    # Their folder under students/, and their name in the spreadsheets. Nobody else ever gets it.
    label: str
    person: Person
    # Their folder under records/.
    record: str
    former_labels: list[str] = field(default_factory=list)
    # False while they are missing from the download. Their marks wait for them.
    present: bool = True
    # A digest of the names and sizes of their files, as last listed.
    listing: str = ""

    @property
    def name(self) -> str:
        """For pages: the label, with any characters that a folder's name cannot have."""
        return self.person.name if self.label == safe_name(self.person.name) else self.label

    @property
    def row_id(self) -> str:
        """For manual.csv: the source's id, or one of ours if the label may not be enough."""
        label = self.label
        plain = re.fullmatch(r"[A-Za-z][A-Za-z0-9_ .'-]*", label) and NOT_A_WORD.sub("", label)
        return self.person.id or ("" if plain else self.own_id)

    @property
    def own_id(self) -> str:
        """Short, and safe in any spreadsheet."""
        return f"key-{short_hash(self.key)[:8]}"


def listing_of(upload: Upload) -> str:
    """A digest of the names and sizes of an upload's files."""
    return digest(sorted((entry.name, entry.size) for entry in upload.entries))


def short_hash(text: str) -> str:
    """Unlike a cache's digest, this must never change: it is stored."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def enrol(
    students: list[Student], uploads: Sequence[Upload], earlier: Sequence[tuple[str, str]]
) -> None:
    """Adds the uploads' students to the list, or renews them there.

    `earlier` has the label and id of rows that are older than the list, the latest first.
    """
    known = {student.key: student for student in students}
    taken = {fold(label): s.key for s in students for label in (s.label, *s.former_labels)}
    claims = earlier_labels([u for u in uploads if u.key not in known], earlier, set(taken))
    taken |= {fold(label): key for key, labels in claims.items() for label in labels}
    taken = dict.fromkeys(labels_of_the_missing(uploads, earlier), "") | taken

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
    """One student leaves as a namesake arrives, and no id tells them apart: it is one person."""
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


def earlier_labels(
    uploads: Sequence[Upload], earlier: Sequence[tuple[str, str]], taken: set[str]
) -> dict[str, list[str]]:
    """By key, the labels under which these students have rows already."""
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


def labels_of_the_missing(
    uploads: Sequence[Upload], earlier: Sequence[tuple[str, str]]
) -> set[str]:
    """A row's owner may be missing today, and a namesake must not come into their marks."""
    ids = {loosely(upload.person.id) for upload in uploads if upload.person.id}
    return {
        fold(label)
        for label, id_ in earlier
        if (ids and is_source_id(id_) and loosely(id_) not in ids) or NUMBERED.fullmatch(label)
    }


def is_source_id(id_: str) -> bool:
    """Not one of ours, nor a long one that a spreadsheet has rounded."""
    return bool(id_) and not id_.startswith("key-") and "E+" not in id_.upper()


def loosely(text: str) -> str:
    """The same before and after a spreadsheet, or our guard against formulas, has had it."""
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
                self.names[loosely(label)][student.key] = student
            self.names[loosely(student.person.name)][student.key] = student
            for id_ in filter(None, (student.person.id, student.own_id)):
                self.ids[loosely(id_)][student.key] = student

    def find(self, name: str, id_: str, spelt: set[str]) -> tuple[list[Student], str]:
        """Whom the row may be for, and why it cannot be used, if so.

        `spelt` has the names in the other rows for that item that have no id.
        """
        named = list(self.names.get(loosely(name), {}).values())
        exact = self.labels.get(name)
        if with_id := list(self.ids.get(loosely(id_), {}).values()):
            found = [student for student in with_id if student in named]
            if named and not found:
                owner = with_id[0].label
                fault = f"the id is that of {owner}, so the row was not used. Clear the id."
                return [exact] if exact else named, fault
            found = found or with_id
        elif exact and not any(lost_zeros(other, name, spelt) for other in named):
            found = [exact]
        else:
            found = named
        if len(found) > 1:
            choices = " or ".join(f"{s.label} (id {s.person.id or s.own_id})" for s in found[:5])
            return found, f'"{name}" could be {choices}. Fill in the id; the row was not used.'
        if found and found[0].person.id and is_source_id(id_) and not with_id:
            fault = f"their id is not {id_}, so the row was not used. Clear the id."
            return found if exact else [], fault
        return found, ""


def lost_zeros(student: Student, name: str, spelt: set[str]) -> bool:
    """Whether `name` may be what a spreadsheet left of this student's label."""
    label = student.label
    return label != name and label.isdecimal() and label.lstrip("0") == name and label not in spelt
