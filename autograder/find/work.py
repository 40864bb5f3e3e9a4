"""Picks this assignment's files out of whatever was handed in."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from autograder.assignment import Assignment
from autograder.errors import UnreadableSubmission
from autograder.find.entries import Entry
from autograder.find.names import OTHER_ASSIGNMENT, copy_number, original_name, pattern_rank
from autograder.find.submission import Upload
from autograder.text import decode

MAX_CODE_FILES = 2000
MAX_CODE_BYTES = 20_000_000
MAX_WRITE_UP_BYTES = 20_000_000
MAX_SIDE_FILES = 100
MAX_SIDE_FILE_BYTES = 200_000
MAX_CANDIDATES = 20
PLAIN_TEXT = (".txt", ".md")
DOCUMENTS = (".docx", ".doc", ".odt", ".pdf", ".rtf", ".pages")
SET_ASIDE = re.compile(r"(?<![a-z])(old|backup|bak|drafts?|archive|copy)(?![a-z])", re.IGNORECASE)
LAST_RANK = 99


@dataclass
class Work:
    # Every file that was handed in, by name.
    listing: list[str]
    # What the program's scratch copy holds.
    files: dict[str, bytes] = field(default_factory=dict)
    program: str = ""
    write_up: str = ""
    write_up_bytes: bytes = b""
    advice: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)


def pick_work(upload: Upload, assignment: Assignment) -> Work:
    work = Work(sorted(upload.files), flags=list(upload.flags))
    patterns = assignment.rubric.files
    code = {name: entry for name, entry in upload.files.items() if name.lower().endswith(".py")}
    if len(code) > MAX_CODE_FILES or sum(entry.size for entry in code.values()) > MAX_CODE_BYTES:
        raise UnreadableSubmission(f"It holds more than {MAX_CODE_FILES:,} Python files or 20 MB.")
    work.files = {name: entry.read() for name, entry in code.items()}

    programs = ranked(code, patterns.program) or {
        name: LAST_RANK for name, source in work.files.items() if reads_like_program(name, source)
    }
    work.program = choose(work, "program", programs, work.files.__getitem__, assignment)
    if programs.get(work.program):
        work.advice.append(misnamed(work.program, patterns.program[0]))
    if programs.get(work.program) == LAST_RANK:
        work.flags.append(f"No file has the program's name, so {work.program} was graded.")

    documents = {
        name: entry
        for name, entry in upload.files.items()
        if name.lower().endswith(PLAIN_TEXT + DOCUMENTS) and entry.size <= MAX_WRITE_UP_BYTES
    }
    write_ups = ranked(documents, patterns.write_up)
    work.write_up = choose(
        work, "error analysis", write_ups, lambda name: documents[name].read(), assignment
    )
    if work.write_up:
        work.write_up_bytes = documents[work.write_up].read()
        if write_ups[work.write_up]:
            work.advice.append(misnamed(work.write_up, patterns.write_up[0]))
    elif others := [name for name in upload.files if could_be_write_up(name, work.program)]:
        work.flags.append(f"No error analysis was found by name. It might be {others[0]}.")

    add_side_files(work, upload, set(write_ups))
    if upload.refused:
        refusal = f"Not read, since it leads outside the upload: {', '.join(upload.refused[:5])}."
        if not work.program:
            raise UnreadableSubmission(refusal)
        work.flags.append(refusal)
    return work


def ranked(entries: dict[str, Entry], patterns: list[str]) -> dict[str, int]:
    ranks = {name: pattern_rank(name, patterns) for name in entries}
    return {
        name: rank
        for name, rank in ranks.items()
        if rank == 0 or (rank is not None and not in_other_assignment(name))
    }


def in_other_assignment(name: str) -> bool:
    return bool(OTHER_ASSIGNMENT.match(posixpath.basename(posixpath.dirname(name))))


def reads_like_program(name: str, source: bytes) -> bool:
    return (
        not OTHER_ASSIGNMENT.search(name)
        and posixpath.basename(name) != "check.py"
        and bool(re.search(rb"argv|argparse", source))
        and bool(re.search(rb"good|precision", source, re.IGNORECASE))
    )


def could_be_write_up(name: str, program: str) -> bool:
    return (
        name.lower().endswith(PLAIN_TEXT + DOCUMENTS)
        and posixpath.dirname(name) == posixpath.dirname(program)
        and not re.search(r"readme|feedback|requirements|licen[cs]e", name, re.IGNORECASE)
        and not OTHER_ASSIGNMENT.search(name)
    )


def choose(
    work: Work,
    what: str,
    ranks: dict[str, int],
    read: Callable[[str], bytes],
    assignment: Assignment,
) -> str:
    def preference(name: str) -> tuple[object, ...]:
        return (
            not name.lower().endswith((".py", *PLAIN_TEXT)),
            bool(SET_ASIDE.search(name)) or in_other_assignment(name),
            ranks[name],
            posixpath.dirname(name) != posixpath.dirname(work.program),
            name.count("/"),
            -copy_number(name),
            name,
        )

    blank = {words(content) for content in (b"", *assignment.starter.values())}
    names = sorted(ranks, key=preference)[:MAX_CANDIDATES]
    versions: dict[int, str] = {}
    for name in names:
        if (content := words(read(name))) not in blank:
            versions.setdefault(content, name)
    chosen, *others = [*versions.values()] or names[:1] or [""]
    if others:
        note = f"More than one file could be the {what}. We chose {chosen}, not {others[0]}."
        work.advice.append(note)
        work.flags.append(note)
    return chosen


def words(content: bytes) -> int:
    """The same for two saves of one text."""
    text = decode(content[:MAX_SIDE_FILE_BYTES])
    return hash(content if text is None else tuple(text.rstrip().splitlines()))


def misnamed(name: str, pattern: str) -> str:
    wanted = pattern.replace(".*", ".txt").replace("*", "yourNetID")
    return f"We used {name}. The handout asks for a name like {wanted}."


def add_side_files(work: Work, upload: Upload, write_ups: set[str]) -> None:
    """Helpers get their names back, and small files beside the program come along."""
    for name in sorted(work.files, key=copy_number, reverse=True):
        work.files.setdefault(original_name(name), work.files[name])
    folder = posixpath.dirname(work.program)
    beside = [
        entry
        for name, entry in upload.files.items()
        if name.startswith(folder)
        and entry.size <= MAX_SIDE_FILE_BYTES
        and name not in work.files
        and name not in write_ups
        and entry.base != "feedback.html"
    ]
    for entry in sorted(beside, key=lambda entry: entry.name.count("/"))[:MAX_SIDE_FILES]:
        work.files[entry.name] = entry.read()
