"""Recognises a file by its name, as students and their computers really spell names.

A copy mark is what a program adds to the name of a second copy, such as " (1)" or " - Copy".
"""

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


def strip_copy_marks(stem: str) -> tuple[str, int]:
    """A name without its copy marks, and a number that is higher for a later copy."""
    number = 0
    stem = COPY_OF.sub("", stem)
    while (mark := COPY_MARK.search(stem, max(0, len(stem) - 110))) and mark.start():
        # Canvas turns to a random mark only when it has run out of numbers.
        number += 100 if mark[3] else int(mark[1] or mark[2] or mark[4] or 1)
        stem = stem[: mark.start()]
    return stem, number


def split_extension(base: str) -> tuple[str, str]:
    """The stem and the extension of a file name. Any kind of Python file gets the extension .py."""
    code = CODE_EXTENSION.search(base)
    if code and (not code[1] or strip_copy_marks("x" + code[1])[0] == "x"):
        return base[: code.start()] + code[1], ".py"
    return posixpath.splitext(base)


def is_code(path: str) -> bool:
    """Whether the name is a Python file's, a notebook's or a doubled form such as a.py.txt."""
    return split_extension(posixpath.basename(path))[1] == ".py"


def is_notebook(path: str) -> bool:
    """Whether the name is a Jupyter notebook's."""
    return is_code(path) and ".ipynb" in posixpath.basename(path).lower() and path[-3:] != ".py"


def original_name(path: str) -> str:
    """The path with the file's copy marks removed, and with plain .py as the extension of code."""
    folder, base = posixpath.split(path)
    stem, extension = split_extension(base)
    return posixpath.join(folder, strip_copy_marks(stem)[0] + extension)


def copy_number(path: str) -> int:
    """A number that is higher for a later copy, from the copy marks on the file and its folders."""
    *folders, base = path.split("/")
    return sum(strip_copy_marks(part)[1] for part in (*folders, split_extension(base)[0]))


def is_set_aside(path: str) -> bool:
    """Whether the path has a word such as old, draft, backup or copy."""
    return bool(SET_ASIDE.search(path))


def _has_number_not_in_patterns(numbers: Sequence[str], patterns: Sequence[str]) -> bool:
    """Whether the patterns have numbers in them, and some number given here is not among those."""
    in_patterns = {number.lstrip("0") for number in re.findall(r"\d+", " ".join(patterns))}
    return bool(in_patterns) and not in_patterns.issuperset(numbers)


def names_another_assignment(name: str, patterns: Sequence[str]) -> bool:
    """Whether the name has an assignment's number that none of the rubric's patterns has."""
    return _has_number_not_in_patterns(NUMBERED.findall(name), patterns)


def in_another_assignment(path: str, patterns: Sequence[str]) -> bool:
    """Whether the nearest folder with a name like hw2 has another assignment's number."""
    for folder in reversed(path.split("/")[:-1]):
        if found := NUMBERED.match(folder) or re.fullmatch(r"[aA]0?(\d)", folder):
            return _has_number_not_in_patterns([found[1]], patterns)
    return False


def belongs_to_another_assignment(path: str, patterns: Sequence[str]) -> bool:
    """Whether the file is in another assignment's folder, with no assignment number of its own."""
    numbered = NUMBERED.search(original_name(posixpath.basename(path)))
    return not numbered and in_another_assignment(path, patterns)


def pattern_rank(path: str, patterns: Sequence[str]) -> int | None:
    """The index of the first pattern that the name fits, or None. Pattern 0 is the handout's.

    A name with another assignment's number can fit only pattern 0.
    """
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
