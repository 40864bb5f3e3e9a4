"""The other files that go beside the program, in case it reads them."""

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
class SideFiles:
    """The files to copy, by the name that each gets, and what became of all of them."""

    copied: dict[str, Entry] = field(default_factory=dict)
    account: list[FileUse] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def pick_side_files(entries: list[Entry], folders: list[str], code: str, rules: Files) -> SideFiles:
    """Small files in the programs' folders, and any others that the `code` names."""
    side, code = SideFiles(), code.lower()
    prefixes = tuple(folder and folder + "/" for folder in folders)
    named = {e.name for e in entries if "." in e.base and original_name(e.base).lower() in code}
    for entry in sorted(entries, key=lambda e: (e.name not in named, e.name.count("/"), e.name)):
        use = FileUse(entry.origin, "used", "it was copied for the program to read")
        if not folders:
            use = FileUse(entry.origin, "ignored", "there is no program to read it")
        elif is_ignored(entry.name, rules.ignore):
            use = FileUse(entry.origin, "ignored", "it is data")
        elif entry.base == "feedback.html":
            use = FileUse(entry.origin, "ignored", "a tool made it")
        elif entry.name not in named and not entry.name.startswith(prefixes):
            use = FileUse(entry.origin, "ignored", "it is outside the program's folder")
        elif entry.size > MAX_BYTES:
            use = FileUse(entry.origin, "too-large", "it is larger than 200 kB")
        elif len(side.copied) >= MAX_FILES:
            use = FileUse(entry.origin, "ignored", f"only {MAX_FILES} other files are copied")
        else:
            side.copied[entry.name] = entry
        side.account.append(use)
    copies: dict[str, list[Entry]] = {}
    for entry in side.copied.values():
        # A file that the code names mark and all, such as part-2.txt, is no copy.
        is_copy = entry.base != original_name(entry.base) and entry.base.lower() not in code
        if entry.name in named and (is_copy or entry.base == original_name(entry.base)):
            copies.setdefault(original_name(entry.name), []).append(entry)
    for name, found in copies.items():
        give_name_back(side, name, found)
    for name, entry in list(side.copied.items()):
        # Canvas has no folders, so a file may come apart from the archive with the program.
        if name in copies and not name.startswith(prefixes):
            side.copied.setdefault(prefixes[0] + posixpath.basename(name), entry)
    return side


def seems_to_read(code: str, path: str) -> bool:
    """Whether the code has this file's name in a string, on a line that does not write to it."""
    name = original_name(posixpath.basename(path))
    if "." not in name or name.endswith(".py") or name.lower() not in code.lower():
        return False
    quoted = re.compile(rf"""["'/\\]{re.escape(name)}["']""", re.IGNORECASE)
    lines = [line for line in code.splitlines() if quoted.search(line.partition("#")[0])]
    return any(not WRITES.search(line) for line in lines)


def give_name_back(side: SideFiles, name: str, copies: list[Entry]) -> None:
    chosen, *others = sorted(
        copies, key=lambda e: (is_set_aside(e.name), -copy_number(e.name), -e.upload_number)
    )
    side.copied[name] = chosen
    if other := next((entry for entry in others if entry.read() != chosen.read()), None):
        side.notes.append(choice_note(posixpath.basename(name), chosen.origin, other.origin))
