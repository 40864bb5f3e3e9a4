"""Recognising a file by its name, as students and their computers really spell it."""

import posixpath
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Protocol

COPY = r"(?:copy|kopie|copia|c[oó]pia|copie|kopia|копия|副本|拷贝|複本|복사본|コピー)"
# What browsers, file managers, editors and Canvas add to the end of a second copy's name.
COPY_MARK = re.compile(
    r"(?:[ _+]?(?:\(|\[|%28)(\d{1,3})(?:\)|\]|%29)"
    r"|(?<!assignment)(?<!homework)(?<!hw)[ -](\d{1,2})"
    r"|-([0-9a-f]{8})(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    rf"|(?:[ +-]{{1,3}}|の){COPY}(?: ?(\d{{1,2}}))?"
    rf"| ?\([^()]{{0,60}}{COPY}[^()]{{0,30}}\))$",
    re.IGNORECASE,
)
COPY_OF = re.compile(r"^(?:copy[ _]of[ _])+", re.IGNORECASE)
# Notepad adds .txt, and an editor that hides extensions lets one be typed twice.
CODE_EXTENSION = re.compile(r"\.(?:py|ipynb)([^./]{0,45})(?:\.(?:py|txt|ipynb))?$", re.IGNORECASE)
NUMBERED = re.compile(r"(?:assignment|homework|hw)[ _-]*0*(\d{1,2})(?!\d)", re.IGNORECASE)
SET_ASIDE = re.compile(
    rf"(?<![a-z])(old|backup|bak|drafts?|archive|{COPY})(?![a-z])", re.IGNORECASE
)
NOT_ON_WINDOWS = re.compile(
    r'[<>:"|?*\\\t\n]|[. ](?=/|$)|(?<![^/])(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:[./]|$))', re.I
)


class Files(Protocol):
    """The `files` part of a rubric."""

    @property
    def program(self) -> Sequence[str]: ...
    @property
    def other_programs(self) -> dict[str, list[str]]: ...
    @property
    def write_up(self) -> Sequence[str]: ...
    @property
    def program_words(self) -> Sequence[str]: ...
    @property
    def ignore(self) -> Sequence[str]: ...


def unmarked(stem: str) -> tuple[str, int]:
    """A name without its copy marks, and a number that is higher for a later copy."""
    number = 0
    stem = COPY_OF.sub("", stem)
    while (mark := COPY_MARK.search(stem, max(0, len(stem) - 110))) and mark.start():
        # Canvas turns to a random mark only when it has run out of numbers.
        number += 100 if mark[3] else int(mark[1] or mark[2] or mark[4] or 1)
        stem = stem[: mark.start()]
    return stem, number


def split_extension(base: str) -> tuple[str, str]:
    """Stem and extension. Whatever holds Python code has the extension .py."""
    code = CODE_EXTENSION.search(base)
    if code and (not code[1] or unmarked("x" + code[1])[0] == "x"):
        return base[: code.start()] + code[1], ".py"
    return posixpath.splitext(base)


def is_code(path: str) -> bool:
    """Whether the name is that of Python code, in a notebook or with a doubled extension too."""
    return split_extension(posixpath.basename(path))[1] == ".py"


def is_notebook(path: str) -> bool:
    """Whether the name is a Jupyter notebook's."""
    return is_code(path) and ".ipynb" in posixpath.basename(path).lower() and path[-3:] != ".py"


def original_name(path: str) -> str:
    """The name that the file had before it was copied or disguised."""
    folder, base = posixpath.split(path)
    stem, extension = split_extension(base)
    return posixpath.join(folder, unmarked(stem)[0] + extension)


def copy_number(path: str) -> int:
    """Higher for a later copy, by the marks on the file and on its folders."""
    *folders, base = path.split("/")
    return sum(unmarked(part)[1] for part in (*folders, split_extension(base)[0]))


def is_set_aside(path: str) -> bool:
    """Whether the name calls it old, a draft or a backup."""
    return bool(SET_ASIDE.search(path))


def other_number(numbers: Sequence[str], patterns: Sequence[str]) -> bool:
    ours = {number.lstrip("0") for number in re.findall(r"\d+", " ".join(patterns))}
    return bool(ours) and not ours.issuperset(numbers)


def names_another_assignment(name: str, patterns: Sequence[str]) -> bool:
    """Whether the name has an assignment's number that none of the rubric's patterns has."""
    return other_number(NUMBERED.findall(name), patterns)


def in_another_assignment(path: str, patterns: Sequence[str]) -> bool:
    """Whether the nearest folder that is named for an assignment is named for another."""
    for folder in reversed(path.split("/")[:-1]):
        if found := NUMBERED.match(folder) or re.fullmatch(r"[aA]0?(\d)", folder):
            return other_number([found[1]], patterns)
    return False


def fits_by_chance(path: str, patterns: Sequence[str]) -> bool:
    """Whether a name without an assignment's number is in another assignment's folder."""
    numbered = NUMBERED.search(original_name(posixpath.basename(path)))
    return not numbered and in_another_assignment(path, patterns)


def pattern_rank(path: str, patterns: Sequence[str]) -> int | None:
    """Which pattern the name fits; 0 is the handout's."""
    base = posixpath.basename(path)
    stem, extension = split_extension(base)
    name = original_name(base).lower()
    for rank, pattern in enumerate(patterns):
        # What looks like a mark may be part of the name that is asked for, as in part-2.py.
        whole = rank == 0 and fnmatchcase((stem + extension).lower(), pattern.lower())
        if whole or fnmatchcase(name, pattern.lower()):
            return rank if rank == 0 or not names_another_assignment(name, patterns) else None
    return None


def is_program(path: str, patterns: Sequence[str]) -> bool:
    """Whether the name fits one of the rubric's patterns for a program."""
    return is_code(path) and pattern_rank(path, patterns) is not None


def is_ignored(path: str, patterns: Sequence[str]) -> bool:
    """Whether the file, or a folder above it, fits one of the rubric's `ignore` patterns."""
    parts = path.lower().split("/")
    return any(
        fnmatchcase("/".join(parts[start : start + pattern.count("/") + 1]), pattern)
        for pattern in (pattern.lower().strip("/") for pattern in patterns)
        for start in range(len(parts))
    )


def portable(path: str) -> str:
    """The path, changed as little as it takes for any system to be able to create it."""
    parts = NOT_ON_WINDOWS.sub("_", path).split("/")
    return "/".join(part.encode()[-240:].decode(errors="ignore") for part in parts)


def example_name(pattern: str) -> str:
    """A name that fits the pattern, to show to a student."""
    return pattern.replace(".*", ".txt").replace("*", "yourNetID")
