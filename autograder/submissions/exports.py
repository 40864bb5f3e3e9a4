"""Gradescope's export, Canvas's download, and a sheet of links."""

import io
import re
from datetime import datetime, timezone
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from autograder.errors import GraderError
from autograder.sheets import read_sheet
from autograder.submissions.entries import Entry
from autograder.submissions.upload import Person, Upload
from autograder.text import decode

METADATA = "submission_metadata.yml"
MAX_METADATA_BYTES = 200_000_000
CANVAS_NAMES = [
    re.compile(rf"{who}_(?:\d+_(?P<file>.+)|(?P<entry>(?:text|link)\.html))")
    for who in (
        r"(?P<late>LATE_)?(?P<name>anon_[A-Za-z0-9]+)(?P<id>)",
        r"(?P<name>.+?)(?P<late>_LATE)?_(?P<id>\d+)",
    )
]
MAY_HOLD_A_LINK = (".html", ".txt", ".md", ".rtf", ".url", ".webloc")
LINK_COLUMNS = {
    "student": ["student", "name", "student name", "netid", "login"],
    "link": ["link", "url", "commit", "commit link", "commit url", "github", "github link"],
}


def from_gradescope(loose: list[Entry], folders: dict[str, list[Entry]]) -> list[Upload]:
    metadata = read_metadata(next(entry for entry in loose if entry.name == METADATA))
    submissions = []
    for folder in sorted(folders.keys() | metadata.keys()):
        record = metadata.get(folder) or {}
        people = [
            Person(who.get(":name") or folder, "", who.get(":sid", ""), who.get(":email", ""))
            for who in record.get(":submitters") or []
        ]
        for person in people or [Person(folder)]:
            submission = Upload(person.name, person, folders.get(folder, []))
            submission.submitted = timestamp(record.get(":created_at", ""))
            if not people:
                submission.flags.append(f"{METADATA} does not say whose work this is.")
            if folder not in folders:
                submission.problem = f"The export lists {folder}, but has no such folder."
            submissions.append(submission)
    return submissions


def read_metadata(entry: Entry) -> dict[str, Any]:
    text = decode(entry.read()) if entry.size <= MAX_METADATA_BYTES else None
    # Gradescope can leave YAML's end-of-document mark between two entries.
    text = re.sub(r"(?m)^\.\.\.\s*$", "", text or "")
    try:
        # The base loader keeps ids as they are spelt, and ignores Ruby's tags.
        metadata = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except yaml.YAMLError as error:
        raise GraderError(
            f"{METADATA} is damaged. Export the submissions again.\n{error}"
        ) from None
    if not isinstance(metadata, dict) or not all(isinstance(v, dict) for v in metadata.values()):
        raise GraderError(f"{METADATA} lists no submissions. Export them again.")
    return metadata


def timestamp(text: str) -> datetime | None:
    moment = yaml.safe_load(text) if re.match(r"\d{4}-\d\d-\d\d[T ]", text) else None
    if not isinstance(moment, datetime):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=timezone.utc)


def canvas_parts(entry: Entry) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(entry.name) for pattern in CANVAS_NAMES)), None)


def is_canvas_download(loose: list[Entry]) -> bool:
    return 2 * sum(1 for entry in loose if canvas_parts(entry)) > len(loose)


def from_canvas(loose: list[Entry]) -> tuple[list[Upload], list[str]]:
    submissions: dict[str, Upload] = {}
    strays = []
    for entry in loose:
        parts = canvas_parts(entry)
        if not parts:
            strays.append(entry.name)
            continue
        person = Person(parts["name"], canvas_id=parts["id"])
        submission = submissions.setdefault(
            parts["id"] or parts["name"], Upload(person.name, person)
        )
        file = entry._replace(name=parts["file"] or parts["entry"])
        if any(other.name == file.name for other in submission.entries):
            submission.flags.append(f"Two uploads are called {file.name}. One was not read.")
        submission.marked_late |= bool(parts["late"])
        submission.entries.append(file)
        if file.name.lower().endswith(MAY_HOLD_A_LINK):
            submission.link_texts.append(file)
    return list(submissions.values()), strays


def from_link_sheet(path: Path) -> list[Upload]:
    sheet = read_sheet(path, LINK_COLUMNS, required=list(LINK_COLUMNS))
    submissions = []
    for line, row in sheet.rows:
        name = sheet.cell(row, "student") or f"line {line}"
        link = sheet.cell(row, "link").encode()
        text = Entry("link.html", len(link), partial(io.BytesIO, link))
        problem = "" if link else f"Line {line} of {path.name} has no link."
        submissions.append(Upload(name, Person(name), link_texts=[text], problem=problem))
        if not sheet.cell(row, "student"):
            submissions[-1].flags.append(f"Line {line} of {path.name} names no student.")
    return submissions
