"""Finds the write-up, and tells whether anything was written in it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from autograder.submissions.documents import DOCUMENTS, PLAIN_TEXT, missing_from_text, text_of
from autograder.submissions.entries import Entry
from autograder.submissions.link_text import is_link_note
from autograder.submissions.names import (
    Files,
    copy_number,
    example_name,
    fits_by_chance,
    in_another_assignment,
    is_code,
    is_ignored,
    is_set_aside,
    names_another_assignment,
    pattern_rank,
)
from autograder.submissions.programs import choice_note

MAX_BYTES = 20_000_000
MAX_CHARACTERS = 200_000
MAX_CANDIDATES = 20
NOT_A_WRITE_UP = re.compile(r"feedback|requirements|licen[cs]e", re.IGNORECASE)
CODE_IN_A_DOCUMENT = re.compile(r"\.py\.\w+$", re.IGNORECASE)
# The words around a name at the top of a page.
LABELS = {"name", "netid", "id", "by", "author", "student", "date", "email", "edu", "section"}
NOT_TEXT = "{} could not be read as text. Open it to see that it is a write-up."

State = Literal["missing", "empty", "template", "unreadable", "too-long", "fine"]


@dataclass
class WriteUp:
    """A candidate for the write-up, and what to tell of it."""

    entry: Entry | None = None
    state: State = "missing"
    content: bytes = b""
    text: str | None = ""
    advice: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    # All the files that were considered.
    candidates: list[Entry] = field(default_factory=list)


def find_write_up(
    files: list[Entry], folder: str, code: str, rules: Files, starter: dict[str, bytes]
) -> WriteUp:
    """The write-up among these files. The program is in `folder`, and `code` is its text."""
    if not rules.write_up:
        return WriteUp()
    template = " ".join(
        text_of(name, data) or "" for name, data in starter.items() if name.endswith(PLAIN_TEXT)
    )
    ranks = {entry: rank for entry in files if (rank := rank_of(entry, rules)) is not None}

    def preference(entry: Entry) -> tuple[object, ...]:
        return (
            is_set_aside(entry.name) or in_another_assignment(entry.name, rules.program),
            ranks[entry],
            not entry.name.lower().endswith(PLAIN_TEXT),
            -copy_number(entry.name),
            entry.folder != folder,
            -entry.upload_number,
            entry.name.count("/"),
            entry.name,
        )

    found = [
        candidate
        for entry in sorted(ranks, key=preference)[:MAX_CANDIDATES]
        if is_candidate(candidate := read(entry, template), ranks[entry])
    ]
    written = [each for each in found if each.state not in ("empty", "template")]
    written.sort(key=lambda each: each.state == "unreadable")
    chosen = next(iter(written or found), WriteUp())
    chosen.candidates = [each.entry for each in found if each.entry]
    if not written:
        others = [entry for entry in files if entry not in ranks]
        chosen.flags += suggestion(others, folder, code, template, rules)
    if not chosen.entry:
        return chosen
    if chosen.text and not ranks[chosen.entry]:  # then a loosely named PDF is the handout
        written = [w for w in written if w.text or not (w.entry and ranks[w.entry])]
    other = next((each for each in written if words(each) != words(chosen)), None)
    if other and other.entry:
        note = choice_note("the write-up", chosen.entry.origin, other.entry.origin)
        chosen.advice.append(note)
        chosen.flags.append(note)
    if ranks[chosen.entry]:
        wanted = example_name(rules.write_up[0])
        chosen.advice.append(
            f"We used {chosen.entry.origin}. The handout asks for a name like {wanted}."
        )
    return chosen


def rank_of(entry: Entry, rules: Files) -> int | None:
    name = entry.name.lower()
    if name.endswith(".ipynb"):  # only under the handout's very name
        return 0 if pattern_rank(name[:-6] + ".md", rules.write_up) == 0 else None
    if is_code(name) or CODE_IN_A_DOCUMENT.search(name):
        return None
    name += "" if "." in entry.base else ".txt"
    rank = pattern_rank(name, rules.write_up)
    if rank and (fits_by_chance(name, rules.program) or is_ignored(name, rules.ignore)):
        return None
    return rank if rank == 0 or name.endswith(PLAIN_TEXT + DOCUMENTS) else None


def is_candidate(write_up: WriteUp, rank: int) -> bool:
    """A loose pattern also fits a program's saved output, and a note that holds a link."""
    if not write_up.text or write_up.state == "empty":
        return True
    return not is_link_note(write_up.text) and (rank == 0 or is_prose(write_up.text, 3))


def read(entry: Entry, template: str) -> WriteUp:
    name = entry.origin
    if entry.size > MAX_BYTES:
        note = f"{name} is larger than 20 MB, so it was not read here. A person must open it."
        return WriteUp(entry, "too-long", b"", None, [note], [note])
    content = entry.read()
    text = text_of(entry.name, content)
    if text is None:
        return WriteUp(entry, "unreadable", content, None, flags=[NOT_TEXT.format(name)])
    if len(text) > MAX_CHARACTERS:
        note = f"{name} has more than {MAX_CHARACTERS:,} characters. Only those are shown."
        return WriteUp(entry, "too-long", content, text[:MAX_CHARACTERS], [note], [note])
    write_up = WriteUp(entry, "fine", content, text)
    if missing := " and ".join(missing_from_text(content)):
        write_up.flags.append(f"{name} has {missing}, which its text lacks. Open it to mark it.")
    given, own = word_counts(template), word_counts(text)
    if not own:
        write_up.state = "empty"
    elif own.keys() <= given.keys():
        write_up.state = "template"
    elif 2 * (own & given).total() >= given.total() > 0:
        extra = own - given
        # A name, an id and a date are capitals and digits. Sentences are not.
        as_typed = set(re.findall(r"\w+", text))
        plain = sum(
            n for w, n in extra.items() if w.isalpha() and w in as_typed and w not in LABELS
        )
        if plain <= 4 and sum(len(word) * n for word, n in extra.items()) <= 100:
            write_up.state = "template"
            if plain > 2:
                write_up.flags.append(f"{name} is the template with a few words added.")
    return write_up


def word_counts(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.lower()))


def words(write_up: WriteUp) -> object:
    """The same for two saves of one text."""
    return write_up.content if write_up.text is None else write_up.text.split()


def is_prose(text: str, least: int) -> bool:
    """Whether some line has this many words, and the whole is not mostly numbers or repeats."""
    lines = [re.findall(r"[^\W\d_]{2,}", line) for line in text[:20_000].splitlines()]
    found = [word for line in lines for word in line]
    numbers = re.findall(r"\d[\d._]*", text[:20_000])
    return (
        any(len(set(line)) >= least for line in lines)
        and len(found) > 2 * len(numbers)
        and len(set(found)) >= min(len(found) / 4, 30)
    )


def suggestion(
    entries: list[Entry], folder: str, code: str, template: str, rules: Files
) -> list[str]:
    """A flag for a document that has the wrong name, but reads like a write-up."""
    documents = [
        entry
        for entry in entries
        if entry.name.lower().endswith(PLAIN_TEXT + DOCUMENTS)
        and not (is_code(entry.name) or CODE_IN_A_DOCUMENT.search(entry.name))
        and not (NOT_A_WRITE_UP.search(entry.base) or entry.base in code)
        and not names_another_assignment(entry.base, rules.program)
        and not (entry.folder != folder and in_another_assignment(entry.name, rules.program))
        and not is_ignored(entry.name, rules.ignore)
    ]
    # Several texts in a folder of their own are data.
    in_folder = Counter(entry.folder for entry in documents)
    documents = [e for e in documents if e.folder in (folder, "") or in_folder[e.folder] < 3]
    documents.sort(key=lambda entry: (entry.folder != folder, -entry.size))
    for entry in documents[:MAX_CANDIDATES]:
        if reads_like_one(read(entry, template), entry.base):
            return [f"No write-up was found by name. It might be {entry.origin}."]
    return []


def reads_like_one(found: WriteUp, name: str) -> bool:
    text = found.text
    if text is None:
        return True
    # Most READMEs are a line or two, or came with the kit.
    if "readme" in name.lower() and (len(text.split()) < 100 or "check.py" in text):
        return False
    return found.state != "template" and is_prose(text, 5) and not is_link_note(text)
