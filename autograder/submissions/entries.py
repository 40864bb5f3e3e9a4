"""Folders and zips as one kind of list. Nothing is unpacked, and no link is followed."""

import io
import os
import posixpath
import re
import stat
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from autograder.errors import UnreadableSubmission

# A repo with a whole copy of the corpus has about 100,000 files and 230 MB.
MAX_FILES = 250_000
MAX_UNPACKED_BYTES = 2_000_000_000

KIT_FOLDER = "_checker"
CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules", KIT_FOLDER}
REVIEW_NAME = re.compile(r"\d+_\d+\.txt")


class Entry(NamedTuple):
    # With forward slashes. A folder's name ends in one.
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    is_link: bool = False

    @property
    def base(self) -> str:
        return posixpath.basename(self.name)

    def read(self) -> bytes:
        try:
            with self.open() as file:
                return file.read(self.size)
        except Exception as error:  # each compression method has errors of its own
            raise UnreadableSubmission(f"{self.name} could not be read ({error}).") from error


def matters(part: str) -> bool:
    hidden = part.startswith(".") and part != ".."
    return not (hidden or part in CLUTTER or REVIEW_NAME.fullmatch(part))


def file_entry(path: Path) -> Entry:
    return Entry(path.name, path.stat().st_size, lambda: path.open("rb"))


def folder_entries(root: Path, skip: Path | None = None) -> list[Entry]:
    entries: list[Entry] = []
    waiting = [(str(root.resolve()), "")]
    while waiting and len(entries) <= MAX_FILES:
        folder, prefix = waiting.pop()
        try:
            found = [item for item in os.scandir(folder) if matters(item.name)]
        except OSError as error:
            entries.append(Entry(prefix + "unreadable.py", 0, partial(fail, error)))
            continue
        for item in found:
            name = prefix + item.name
            if item.is_symlink():
                target = os.fsencode(os.readlink(item))
                entries.append(Entry(name, len(target), partial(io.BytesIO, target), True))
            elif item.is_dir() and item.path != str(skip):
                entries.append(Entry(name + "/", 0, io.BytesIO))
                waiting.append((item.path, name + "/"))
            elif item.is_file():
                entries.append(file_entry(Path(item.path))._replace(name=name))
    if waiting:
        raise UnreadableSubmission(f"{root} holds more than {MAX_FILES:,} files.")
    return sorted(entries, key=lambda entry: entry.name)


def fail(error: OSError) -> IO[bytes]:
    raise error


def zip_entries(file: IO[bytes] | Path, label: str, of_class: bool = False) -> list[Entry]:
    try:
        archive = zipfile.ZipFile(file)
    except Exception as error:  # a damaged zip fails in many ways
        raise UnreadableSubmission(f"{label} is not a readable zip ({error}).") from error
    members = archive.infolist()
    if not of_class and (
        len(members) > MAX_FILES or sum(info.file_size for info in members) > MAX_UNPACKED_BYTES
    ):
        raise UnreadableSubmission(f"{label} holds more than {MAX_FILES:,} files or 2 GB.")
    entries = []
    for info in members:
        name = re.sub(r"(?<![^/])(\./)+", "", info.filename.replace("\\", "/"))
        if name and all(map(matters, name.split("/"))):
            is_link = stat.S_ISLNK(info.external_attr >> 16)
            entries.append(Entry(name, info.file_size, partial(archive.open, info), is_link))
    return sorted(entries, key=lambda entry: entry.name)


def leads_outside(name: str) -> bool:
    return bool(re.match(r"/|[A-Za-z]:", name)) or ".." in name.split("/")


def by_top_folder(entries: list[Entry]) -> dict[str, list[Entry]]:
    """Files at the top are listed under the empty name."""
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        top, slash, rest = entry.name.partition("/")
        if not slash or top in ("", ".."):
            groups.setdefault("", []).append(entry)
        else:
            groups.setdefault(top, []).extend([entry._replace(name=rest)] if rest else [])
    return groups
