"""Recognising a file by its name, as students really spell it."""

import posixpath
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

# What browsers, Finder and Canvas add to the name of a second copy.
COPY_MARK = re.compile(
    r"(?:\s*\((\d+)\)|(?<!assignment)(?<!hw)-(\d{1,2})|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    r"|[ -]+copy(?: \d+)?)(?=\.\w+$)",
    re.IGNORECASE,
)
NUMBERED = re.compile(r"(?:assignment|homework|hw)[ _-]*0?([1-9])", re.IGNORECASE)


def names_another_assignment(name: str, patterns: Sequence[str]) -> bool:
    """Whether the name has an assignment's number that none of the rubric's patterns has."""
    ours = set(re.findall(r"\d", "".join(patterns)))
    return bool(ours) and not ours.issuperset(NUMBERED.findall(name))


def original_name(path: str) -> str:
    return COPY_MARK.sub("", path)


def copy_number(path: str) -> int:
    mark = COPY_MARK.search(path)
    return int(mark[1] or mark[2] or 1) if mark else 0


def pattern_rank(path: str, patterns: Sequence[str]) -> int | None:
    """Which pattern the name fits; 0 is the handout's."""
    name = original_name(posixpath.basename(path)).lower()
    for rank, pattern in enumerate(patterns):
        if fnmatchcase(name, pattern.lower()):
            return rank if rank == 0 or not names_another_assignment(name, patterns) else None
    return None


def is_program(path: str, patterns: Sequence[str]) -> bool:
    return pattern_rank(path, patterns) is not None
