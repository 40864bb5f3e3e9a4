"""Recognises an instructor's copy of the checks that an earlier release shipped.

Such a copy is graded by today's checks for that assignment, since the old ones import parts of the
grader that have changed, and lack its corrections.
"""

import hashlib
from pathlib import Path

from autograder.resources import HOME

# By assignment: its Python files as they were released, and a digest of them all.
RELEASED = {
    "a2": (
        ["checks.py"],
        "f6ecb207edf1fa2299e56cc4c16fd5371364843ca5504a367d935e8ca2768465",
    ),
    "a4": (
        [
            "checks.py",
            "parts.py",
            "stand_in.py",
            "tables.py",
            "ten_numbers.py",
            "watcher.py",
            "words.py",
        ],
        "8ab9b16f4751540b912baea7d93657b9bf8ed9456eba21cc16a8d1be26ca369e",
    ),
}


def todays(checks: Path) -> Path:
    """Today's file of checks, if this one and its helpers are a release's own; else this one."""
    for assignment, (names, digest) in RELEASED.items():
        paths = [checks, *(checks.with_name(name) for name in names[1:])]
        if all(path.is_file() for path in paths) and _digest(paths) == digest:
            return HOME / "assignments" / assignment / "checks.py"
    return checks


def _digest(paths: list[Path]) -> str:
    """Git on Windows changes a file's line ends, so those do not count."""
    texts = [b"\n".join(path.read_bytes().splitlines()) for path in paths]
    return hashlib.sha256(b"\0".join(texts)).hexdigest()
