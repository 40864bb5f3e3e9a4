"""Sorts the folders of Gradescope's Export Submissions by student."""

import re
from datetime import datetime, timezone
from typing import Any

from autograder.errors import GraderError
from autograder.submissions.entries import Entry
from autograder.submissions.upload import Person, Upload
from autograder.text import decode

METADATA = "submission_metadata.yml"
MAX_METADATA_BYTES = 200_000_000


def from_gradescope(loose: list[Entry], folders: dict[str, list[Entry]]) -> list[Upload]:
    """An upload for each submitter. Each member of a group gets an upload of the same files."""
    metadata = _read_metadata(next(entry for entry in loose if entry.name == METADATA))
    uploads = []
    for folder in sorted(folders.keys() | metadata.keys()):
        record = metadata.get(folder) or {}
        people = [
            Person(who.get(":name") or folder, "", who.get(":sid", ""), who.get(":email", ""))
            for who in record.get(":submitters") or []
        ]
        for person in people or [Person(folder)]:
            upload = Upload(person.name, person, folders.get(folder, []), found_at=folder)
            upload.group = folder if len(people) > 1 else ""
            upload.submitted = timestamp(record.get(":created_at", ""))
            if not people:
                upload.flags.append(f"{METADATA} does not say whose work this is.")
            if folder not in folders:
                upload.problem = f"The export lists {folder}, but has no such folder."
            uploads.append(upload)
    return uploads


def _read_metadata(entry: Entry) -> dict[str, Any]:
    """Gradescope's record of each submission, by the name of the submission's folder."""
    import yaml  # the student kit has no YAML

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
    """Parses a time that Gradescope wrote, in UTC unless it has a zone. None for other text."""
    import yaml  # the student kit has no YAML

    try:
        moment = yaml.safe_load(text) if re.match(r"\d{4}-\d\d-\d\d[T ]", text) else None
    except (ValueError, yaml.YAMLError):  # such as a thirteenth month
        return None
    if not isinstance(moment, datetime):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=timezone.utc)
