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
    belongs_to_another_assignment,
    copy_number,
    example_name,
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
    """A candidate for the write-up, with the advice for the student and the flags for staff."""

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
    """The write-up among these files. The program is in `folder`, and `code` is its text.

    If there is no write-up, the result has no entry and its state is "missing".
    """
    if not rules.write_up:
        return WriteUp()
    template = " ".join(
        text_of(name, data) or "" for name, data in starter.items() if name.endswith(PLAIN_TEXT)
    )
    ranks = {entry: rank for entry in files if (rank := _rank_of(entry, rules)) is not None}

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
        if _is_candidate(candidate := _read_candidate(entry, template), ranks[entry])
    ]
    written = [each for each in found if each.state not in ("empty", "template")]
    written.sort(key=lambda each: each.state == "unreadable")
    chosen = next(iter(written or found), WriteUp())
    chosen.candidates = [each.entry for each in found if each.entry]
    if not written:
        others = [entry for entry in files if entry not in ranks]
        chosen.flags += _flags_for_misnamed_write_up(others, folder, code, template, rules)
    _explain_choice(chosen, written, ranks, rules)
    return chosen


def _explain_choice(
    chosen: WriteUp, written: list[WriteUp], ranks: dict[Entry, int], rules: Files
) -> None:
    """Adds notes to `chosen` if another candidate differs, or if its name is not the handout's."""
    if not chosen.entry:
        return
    # Beside a readable write-up with the right name, a loosely named PDF is just the handout.
    if chosen.text and ranks[chosen.entry] == 0:
        written = [w for w in written if w.text or not (w.entry and ranks[w.entry])]
    other = next(
        (each for each in written if _comparable_content(each) != _comparable_content(chosen)), None
    )
    if other and other.entry:
        note = choice_note("the write-up", chosen.entry.origin, other.entry.origin)
        chosen.advice.append(note)
        chosen.flags.append(note)
    if ranks[chosen.entry]:
        wanted = example_name(rules.write_up[0])
        chosen.advice.append(
            f"We used {chosen.entry.origin}. The handout asks for a name like {wanted}."
        )


def _rank_of(entry: Entry, rules: Files) -> int | None:
    """The index of the write-up pattern that the file's name fits. None rules the file out."""
    name = entry.name.lower()
    if name.endswith(".ipynb"):  # a notebook counts only under the handout's own name
        return 0 if pattern_rank(name[:-6] + ".md", rules.write_up) == 0 else None
    if is_code(name) or CODE_IN_A_DOCUMENT.search(name):
        return None
    if "." not in entry.base:
        name += ".txt"
    rank = pattern_rank(name, rules.write_up)
    if rank and (
        belongs_to_another_assignment(name, rules.program) or is_ignored(name, rules.ignore)
    ):
        return None
    return rank if rank == 0 or name.endswith(PLAIN_TEXT + DOCUMENTS) else None


def _is_candidate(write_up: WriteUp, rank: int) -> bool:
    """Whether the content could be a write-up's, and is not a link note or a program's output.

    A loose pattern, whose rank is above 0, also fits the names of such files.
    """
    if not write_up.text or write_up.state == "empty":
        return True
    return not is_link_note(write_up.text) and (rank == 0 or _is_prose(write_up.text, 3))


def _read_candidate(entry: Entry, template: str) -> WriteUp:
    """Reads a file as a write-up, and sets its state. `template` is the starter's text."""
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
    _compare_with_template(write_up, name, text, template)
    return write_up


def _compare_with_template(write_up: WriteUp, name: str, text: str, template: str) -> None:
    """Sets the state to "empty" or "template" if the student wrote next to nothing."""
    given, own = _word_counts(template), _word_counts(text)
    if not own:
        write_up.state = "empty"
    elif own.keys() <= given.keys():
        write_up.state = "template"
    elif 2 * (own & given).total() >= given.total() > 0:  # half the template is still there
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


def _word_counts(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.lower()))


def _comparable_content(write_up: WriteUp) -> object:
    """The write-up's words, or its bytes if it has no text, for comparing two copies."""
    return write_up.content if write_up.text is None else write_up.text.split()


def _is_prose(text: str, least: int) -> bool:
    """Whether a line has `least` different words, and the text isn't mostly numbers or repeats."""
    lines = [re.findall(r"[^\W\d_]{2,}", line) for line in text[:20_000].splitlines()]
    found = [word for line in lines for word in line]
    numbers = re.findall(r"\d[\d._]*", text[:20_000])
    return (
        any(len(set(line)) >= least for line in lines)
        and len(found) > 2 * len(numbers)
        and len(set(found)) >= min(len(found) / 4, 30)
    )


def _flags_for_misnamed_write_up(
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
        if _reads_like_a_write_up(_read_candidate(entry, template), entry.base):
            return [f"No write-up was found by name. It might be {entry.origin}."]
    return []


def _reads_like_a_write_up(found: WriteUp, name: str) -> bool:
    """Whether a document with the wrong name may be the write-up. An unreadable document may be."""
    text = found.text
    if text is None:
        return True
    # Most READMEs are a line or two, or came with the kit.
    if "readme" in name.lower() and (len(text.split()) < 100 or "check.py" in text):
        return False
    return found.state != "template" and _is_prose(text, 5) and not is_link_note(text)
