"""From an upload to a flat list of files: archives are opened, and links fetched."""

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
    # Each says what could not be read. Without a program, there is then no score.
    problems: list[str] = field(default_factory=list)

    def add(self, entries: list[Entry], rules: Files, inside: Entry | None = None) -> None:
        """Takes in a list of files. Those of an archive go under the name of `inside`."""
        prefix, shown = (inside.name, inside.origin) if inside else ("", "")
        plain = {entry.name: entry for entry in entries if not (entry.is_link or entry.left_out)}
        for entry in entries:
            origin = printable(shown + entry.name)
            if entry.left_out:
                self.left_out.append(FileUse(origin, "ignored", entry.left_out))
            elif entry.name.endswith("/"):
                continue
            elif source := self.follow(entry, origin, plain, rules):
                name = posixpath.normpath(printable(prefix + entry.name))
                number = (inside or entry).upload_number
                archive = inside.archive if inside else ""
                self.put(Entry(name, source.size, source.open, False, "", number, origin, archive))

    def follow(
        self, entry: Entry, origin: str, plain: dict[str, Entry], rules: Files
    ) -> Entry | None:
        """The file itself, or the one that it is a link to. None if it is left out."""
        path, matters = entry.name, True
        if entry.is_link and not leads_outside(path):
            target = entry.read(4096).decode(errors="replace")
            path = posixpath.normpath(posixpath.join(entry.folder, target))
            # A link to a data folder is ordinary, and matters only if the program needs it.
            matters = len(plain) == 0 or could_be_work(entry.name, rules)
        if leads_outside(path):
            self.left_out.append(FileUse(origin, "ignored", "it leads outside the upload"))
            if matters:
                self.problems.append(f"{origin} was not read, since it leads outside the upload.")
            return None
        source = plain.get(path) if entry.is_link else entry
        if not source:
            self.left_out.append(FileUse(origin, "ignored", "it is a link, and not to a file"))
        return source

    def put(self, entry: Entry) -> None:
        if earlier := self.files.get(entry.name):
            earlier, entry = sorted((earlier, entry), key=lambda each: each.upload_number)
            self.left_out.append(FileUse(earlier.origin, "ignored", "a later file has its name"))
            if (earlier.size, earlier.read(COMPARED_BYTES)) != (
                entry.size,
                entry.read(COMPARED_BYTES),
            ):
                self.flags.append(f"Two files are called {entry.name}. We used the later one.")
        self.files[entry.name] = entry

    def has_program(self, rules: Files) -> bool:
        """Whether any file is named like one of the programs."""
        patterns = [rules.program, *rules.other_programs.values()]
        return any(is_program(name, each) for name in self.files for each in patterns)


# Gives the files of the commit that a student linked to, and flags for staff.
Fetch = Callable[[Upload, list[Entry], ExitStack], tuple[list[Entry], list[str]]]


def could_be_work(name: str, rules: Files) -> bool:
    return (
        is_code(name)
        or pattern_rank(name, rules.write_up) is not None
        or (archive_stem(name) is not None and not is_ignored(name, rules.ignore))
    )


def unpack(upload: Upload, rules: Files, fetch: Fetch | None, cleanup: ExitStack) -> Unpacked:
    """The upload's files. They can be read until cleanup."""
    if upload.problem:
        raise UnreadableSubmission(upload.problem)
    if len(upload.entries) > MAX_FILES or any(e.left_out == TOO_MANY_FILES for e in upload.entries):
        raise UnreadableSubmission(f"It holds more than {MAX_FILES:,} files.")
    unpacked, allowance = Unpacked(), Allowance()
    unpacked.add(upload.entries, rules)
    open_archives(unpacked, rules, allowance, cleanup)
    if fetch and not unpacked.has_program(rules):
        entries, flags = fetch(upload, list(unpacked.files.values()), cleanup)
        unpacked.flags += flags
        unpacked.add(entries, rules, memory_entry("", b"")._replace(archive="the commit"))
        open_archives(unpacked, rules, allowance, cleanup)
    return unpacked


def open_archives(
    unpacked: Unpacked, rules: Files, allowance: Allowance, cleanup: ExitStack
) -> None:
    """Puts the files of each archive in its place, and so on for the archives among those."""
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
                use = FileUse(entry.origin, "ignored", "it could not be opened")
                if isinstance(error, TooLarge):
                    use = FileUse(entry.origin, "too-large", "it is past the limits for archives")
                unpacked.left_out.append(use)
                unpacked.problems.append(str(error))
                continue
            unpacked.left_out.append(FileUse(entry.origin, "used", "it was unpacked"))
            # Canvas calls a second hw.zip hw-1.zip, which is not the first assignment.
            stem = re.sub(r"(?i)\b(hw|homework|assignment)-(\d\d?)$", r"\1 (\2)", stem)
            if any(name.startswith(stem + "/") for name in unpacked.files):
                stem = entry.name
            # A lone archive is the submission itself, so its name need not show in the feedback.
            name, origin = ("", "") if alone else (stem + "/", entry.origin + "/")
            inside = entry._replace(name=name, origin=origin, archive=entry.origin)
            unpacked.add(entries, rules, inside)
