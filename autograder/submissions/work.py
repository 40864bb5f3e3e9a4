"""Picks this assignment's files out of whatever was handed in."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from autograder.errors import UnreadableSubmission
from autograder.rubric.schema import FilePatterns
from autograder.submissions.documents import PLAIN_TEXT, text_of
from autograder.submissions.entries import Entry
from autograder.submissions.names import (
    NUMBERED,
    copy_number,
    names_another_assignment,
    original_name,
    pattern_rank,
)
from autograder.submissions.upload import Unpacked
from autograder.text import decode

MAX_CODE_FILES = 2000
MAX_CODE_BYTES = 20_000_000
MAX_WRITE_UP_BYTES = 20_000_000
MAX_SIDE_FILES = 100
MAX_SIDE_FILE_BYTES = 200_000
MAX_CANDIDATES = 20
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
    # None if only a person can read it.
    write_up_text: str | None = ""
    advice: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)


def pick_work(unpacked: Unpacked, patterns: FilePatterns, starter: dict[str, bytes]) -> Work:
    work = Work(sorted(unpacked.files), flags=list(unpacked.flags))
    code = {name: entry for name, entry in unpacked.files.items() if name.lower().endswith(".py")}
    if len(code) > MAX_CODE_FILES or sum(entry.size for entry in code.values()) > MAX_CODE_BYTES:
        raise UnreadableSubmission(f"It holds more than {MAX_CODE_FILES:,} Python files or 20 MB.")
    work.files = {name: entry.read() for name, entry in code.items()}

    programs = ranked(code, patterns.program) or {
        name: LAST_RANK
        for name, source in work.files.items()
        if reads_like_program(name, source, patterns)
    }
    work.program = choose(work, "program", programs, work.files.__getitem__, patterns, starter)
    if programs.get(work.program):
        work.advice.append(misnamed(work.program, patterns.program[0]))
    if programs.get(work.program) == LAST_RANK:
        work.flags.append(f"No file has the program's name, so {work.program} was graded.")

    documents = {
        name: entry
        for name, entry in unpacked.files.items()
        if name.lower().endswith(PLAIN_TEXT + DOCUMENTS) and entry.size <= MAX_WRITE_UP_BYTES
    }
    write_ups = ranked(documents, patterns.write_up)
    work.write_up = choose(
        work, "error analysis", write_ups, lambda name: documents[name].read(), patterns, starter
    )
    if work.write_up:
        work.write_up_bytes = documents[work.write_up].read()
        work.write_up_text = text_of(work.write_up, work.write_up_bytes)
        if write_ups[work.write_up]:
            work.advice.append(misnamed(work.write_up, patterns.write_up[0]))
    elif others := [n for n in unpacked.files if could_be_write_up(n, work.program, patterns)]:
        work.flags.append(f"No error analysis was found by name. It might be {others[0]}.")

    add_side_files(work, unpacked, set(write_ups))
    if unpacked.refused:
        refusal = f"Not read, since it leads outside the upload: {', '.join(unpacked.refused[:5])}."
        if not work.program:
            raise UnreadableSubmission(refusal)
        work.flags.append(refusal)
    return work


def ranked(entries: dict[str, Entry], patterns: list[str]) -> dict[str, int]:
    ranks = {name: pattern_rank(name, patterns) for name in entries}
    return {
        name: rank
        for name, rank in ranks.items()
        if rank == 0 or (rank is not None and not in_other_assignment(name, patterns))
    }


def in_other_assignment(name: str, patterns: list[str]) -> bool:
    folder = NUMBERED.match(posixpath.basename(posixpath.dirname(name)))
    return folder is not None and names_another_assignment(folder[0], patterns)


def reads_like_program(name: str, source: bytes, patterns: FilePatterns) -> bool:
    return (
        not names_another_assignment(name, patterns.program)
        and posixpath.basename(name) != "check.py"
        and bool(re.search(rb"argv|argparse", source))
        and any(word.lower().encode() in source.lower() for word in patterns.program_words)
    )


def could_be_write_up(name: str, program: str, patterns: FilePatterns) -> bool:
    return (
        bool(patterns.write_up)
        and name.lower().endswith(PLAIN_TEXT + DOCUMENTS)
        and posixpath.dirname(name) == posixpath.dirname(program)
        and not re.search(r"readme|feedback|requirements|licen[cs]e", name, re.IGNORECASE)
        and not names_another_assignment(name, patterns.program)
    )


def choose(
    work: Work,
    what: str,
    ranks: dict[str, int],
    read: Callable[[str], bytes],
    patterns: FilePatterns,
    starter: dict[str, bytes],
) -> str:
    def preference(name: str) -> tuple[object, ...]:
        return (
            not name.lower().endswith((".py", *PLAIN_TEXT)),
            bool(SET_ASIDE.search(name)) or in_other_assignment(name, patterns.program),
            ranks[name],
            posixpath.dirname(name) != posixpath.dirname(work.program),
            name.count("/"),
            -copy_number(name),
            name,
        )

    blank = {words(content) for content in (b"", *starter.values())}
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


def add_side_files(work: Work, unpacked: Unpacked, write_ups: set[str]) -> None:
    """Helpers get their names back, and small files beside the program come along."""
    for name in sorted(work.files, key=copy_number, reverse=True):
        work.files.setdefault(original_name(name), work.files[name])
    folder = posixpath.dirname(work.program)
    beside = [
        entry
        for name, entry in unpacked.files.items()
        if name.startswith(folder)
        and entry.size <= MAX_SIDE_FILE_BYTES
        and name not in work.files
        and name not in write_ups
        and entry.base != "feedback.html"
    ]
    for entry in sorted(beside, key=lambda entry: entry.name.count("/"))[:MAX_SIDE_FILES]:
        work.files[entry.name] = entry.read()
