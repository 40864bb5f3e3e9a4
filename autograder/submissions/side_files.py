"""Picks the side files: data and other files that are copied beside the program for it to read."""

import posixpath
import re
from dataclasses import dataclass, field

from autograder.submissions.account import FileUse
from autograder.submissions.entries import Entry
from autograder.submissions.names import Files, copy_number, is_ignored, is_set_aside, original_name
from autograder.submissions.programs import choice_note

MAX_FILES = 100
MAX_BYTES = 200_000
WRITES = re.compile(r"""["'][wax][bt+]*["']|\.(write_|to_|save)""")


@dataclass
class _SideFiles:
    """The files to copy by their new names, an account of every file, and notes on any choices."""

    copied: dict[str, Entry] = field(default_factory=dict)
    account: list[FileUse] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def pick_side_files(
    entries: list[Entry], folders: list[str], code: str, rules: Files
) -> _SideFiles:
    """Picks the small files that are in the programs' `folders`, or that the `code` names."""
    side, code = _SideFiles(), code.lower()
    prefixes = tuple(folder + "/" if folder else "" for folder in folders)
    named = {e.name for e in entries if "." in e.base and original_name(e.base).lower() in code}
    for entry in sorted(entries, key=lambda e: (e.name not in named, e.name.count("/"), e.name)):
        use = _decide_use(entry, entry.name in named, prefixes, len(side.copied), rules)
        if use.state == "used":
            side.copied[entry.name] = entry
        side.account.append(use)
    copies = _copies_by_original_name([e for e in side.copied.values() if e.name in named], code)
    for name, found in copies.items():
        _choose_among_copies(side, name, found)
    for name, entry in list(side.copied.items()):
        # Canvas has no folders, so a file may come apart from the archive with the program.
        if name in copies and not name.startswith(prefixes):
            side.copied.setdefault(prefixes[0] + posixpath.basename(name), entry)
    return side


def _decide_use(
    entry: Entry, is_named: bool, prefixes: tuple[str, ...], copied_so_far: int, rules: Files
) -> FileUse:
    """The account's line that says if a file is copied. `prefixes` are the programs' folders."""
    if not prefixes:
        return FileUse(entry.origin, "ignored", "there is no program to read it")
    if is_ignored(entry.name, rules.ignore):
        return FileUse(entry.origin, "ignored", "it is data")
    if entry.base == "feedback.html":
        return FileUse(entry.origin, "ignored", "a tool made it")
    if not is_named and not entry.name.startswith(prefixes):
        return FileUse(entry.origin, "ignored", "it is outside the program's folder")
    if entry.size > MAX_BYTES:
        return FileUse(entry.origin, "too-large", "it is larger than 200 kB")
    if copied_so_far >= MAX_FILES:
        return FileUse(entry.origin, "ignored", f"only {MAX_FILES} other files are copied")
    return FileUse(entry.origin, "used", "it was copied for the program to read")


def _copies_by_original_name(entries: list[Entry], code: str) -> dict[str, list[Entry]]:
    """Groups each file with its copies, such as words.txt with words (1).txt."""
    copies: dict[str, list[Entry]] = {}
    for entry in entries:
        # A file that the code names with its mark, such as part-2.txt, is not a copy.
        if entry.base == original_name(entry.base) or entry.base.lower() not in code:
            copies.setdefault(original_name(entry.name), []).append(entry)
    return copies


def seems_to_read(code: str, path: str) -> bool:
    """Whether the code has this file's name in a string, on a line that does not write to it."""
    name = original_name(posixpath.basename(path))
    if "." not in name or name.endswith(".py") or name.lower() not in code.lower():
        return False
    quoted = re.compile(rf"""["'/\\]{re.escape(name)}["']""", re.IGNORECASE)
    lines = [line for line in code.splitlines() if quoted.search(line.partition("#")[0])]
    return any(not WRITES.search(line) for line in lines)


def _choose_among_copies(side: _SideFiles, name: str, copies: list[Entry]) -> None:
    """Puts the newest copy under the original `name`, with a note if another copy differs."""
    chosen, *others = sorted(
        copies, key=lambda e: (is_set_aside(e.name), -copy_number(e.name), -e.upload_number)
    )
    side.copied[name] = chosen
    if other := next((entry for entry in others if entry.read() != chosen.read()), None):
        side.notes.append(choice_note(posixpath.basename(name), chosen.origin, other.origin))
