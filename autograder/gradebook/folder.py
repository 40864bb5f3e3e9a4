"""Makes the output folder, with its version and the two folders that only the grader reads."""

import json
from pathlib import Path

from autograder.errors import GraderError
from autograder.storage import write_atomically

OUT_VERSION = 1
CACHE, RECORDS = ".cache", "records"


def open_out(out: Path) -> None:
    """Makes the output folder, or checks that we can read the one that is there."""
    marker = out / "format.json"
    try:
        if marker.exists() and json.loads(marker.read_bytes())["version"] != OUT_VERSION:
            raise GraderError(f"{out} was made by a newer grader. Update this one.")
    except (ValueError, KeyError, TypeError):
        raise GraderError(f"{marker} is damaged. Delete it; it holds no marks.") from None
    for folder in (out, out / CACHE, out / RECORDS):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomically(marker, json.dumps({"version": OUT_VERSION}) + "\n")
