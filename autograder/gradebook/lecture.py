"""Writes lecture.html: the class's commonest mistakes, with examples and nobody's name."""

import builtins
import keyword
import re
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from autograder.feedback.render import ALL_BUT_HIDDEN, Renderer
from autograder.feedback.result import Result
from autograder.rubric.schema import Rubric
from autograder.source import NOT_EVERYWHERE
from autograder.storage import write_atomically
from autograder.submissions.upload import Person

LECTURE_FILE = "lecture.html"
MOST_SHOWN = 10
GAP = "\u2026"
# A word, or a number that is long enough to be a student's.
WORD = re.compile(r"\b(?!\d+\b)\w+|(?<![\d.])\d{6,}")
PYTHONS_WORDS = {
    *(*keyword.kwlist, *dir(builtins), *sys.stdlib_module_names, *dir(""), *dir([]), *dir({})),
    *NOT_EVERYWHERE,
    *("py", "txt", "line", "argv", "expected", "invalid", "syntax", "no", "module", "named"),
    *("name", "defined", "such", "file", "directory", "errno", "division", "by", "zero"),
}


@dataclass(frozen=True)
class LectureMistake:
    """One student's finding, as the whole class may see it."""

    id: str
    title: str
    message: str
    example: str = ""
    quote: str = ""
    accepted: bool = False


def mistakes_of(result: Result, person: Person) -> list[LectureMistake]:
    """Returns a student's named mistakes, with nothing that tells who made them."""
    names = {result.student, person.name, person.email, PurePosixPath(result.program).name}
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    whole_name = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    parts_of_names = set(re.findall(r"[^\W_]+", " ".join(names).lower())) - {"py"}
    mistakes = []
    for finding in result.as_seen(ALL_BUT_HIDDEN).findings:
        if finding.id:
            texts = finding.title, finding.message, finding.example
            title, message, example = (whole_name.sub(GAP, text) for text in texts)
            quote = finding.quote
            if not finding.dataset:  # so it quotes the student's code or output, and not our data
                ours = [*PYTHONS_WORDS, title, message, *(item.title for item in result.items)]
                ours += [line.name for each in getattr(result, "sets", ()) for line in each.lines]
                quote = _hide_other_words(
                    quote, set(WORD.findall(" ".join(ours).lower())) - parts_of_names
                )
            mistakes.append(
                LectureMistake(finding.id, title, message, example, quote, bool(finding.accepted))
            )
    return mistakes


def _hide_other_words(text: str, allowed: set[str]) -> str:
    """Replaces each word that is not allowed with a gap.

    Any word of a student's own could be a name: in a path, a file's name or a greeting.
    """
    return WORD.sub(lambda word: word[0] if word[0].lower() in allowed else GAP, text)


def write_lecture(
    out: Path,
    renderer: Renderer,
    rubric: Rubric,
    students: Sequence[list[LectureMistake]],
    credit: str,
) -> None:
    """Writes the page. `students` has the mistakes of each student who was graded."""
    cases = defaultdict(list)
    for mistakes in students:
        for mistake in {mistake.id: mistake for mistake in mistakes}.values():
            cases[mistake.id].append((len(mistakes), mistake))
    counted = [(len(found), min(found, key=_clearest_first)[1]) for found in cases.values()]
    counted.sort(key=lambda pair: (-pair[0], not pair[1].example, pair[1].id))
    shown = counted[:MOST_SHOWN]
    page = renderer.render(
        LECTURE_FILE, title=rubric.title, mistakes=shown, students=len(students), credit=credit
    )
    write_atomically(out / LECTURE_FILE, page)


def _clearest_first(case: tuple[int, LectureMistake]) -> tuple[bool, int, int, int]:
    """Returns a sort key that puts first a short example from a student with few mistakes."""
    mistakes, mistake = case
    shown = mistake.example + mistake.quote
    return not shown, mistakes, shown.count(GAP), len(shown)
