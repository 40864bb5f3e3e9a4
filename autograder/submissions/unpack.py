"""Turns an upload into a flat list of files, by opening archives and fetching linked commits."""

import posixpath
import re
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field

from autograder.errors import UnreadableSubmission
from autograder.submissions.account import FileUse
from autograder.submissions.allowance import Allowance, TooLarge
from autograder.submissions.archives import archive_stem, open_archive
from autograder.submissions.entries import (
    MAX_FILES,
    TOO_MANY_FILES,
    Entry,
    leads_outside,
    memory_entry,
)
from autograder.submissions.names import Files, is_code, is_ignored, is_program, pattern_rank
from autograder.submissions.upload import Upload
from autograder.text import printable

MAX_DEPTH = 3
MAX_ARCHIVES = 20
COMPARED_BYTES = 1_000_000


@dataclass
class Unpacked:
    """One student's files, by their paths from the top of the upload."""

    files: dict[str, Entry] = field(default_factory=dict)
    left_out: list[FileUse] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    # A sentence for each file that could not be read. With these and no program, there is no score.
    problems: list[str] = field(default_factory=list)

    def add(self, entries: list[Entry], rules: Files, inside: Entry | None = None) -> None:
        """Adds the entries to `files`, or records why they are left out.

        For an archive's entries, `inside` gives the prefixes of their names and origins, and the
        archive that they came from.
        """
        prefix, shown = (inside.name, inside.origin) if inside else ("", "")
        plain = {entry.name: entry for entry in entries if not (entry.is_link or entry.left_out)}
        for entry in entries:
            origin = printable(shown + entry.name)
            if entry.left_out:
                self.left_out.append(FileUse(origin, "ignored", entry.left_out))
            elif entry.name.endswith("/"):
                continue
            elif source := self._follow_link(entry, origin, plain, rules):
                name = posixpath.normpath(printable(prefix + entry.name))
                number = (inside or entry).upload_number
                archive = inside.archive if inside else ""
                self._put(Entry(name, source.size, source.open, False, "", number, origin, archive))

    def _follow_link(
        self, entry: Entry, origin: str, plain: dict[str, Entry], rules: Files
    ) -> Entry | None:
        """The entry itself, or a link's target among the `plain` files. None if left out."""
        path, matters = entry.name, True
        if entry.is_link and not leads_outside(path):
            target = entry.read(4096).decode(errors="replace")
            path = posixpath.normpath(posixpath.join(entry.folder, target))
            # A link to a data folder is ordinary, and matters only if the program needs it.
            matters = len(plain) == 0 or _could_be_work(entry.name, rules)
        if leads_outside(path):
            self.left_out.append(FileUse(origin, "ignored", "it leads outside the upload"))
            if matters:
                self.problems.append(f"{origin} was not read, since it leads outside the upload.")
            return None
        source = plain.get(path) if entry.is_link else entry
        if not source:
            self.left_out.append(FileUse(origin, "ignored", "it is a link, and not to a file"))
        return source

    def _put(self, entry: Entry) -> None:
        """Adds a file. Of two files with one name the later is kept, with a flag if they differ."""
        if earlier := self.files.get(entry.name):
            earlier, entry = sorted((earlier, entry), key=lambda each: each.upload_number)
            self.left_out.append(FileUse(earlier.origin, "ignored", "a later file has its name"))
            if _size_and_start(earlier) != _size_and_start(entry):
                self.flags.append(f"Two files are called {entry.name}. We used the later one.")
        self.files[entry.name] = entry

    def has_program(self, rules: Files) -> bool:
        """Whether any file is named like one of the programs."""
        patterns = [rules.program, *rules.other_programs.values()]
        return any(is_program(name, each) for name in self.files for each in patterns)


# Gives the files of the commit that a student linked to, and flags for staff.
Fetch = Callable[[Upload, list[Entry], ExitStack], tuple[list[Entry], list[str]]]


def _size_and_start(entry: Entry) -> tuple[int, bytes]:
    """Enough of a file to compare it with another, without reading all of a large file."""
    return entry.size, entry.read(COMPARED_BYTES)


def _could_be_work(name: str, rules: Files) -> bool:
    """Whether the name is that of code, a write-up, or an archive that is not ignored."""
    return (
        is_code(name)
        or pattern_rank(name, rules.write_up) is not None
        or (archive_stem(name) is not None and not is_ignored(name, rules.ignore))
    )


def unpack(upload: Upload, rules: Files, fetch: Fetch | None, cleanup: ExitStack) -> Unpacked:
    """The upload's files, which can be read until `cleanup` is closed."""
    if upload.problem:
        raise UnreadableSubmission(upload.problem)
    if len(upload.entries) > MAX_FILES or any(e.left_out == TOO_MANY_FILES for e in upload.entries):
        raise UnreadableSubmission(f"It holds more than {MAX_FILES:,} files.")
    unpacked, allowance = Unpacked(), Allowance()
    unpacked.add(upload.entries, rules)
    _open_archives(unpacked, rules, allowance, cleanup)
    if fetch and not unpacked.has_program(rules):
        entries, flags = fetch(upload, list(unpacked.files.values()), cleanup)
        unpacked.flags += flags
        unpacked.add(entries, rules, memory_entry("", b"")._replace(archive="the commit"))
        _open_archives(unpacked, rules, allowance, cleanup)
    return unpacked


def _open_archives(
    unpacked: Unpacked, rules: Files, allowance: Allowance, cleanup: ExitStack
) -> None:
    """Replaces each archive with the files in it, down to MAX_DEPTH archives deep."""
    opened = 0
    for depth in range(1, MAX_DEPTH + 2):
        found = [(stem, e) for name, e in unpacked.files.items() if (stem := archive_stem(name))]
        for stem, entry in found:
            alone = len(unpacked.files) == 1
            del unpacked.files[entry.name]
            if is_ignored(entry.base, rules.ignore) and not alone:
                unpacked.left_out.append(FileUse(entry.origin, "ignored", "it is data"))
                continue
            opened += 1
            try:
                if depth > MAX_DEPTH:
                    raise TooLarge(f"{entry.origin} is inside {MAX_DEPTH} other archives.")
                if opened > MAX_ARCHIVES:
                    raise TooLarge(f"{entry.origin} comes after {MAX_ARCHIVES} other archives.")
                entries = open_archive(entry._replace(name=entry.origin), allowance, cleanup)
            except UnreadableSubmission as error:
                unpacked.left_out.append(_use_of_unopened_archive(entry, error))
                unpacked.problems.append(str(error))
                continue
            unpacked.left_out.append(FileUse(entry.origin, "used", "it was unpacked"))
            folder = _folder_for_archive(entry, stem, unpacked)
            # A lone archive is the submission itself, so its name need not show in the feedback.
            name, origin = ("", "") if alone else (folder + "/", entry.origin + "/")
            inside = entry._replace(name=name, origin=origin, archive=entry.origin)
            unpacked.add(entries, rules, inside)


def _use_of_unopened_archive(archive: Entry, error: UnreadableSubmission) -> FileUse:
    """The account's line for an archive that could not be opened."""
    if isinstance(error, TooLarge):
        return FileUse(archive.origin, "too-large", "it is past the limits for archives")
    return FileUse(archive.origin, "ignored", "it could not be opened")


def _folder_for_archive(archive: Entry, stem: str, unpacked: Unpacked) -> str:
    """The folder for an archive's files: its stem or, if that is taken, its whole name."""
    # Canvas calls a second hw.zip hw-1.zip, which is not the first assignment.
    folder = re.sub(r"(?i)\b(hw|homework|assignment)-(\d\d?)$", r"\1 (\2)", stem)
    if any(name.startswith(folder + "/") for name in unpacked.files):
        return archive.name
    return folder
