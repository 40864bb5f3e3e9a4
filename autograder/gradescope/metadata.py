"""Reads submission_metadata.json, which says when the work came and when it was due."""

import json
from datetime import datetime
from pathlib import Path
from typing import Any

from autograder.submissions.exports import timestamp
from autograder.submissions.upload import Person, Upload


def dates(path: Path) -> Upload:
    """An upload with only its dates. A group has the latest of its members' due dates."""
    upload = Upload("you", Person("you"))
    try:
        metadata = json.loads(path.read_bytes())
        usual = due_date(metadata)
        # A student with an extension has dates of their own.
        dues = [due_date(user) or usual for user in metadata.get("users") or []]
        upload.submitted = timestamp(metadata.get("created_at") or "")
        upload.due = max(filter(None, dues), default=usual)
    except (OSError, ValueError, AttributeError, TypeError):
        print("The submission's metadata is empty or absent, so lateness is unknown.")
    return upload


def due_date(owner: Any) -> datetime | None:
    return timestamp((owner.get("assignment") or {}).get("due_date") or "")
