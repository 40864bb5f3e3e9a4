"""Sorts the files of Canvas's Download Submissions by student.

Canvas names each file <name>[_LATE]_<user id>_<attachment id>_<file name>.
"""

import re
from typing import NamedTuple

from autograder.submissions.entries import Entry
from autograder.submissions.names import is_code
from autograder.submissions.upload import Attachment, Person, Upload

ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+)_(?:(?P<attachment>\d+)_(?=.)|(?=(?:text|link)\.html$))"
    r"(?P<file>.+)"
)
TYPED_ENTRY = re.compile(r"(?P<name>.+?)(?P<late>_LATE)?_(?P<id>\d+)_(?P<file>(?:text|link)\.html)")
LATE_FILE = re.compile(r"(?P<name>.+?)_LATE_(?P<id>\d+)_(?P<attachment>\d+)_(?P<file>.+)")
NUMBERS = re.compile(r"(?P<name>.+?)_(?P<numbers>\d+(?:_\d+)+)_(?P<file>.+)")
# How release 1.0 took a student's name from a file's.
OLD_NAME = re.compile(r"(.+?)(?:_LATE)?_\d+_(?:\d+_.+|(?:text|link)\.html)")


class _NameParts(NamedTuple):
    """The parts of the name that Canvas gave a file. `name` and `id` are the student's."""

    name: str
    id: str
    attachment: str
    file: str
    late: bool = False
    anonymous: bool = False


def parse_file_name(name: str) -> list[_NameParts]:
    """Every way to split a name that Canvas gave a file, likeliest first. Empty for other names.

    There can be several, since a group's name may end in a number and a file's may start with a
    number.
    """
    if found := ANONYMOUS.fullmatch(name):
        who, attachment = found["id"], found["attachment"] or ""
        return [
            _NameParts(f"anon_{who}", who, attachment, found["file"], bool(found["late"]), True)
        ]
    if found := TYPED_ENTRY.fullmatch(name):
        return [_NameParts(found["name"], found["id"], "", found["file"], bool(found["late"]))]
    if found := LATE_FILE.fullmatch(name):
        return [_NameParts(found["name"], found["id"], found["attachment"], found["file"], True)]
    if not (found := NUMBERS.fullmatch(name)):
        return []
    numbers = found["numbers"].split("_")
    possible = [
        _NameParts(
            "_".join([found["name"], *numbers[:at]]),
            numbers[at],
            numbers[at + 1],
            "_".join([*numbers[at + 2 :], found["file"]]),
        )
        for at in range(len(numbers) - 1)
    ]
    # Canvas's ids are longer than the numbers that people put in names.
    return sorted(possible, key=lambda p: sorted((-len(p.id), -len(p.attachment)), reverse=True))


def is_canvas_download(loose: list[Entry]) -> bool:
    """Whether most of these files are named as Canvas names files. Other CSVs are not counted."""
    others = [
        e for e in loose if not parse_file_name(e.name) and not e.name.lower().endswith(".csv")
    ]
    return sum(1 for entry in loose if parse_file_name(entry.name)) > len(others)


def from_canvas(loose: list[Entry]) -> tuple[list[Upload], list[Entry]]:
    """An upload for each student or group, and the files that belong to no student."""
    possible = [(entry, parse_file_name(entry.name)) for entry in loose]
    # A file whose name splits in only one way settles the student's name and id for other files.
    certain = {(found[0].name, found[0].id) for _, found in possible if len(found) == 1}
    uploads: dict[tuple[str, str], Upload] = {}
    for entry, found in possible:
        if not found:
            continue
        parts = next((each for each in found if (each.name, each.id) in certain), found[0])
        upload = uploads.setdefault((parts.name, parts.id), _new_upload(parts, entry.name))
        upload.marked_late |= parts.late
        file = entry._replace(name=parts.file, upload_number=int(parts.attachment or 0))
        if parts.attachment:
            upload.attachments.append(Attachment(parts.attachment, parts.file))
            upload.entries.append(file)
        else:
            upload.link_texts.append(file)
    return list(uploads.values()), [entry for entry, found in possible if not found]


def without_canvas_names(entries: list[Entry]) -> list[Entry]:
    """The entries of one student's folder, with Canvas's prefix taken off the loose files.

    A TA may have sorted a download into folders. The entries are unchanged unless all the loose
    files have the same student's prefix and some of them are code.
    """
    loose = [entry for entry in entries if not entry.folder and not entry.left_out]
    uploads, others = from_canvas(loose)
    if len(uploads) != 1 or others or not any(is_code(entry.name) for entry in loose):
        return entries
    return uploads[0].entries + [entry for entry in entries if entry.folder or entry.left_out]


def _new_upload(parts: _NameParts, file_name: str) -> Upload:
    """An upload, as yet without files, for the student that a file's name identifies."""
    if parts.anonymous:
        return Upload(parts.name, Person(parts.name), anonymous_id=parts.id)
    old = OLD_NAME.fullmatch(file_name)
    person = Person(parts.name, canvas_id=parts.id)
    return Upload(parts.name, person, old_name=old[1] if old else "", found_at=parts.name)
