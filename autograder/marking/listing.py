"""Lays out a student's files as highlighted lines, with findings and mends beside them."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from textwrap import dedent

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String

from autograder.feedback.result import Finding, Result, Slip
from autograder.mends.edits import read
from autograder.source import MAX_BYTES
from autograder.submissions.work import Work
from autograder.text import printable, shorten

MAX_FILES, MAX_LINES, MAX_WIDTH = 20, 3000, 1000
# The stylesheet's class for each kind of token.
STYLES = {
    Comment: "remark",
    String: "string",
    Number: "constant",
    Keyword: "keyword",
    Operator.Word: "keyword",
    Name.Function: "defined",
    Name.Class: "defined",
    Name.Builtin: "constant",
}
Pieces = list[tuple[str, str]]


@dataclass
class CodeLine:
    """One line of code, with the findings and slips that belong beside it."""

    # Each piece's style and text.
    pieces: Pieces
    findings: list[Finding] = field(default_factory=list)
    slips: list[Slip] = field(default_factory=list)


@dataclass
class Listing:
    """One file as the page shows it. `is_cut` says that its end is left out."""

    name: str
    handed_in_as: str
    lines: list[CodeLine]
    is_cut: bool


def code_of(work: Work) -> dict[str, str]:
    """Returns the text of a student's Python files, with the programs first."""
    programs = [work.program, *work.programs.values()]
    names = dict.fromkeys([*programs, *(n for n in work.files if n.lower().endswith(".py"))])
    shown = [name for name in names if name in work.files][:MAX_FILES]
    return {name: read(work.files[name][: 5 * MAX_BYTES])[0] for name in shown}


def plain_listings(work: Work) -> list[Listing]:
    """Returns a student's Python files, with no findings beside their lines."""
    found = []
    for name, text in code_of(work).items():
        lines = text[:MAX_BYTES].removesuffix("\n").split("\n")
        # Long runs of blank space would take the highlighter quadratic time.
        shown = "\n".join(shorten(printable(x).rstrip(), MAX_WIDTH) for x in lines[:MAX_LINES])
        is_cut = len(text) > MAX_BYTES or len(lines) > MAX_LINES
        numbered = [CodeLine(pieces) for pieces in highlighted(shown)]
        found.append(Listing(name, work.origins.get(name, name), numbered, is_cut))
    return found


def listings(work: Work, result: Result) -> tuple[list[Listing], list[Finding]]:
    """Returns a student's files with findings beside their lines, and the findings with no line."""
    found = plain_listings(work)

    def line_at(file: str, number: int) -> CodeLine | None:
        lines = next((each.lines for each in found if each.handed_in_as == file), [])
        # A mend may add a line after the last.
        is_there = lines and 0 < number <= len(lines) + 1
        return lines[min(number, len(lines)) - 1] if is_there else None

    elsewhere: list[Finding] = []
    for finding in result.findings:
        place = finding.location
        line = line_at(place.file, place.line) if place else None
        if line:
            line.findings.append(finding)
        else:
            elsewhere.append(finding)
    for slip in result.slips:
        for each in (slip, *slip.also):
            if line := line_at(each.file, each.line):
                line.slips.append(each)
    return found, [finding for finding in elsewhere if not finding.slips]


@lru_cache(maxsize=32)
def highlighted(text: str) -> list[Pieces]:
    """Returns the styled pieces of each line. The code need not be valid Python."""
    lines: list[Pieces] = [[]]
    for _, kind, piece in PythonLexer().get_tokens_unprocessed(text + "\n"):
        style = next((name for of, name in STYLES.items() if kind[: len(of)] == of), "")
        first, *rest = piece.split("\n")
        lines[-1].append((style, first))
        lines += [[(style, part)] for part in rest]
    return lines[:-1]


def difference(before: Mapping[str, str], after: Mapping[str, str]) -> list[str]:
    """Returns the lines of a unified diff, with one heading for each file."""
    lines = []
    for name, text in after.items():
        old, new = (each.split("\n")[:MAX_LINES] for each in (before.get(name, ""), text))
        if changed := list(difflib.unified_diff(old, new, n=1, lineterm=""))[2:]:
            lines += [f"@{name}", *("@..." if c[0] == "@" else c for c in _outdented(changed[1:]))]
    return lines


def difference_of(slip: Slip) -> list[str]:
    """Returns the lines of a diff that shows how one slip was mended."""
    sides = ("-", slip.before), ("+", slip.after)
    return _outdented([sign + line for sign, text in sides if text for line in text.split("\n")])


def _outdented(lines: list[str]) -> list[str]:
    """Returns a diff's lines without the indent that they share, to fit a narrow column."""
    code = dedent("\n".join("" if line[0] == "@" else line[1:] for line in lines))
    return [line[0] + rest for line, rest in zip(lines, code.split("\n"), strict=True)]
