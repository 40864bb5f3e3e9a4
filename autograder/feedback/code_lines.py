"""Lays a student's code out for a narrow screen, and says how a mend changed its indentation."""

import re

from markupsafe import Markup

from autograder.feedback.result import Slip
from autograder.text import counted, printable

# A longer run without a space may not fit on a phone.
LONG_RUN = re.compile(r"\S{24,}")
BETWEEN_WORDS = re.compile(r"(?<=[(\[,/])(?=[^)\]])|(?<=[\w)\]])(?=\.[^\W\d]\w*\()")


def breakable(code: str) -> Markup:
    """HTML in which a long run of code may be wrapped between its words, as after a bracket."""
    text = printable(code)
    cuts = [
        cut.start()
        for run in LONG_RUN.finditer(text)
        for cut in BETWEEN_WORDS.finditer(text, run.start(), run.end())
    ]
    pieces = zip([0, *cuts], [*cuts, len(text)], strict=True)
    return Markup("<wbr>").join(text[start:end] for start, end in pieces)


def indented_lines(code: str) -> list[tuple[str, str]]:
    """Each line's indentation, and the rest of that line."""
    lines = [(line, line.lstrip(" \t")) for line in code.split("\n")]
    return [(line.removesuffix(rest), rest) for line, rest in lines]


def changed_indentation(slip: Slip) -> tuple[str, str] | None:
    """In words, the indentation before and after a mend, of the first line that it only moved."""
    pairs = zip(indented_lines(slip.before), indented_lines(slip.after), strict=False)
    for (before, code), (after, mended) in pairs:
        if code and code == mended and before != after:
            return _in_words(before), _in_words(after)
    return None


def _in_words(indentation: str) -> str:
    counts = {"tab": indentation.count("\t"), "space": indentation.count(" ")}
    return " and ".join(counted(n, name) for name, n in counts.items() if n) or "no spaces"
