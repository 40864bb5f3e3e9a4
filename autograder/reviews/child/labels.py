"""Reading a label out of whatever a student's function gives back."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import Enum

LABEL_WORDS = {
    "g": r"(pos(itive)?|good)([ _]?(review|label))?",
    "b": r"(neg(ative)?|bad)([ _]?(review|label))?",
    "n": r"none|neutral|tie|unknown|neither",
}
MEANINGS = re.compile("|".join(f"(?P<{label}>{words})" for label, words in LABEL_WORDS.items()))


def parts(place: str, value: object) -> Iterator[tuple[str, object]]:
    """The value, and what is inside it if it is a small container."""
    yield place, value
    inner = value if isinstance(value, tuple | list | dict) else getattr(value, "__dict__", ())
    if len(inner) <= 6 and not isinstance(value, Enum):
        for key, part in inner.items() if isinstance(inner, dict) else enumerate(inner):
            yield f"{place}[{key}]", part


def meaning(value: object) -> str | None:
    """The letter for a label that is a word, such as g for "positive"."""
    word = value.name if isinstance(value, Enum) else value
    found = isinstance(word, str) and len(word) <= 20 and MEANINGS.fullmatch(word.strip().lower())
    return found.lastgroup if found else None


def label_of(value: object, codes: Sequence[object] | None) -> str:
    """`codes` are the values that mean good and bad, for labels such as 1 and 0."""
    if codes:
        return "g" if value == codes[0] else "b" if value == codes[1] else "n"
    return meaning(value) or "n"
