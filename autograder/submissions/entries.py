"""Lists the files of a folder as entries, the form that archives share. No link is followed."""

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
    """A file or a folder of a submission, whose content is read only on demand."""

    # With forward slashes. A folder's name ends in one.
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    is_link: bool = False
    # Why the file will not be read. Such an entry may stand for many files, with * in its name.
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
        """The path of the entry's folder, which is empty at the top."""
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
        """The whole content or, with a `limit`, at most that many bytes from its start."""
        return b"".join(self.pieces(self.size if limit is None else min(limit, self.size)))


def memory_entry(name: str, content: bytes) -> Entry:
    """An entry for content that is already at hand."""
    return Entry(name, len(content), partial(io.BytesIO, content))


def left_out_entry(name: str, reason: str) -> Entry:
    """An entry that records a file or folder that will not be read, and the reason."""
    return Entry(name, 0, io.BytesIO, left_out=reason)


def file_entry(path: Path) -> Entry:
    """An entry for a file on disk."""
    return Entry(path.name, path.stat().st_size, partial(_open_bytes, str(path)))


def _is_python_environment(folder: str, names: Collection[str]) -> bool:
    """Whether a folder that holds these names is a Python environment."""
    return folder in ("venv", ".venv") or any(mark in names for mark in ENVIRONMENT_MARKS)


def _reason_to_skip(name: str, in_environment: bool) -> str:
    """Why a file or folder of this name is never a student's work; empty if it may be."""
    # Beginners do save their work in the environment's own folder, so only its parts are skipped.
    if in_environment and (name.lower() in ENVIRONMENT_PARTS or name in ENVIRONMENT_MARKS):
        return "it is part of a Python environment"
    if name in MADE_BY_TOOLS or name.startswith("~$") or name in ("Thumbs.db", "desktop.ini"):
        return "a tool made it"
    return "it is hidden" if name.startswith(".") and name not in ("..", ".venv") else ""


def split_kept_and_skipped(folder: str, names: Collection[str]) -> tuple[list[str], dict[str, str]]:
    """Splits one folder's names into those to keep, and those to skip with the reason for each."""
    numbered = set(filter(NUMBERED_FILE.fullmatch, names))
    skipped = {}
    if len(numbered) > MAX_NUMBERED_FILES:
        skipped["[0-9]*"] = f"they are {len(numbered):,} numbered data files"
        names = [name for name in names if name not in numbered]
    in_environment = _is_python_environment(folder, names)
    skipped |= {name: why for name in names if (why := _reason_to_skip(name, in_environment))}
    return [name for name in names if name not in skipped], skipped


def folder_entries(root: Path, skip: Path | None = None) -> list[Entry]:
    """The entries for everything under `root`, except the folder `skip`, sorted by name.

    Each folder at the top has its own limit of MAX_FILES, since it may be one student's.
    """
    entries, folders = list_folder(str(root.resolve()), "", str(skip))
    for top in folders:
        found: list[Entry] = []
        waiting = deque([top])
        while waiting and len(found) <= MAX_FILES:
            files, inner = list_folder(*waiting.popleft(), str(skip))
            found += files
            waiting += inner
        if len(found) > MAX_FILES:  # the shallowest files are kept, to show whose folder it is
            found = [*found[:1000], left_out_entry(top[1] + "*", TOO_MANY_FILES)]
        entries += found
    return sorted(entries, key=lambda entry: entry.name)


def list_folder(folder: str, prefix: str, skip: str) -> tuple[list[Entry], list[tuple[str, str]]]:
    """The entries directly in a folder, and the path and entry name of each subfolder.

    Every entry's name starts with `prefix`. The subfolder whose path is `skip` is passed over.
    """
    entries, folders = [], []
    try:
        items = {item.name: item for item in os.scandir(folder)}
        names, skipped = split_kept_and_skipped(os.path.basename(folder), items)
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
                opener = partial(_open_bytes, item.path)
                entries.append(Entry(prefix + name, item.stat().st_size, opener))
    except OSError as error:
        # A .py file is always read, so the error is raised later, and for this student only.
        return [Entry(prefix + "unreadable.py", 1, partial(_raise_error, error))], []
    return entries + [left_out_entry(prefix + name, why) for name, why in skipped.items()], folders


def _open_bytes(path: str) -> IO[bytes]:
    return open(path, "rb")


def _raise_error(error: OSError) -> IO[bytes]:
    raise error


def leads_outside(name: str) -> bool:
    """Whether a path is absolute, or has a `..` in it."""
    return bool(re.match(r"/|[A-Za-z]:/", name)) or ".." in name.split("/")


def by_top_folder(entries: list[Entry]) -> dict[str, list[Entry]]:
    """The entries inside each top-level folder, with that folder taken off their names.

    Loose files, which are in no folder, are listed under the empty name.
    """
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        top, slash, rest = entry.name.partition("/")
        if slash and top not in ("", ".."):
            group = groups.setdefault(top, [])
            if rest:
                group.append(entry._replace(name=rest))
        elif not entry.left_out:
            groups.setdefault("", []).append(entry)
    return groups
