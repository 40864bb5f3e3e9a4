"""Lists the files in an archive, within limits. Nothing is unpacked under its own name."""

import re
import tempfile
from contextlib import ExitStack
from typing import IO

from autograder.errors import UnreadableSubmission
from autograder.submissions.allowance import Allowance, TooLarge
from autograder.submissions.entries import (
    Entry,
    left_out_entry,
    split_kept_and_skipped,
)
from autograder.submissions.tars import converted_entries, decompressed, tar_entries
from autograder.submissions.zips import zip_entries

MAX_PATH = 1000
MAX_ARCHIVE_BYTES = 1_000_000_000
ARCHIVE = re.compile(r"\.(zip|tar|tgz|tbz2?|txz|tar[._](gz|bz2|xz)|7z|rar)$", re.IGNORECASE)
# A second copy's number goes before the last extension, as in hw.tar-1.gz.
MARKED_TAR = re.compile(r"\.tar([^./]+)\.(gz|bz2|xz)$", re.IGNORECASE)


def archive_stem(name: str) -> str | None:
    """An archive's name without its extension, or None if the name is not an archive's."""
    if marked := MARKED_TAR.search(name):
        return name[: marked.start()] + marked[1]
    found = ARCHIVE.search(name)
    return name[: found.start()] if found else None


def open_archive(entry: Entry, allowance: Allowance, cleanup: ExitStack) -> list[Entry]:
    """The files in a student's archive, which can be read until `cleanup` is closed."""
    if entry.size > MAX_ARCHIVE_BYTES:
        raise TooLarge(f"{entry.name} is larger than 1 GB.")
    # An archive is read out of order, which is slow while it is itself inside another.
    file = cleanup.enter_context(tempfile.SpooledTemporaryFile(1_000_000))  # noqa: SIM115
    for piece in entry.pieces(entry.size):
        file.write(piece)
    return archive_entries(file, entry.name, allowance, cleanup)


def archive_entries(
    file: IO[bytes], label: str, allowance: Allowance, cleanup: ExitStack
) -> list[Entry]:
    """The files in an archive, whose format is told by its content and not by its name.

    `label` is what error messages call the archive.
    """
    file.seek(0)
    start = file.read(262)
    file.seek(0)
    try:
        if start.startswith((b"Rar!", b"7z\xbc\xaf")):
            entries = converted_entries(file, allowance, cleanup)
        elif start.startswith((b"\x1f\x8b", b"BZh", b"\xfd7zXZ")) or start[257:] == b"ustar":
            entries = tar_entries(decompressed(file, start), allowance, cleanup)
        else:
            entries = zip_entries(file, allowance)
    except TooLarge as error:
        raise TooLarge(f"{label} {error}.") from None
    except Exception as error:  # a damaged archive fails in many ways
        raise UnreadableSubmission(f"{label} is not a readable archive ({error}).") from error
    return tidy_entries(entries)


def _normalise_path(name: str) -> str:
    """The path with forward slashes only, and without `./` or doubled slashes."""
    name = re.sub(r"(?<![^/])(\./)+", "", name.replace("\\", "/"))
    return re.sub(r"//+", "/", name)


def tidy_entries(entries: list[Entry]) -> list[Entry]:
    """An archive's entries as they would be listed from a folder on disk, sorted by name.

    Paths are normalised. A skipped folder, such as __MACOSX, becomes a single left-out entry.
    """
    entries = [
        entry._replace(name=name) for entry in entries if (name := _normalise_path(entry.name))
    ]
    entries = [_left_out_if_path_too_long(entry) for entry in entries]
    kept, skipped = _walk_folders(_names_by_folder(entries))
    # Absolute paths are always kept, so that unpacking can report them.
    entries = [e for e in entries if e.name.rstrip("/") in kept or e.name.startswith("/")]
    return sorted(entries + skipped, key=lambda entry: entry.name)


def _left_out_if_path_too_long(entry: Entry) -> Entry:
    if len(entry.name) > MAX_PATH:
        return left_out_entry(entry.name[:200] + "*", "its path is too long")
    return entry


def _names_by_folder(entries: list[Entry]) -> dict[str, set[str]]:
    """The names directly inside each folder, by the folder's path. The top's path is empty."""
    names_in: dict[str, set[str]] = {}
    for entry in entries:
        path = entry.name.rstrip("/")
        while path:
            folder, _, name = path.rpartition("/")
            # The parents of a known folder are already recorded.
            path = "" if folder in names_in else folder
            names_in.setdefault(folder, set()).add(name)
    return names_in


def _walk_folders(names_in: dict[str, set[str]]) -> tuple[set[str], list[Entry]]:
    """The paths to keep, and a left-out entry for each file or folder that is skipped."""
    kept, skipped, waiting = set(), [], [""]
    while waiting:
        folder = waiting.pop()
        prefix = folder + "/" if folder else ""
        names, reasons = split_kept_and_skipped(folder.rpartition("/")[2], names_in.get(folder, ()))
        skipped += [left_out_entry(prefix + name, why) for name, why in reasons.items()]
        kept |= {prefix + name for name in names}
        waiting += [prefix + name for name in names if name and prefix + name in names_in]
    return kept, skipped
