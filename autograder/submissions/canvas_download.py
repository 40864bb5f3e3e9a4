"""Canvas's Download Submissions: <name>[_LATE]_<user id>_<attachment id>_<file name>."""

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


class Parts(NamedTuple):
    """One way to read a file's name."""

    name: str
    id: str
    attachment: str
    file: str
    late: bool = False
    anonymous: bool = False


def readings(name: str) -> list[Parts]:
    """Likeliest first. A group's name may end in a number, and a file's may start with one."""
    if found := ANONYMOUS.fullmatch(name):
        who, attachment = found["id"], found["attachment"] or ""
        return [Parts(f"anon_{who}", who, attachment, found["file"], bool(found["late"]), True)]
    if found := TYPED_ENTRY.fullmatch(name):
        return [Parts(found["name"], found["id"], "", found["file"], bool(found["late"]))]
    if found := LATE_FILE.fullmatch(name):
        return [Parts(found["name"], found["id"], found["attachment"], found["file"], True)]
    if not (found := NUMBERS.fullmatch(name)):
        return []
    numbers = found["numbers"].split("_")
    possible = [
        Parts(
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
    """Whether most of these files are named as Canvas names them."""
    others = [e for e in loose if not readings(e.name) and not e.name.lower().endswith(".csv")]
    return sum(1 for entry in loose if readings(entry.name)) > len(others)


def from_canvas(loose: list[Entry]) -> tuple[list[Upload], list[Entry]]:
    """One upload for each student or group, and the files that are nobody's."""
    possible = [(entry, readings(entry.name)) for entry in loose]
    certain = {found[0][:2] for _, found in possible if len(found) == 1}
    uploads: dict[tuple[str, str], Upload] = {}
    for entry, found in possible:
        if not found:
            continue
        parts = next((each for each in found if each[:2] in certain), found[0])
        upload = uploads.setdefault(parts[:2], new_upload(parts, entry.name))
        upload.marked_late |= parts.late
        file = entry._replace(name=parts.file, upload_number=int(parts.attachment or 0))
        if parts.attachment:
            upload.attachments.append(Attachment(parts.attachment, parts.file))
            upload.entries.append(file)
        else:
            upload.link_texts.append(file)
    return list(uploads.values()), [entry for entry, found in possible if not found]


def without_canvas_names(entries: list[Entry]) -> list[Entry]:
    """One student's folder, into which a TA may have sorted their part of a download."""
    loose = [entry for entry in entries if not entry.folder and not entry.left_out]
    uploads, others = from_canvas(loose)
    if len(uploads) != 1 or others or not any(is_code(entry.name) for entry in loose):
        return entries
    return uploads[0].entries + [entry for entry in entries if entry.folder or entry.left_out]


def new_upload(parts: Parts, file_name: str) -> Upload:
    if parts.anonymous:
        return Upload(parts.name, Person(parts.name), anonymous_id=parts.id)
    old = OLD_NAME.fullmatch(file_name)
    person = Person(parts.name, canvas_id=parts.id)
    return Upload(parts.name, person, old_name=old[1] if old else "", place=parts.name)
