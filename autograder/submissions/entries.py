"""The files of a folder or an archive as one kind of list. No link is followed."""

import io
import os
import posixpath
import re
from collections import deque
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from autograder.errors import UnreadableSubmission

# For each student. A repo with a whole copy of a corpus has about 100,000 files and 230 MB.
MAX_FILES = 250_000
MAX_NUMBERED_FILES = 100
TOO_MANY_FILES = f"it holds more than {MAX_FILES:,} files"

KIT_FOLDER = "_checker"
KIT_FILES = ("check.py", "conftest.py", "test_public.py", "pytest.ini")
MADE_BY_TOOLS = {"__MACOSX", "__pycache__", "site-packages", "node_modules", KIT_FOLDER}
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
ENVIRONMENT_PARTS = {"bin", "scripts", "lib", "lib64", "include", "share", "etc", "pkgs"}
NUMBERED_FILE = re.compile(r"[\d_-]+\.(?:txt|csv|json|dat)")


class Entry(NamedTuple):
    """A file, not yet read."""

    # With forward slashes. A folder's name ends in one.
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    is_link: bool = False
    # Why it will not be read. It may then stand for many files, with * in its name.
    left_out: str = ""
    # Canvas's attachment id, which is higher for a later upload.
    upload_number: int = 0
    # Set by unpacking: the name as it was handed in, and the archive that held it.
    origin: str = ""
    archive: str = ""

    @property
    def base(self) -> str:
        """The name without its folders."""
        return posixpath.basename(self.name)

    @property
    def folder(self) -> str:
        """The name of its folder, which is empty at the top."""
        return posixpath.dirname(self.name)

    def pieces(self, limit: int) -> Iterator[bytes]:
        """The content, in pieces so small that an archive with false sizes cannot fill memory."""
        try:
            with self.open() as file:
                while limit > 0 and (piece := file.read(min(limit, 8192))):
                    limit -= len(piece)
                    yield piece
        except Exception as error:  # each compression method has errors of its own
            raise UnreadableSubmission(f"{self.name} could not be read ({error}).") from error

    def read(self, limit: int | None = None) -> bytes:
        """The content, or its first bytes."""
        return b"".join(self.pieces(self.size if limit is None else min(limit, self.size)))


def memory_entry(name: str, content: bytes) -> Entry:
    """An entry for content that is already at hand."""
    return Entry(name, len(content), partial(io.BytesIO, content))


def left_out_entry(name: str, reason: str) -> Entry:
    """An entry that only records that something was there."""
    return Entry(name, 0, io.BytesIO, left_out=reason)


def file_entry(path: Path) -> Entry:
    """An entry for a file on disk."""
    return Entry(path.name, path.stat().st_size, partial(open_bytes, str(path)))


def is_environment(folder: str, names: Collection[str]) -> bool:
    """Whether a folder that holds these names is a Python environment."""
    return folder in ("venv", ".venv") or any(mark in names for mark in ENVIRONMENT_MARKS)


def why_not_work(name: str, in_environment: bool) -> str:
    """Why a file or folder of this name is never a student's work; empty if it may be."""
    # Beginners do save their work in the environment's own folder, so only its parts are skipped.
    if in_environment and (name.lower() in ENVIRONMENT_PARTS or name in ENVIRONMENT_MARKS):
        return "it is part of a Python environment"
    if name in MADE_BY_TOOLS or name.startswith("~$") or name in ("Thumbs.db", "desktop.ini"):
        return "a tool made it"
    return "it is hidden" if name.startswith(".") and name not in ("..", ".venv") else ""


def sort_out(folder: str, names: Collection[str]) -> tuple[list[str], dict[str, str]]:
    """Of the names in one folder: those to look at, and the others with the reason why not."""
    numbered = set(filter(NUMBERED_FILE.fullmatch, names))
    skipped = {}
    if len(numbered) > MAX_NUMBERED_FILES:
        skipped["[0-9]*"] = f"they are {len(numbered):,} numbered data files"
        names = [name for name in names if name not in numbered]
    in_environment = is_environment(folder, names)
    skipped |= {name: why for name in names if (why := why_not_work(name, in_environment))}
    return [name for name in names if name not in skipped], skipped


def folder_entries(root: Path, skip: Path | None = None) -> list[Entry]:
    """Everything under root. Each folder in it has its own limit, as it may be one student's."""
    entries, folders = list_folder(str(root.resolve()), "", str(skip))
    for top in folders:
        found: list[Entry] = []
        waiting = deque([top])
        while waiting and len(found) <= MAX_FILES:
            files, inner = list_folder(*waiting.popleft(), str(skip))
            found += files
            waiting += inner
        if len(found) > MAX_FILES:  # the shallowest still show whose folder it is
            found = [*found[:1000], left_out_entry(top[1] + "*", TOO_MANY_FILES)]
        entries += found
    return sorted(entries, key=lambda entry: entry.name)


def list_folder(folder: str, prefix: str, skip: str) -> tuple[list[Entry], list[tuple[str, str]]]:
    """One folder's entries, and the path and name of each folder in it."""
    entries, folders = [], []
    try:
        items = {item.name: item for item in os.scandir(folder)}
        names, skipped = sort_out(os.path.basename(folder), items)
        if len(names) > MAX_FILES:
            return [left_out_entry(prefix + "*", TOO_MANY_FILES)], []
        for name in names:
            item = items[name]
            if item.is_symlink():
                link = memory_entry(prefix + name, os.fsencode(os.readlink(item)))
                entries.append(link._replace(is_link=True))
            elif item.is_dir() and item.path != skip:
                entries.append(memory_entry(f"{prefix}{name}/", b""))
                folders.append((item.path, f"{prefix}{name}/"))
            elif item.is_file():
                opener = partial(open_bytes, item.path)
                entries.append(Entry(prefix + name, item.stat().st_size, opener))
    except OSError as error:  # as code, so that it is read and the error is this student's
        return [Entry(prefix + "unreadable.py", 1, partial(fail, error))], []
    return entries + [left_out_entry(prefix + name, why) for name, why in skipped.items()], folders


def open_bytes(path: str) -> IO[bytes]:
    return open(path, "rb")


def fail(error: OSError) -> IO[bytes]:
    raise error


def leads_outside(name: str) -> bool:
    """Whether a path is absolute, or climbs."""
    return bool(re.match(r"/|[A-Za-z]:/", name)) or ".." in name.split("/")


def by_top_folder(entries: list[Entry]) -> dict[str, list[Entry]]:
    """The entries of each folder at the top. Loose files are listed under the empty name."""
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        top, slash, rest = entry.name.partition("/")
        if slash and top not in ("", ".."):
            groups.setdefault(top, []).extend([entry._replace(name=rest)] if rest else [])
        elif not entry.left_out:
            groups.setdefault("", []).append(entry)
    return groups
