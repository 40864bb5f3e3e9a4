"""Reads a label out of whatever a student's function gives back."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import Enum

NO_LABEL = "n"
LONGEST_LABEL = 40
MOST_PARTS = 6


class LabelReader:
    def __init__(self, patterns: dict[str, str]) -> None:
        """`patterns` has, for each label's letter, a regular expression for its spellings."""
        self.patterns = {letter: re.compile(pattern) for letter, pattern in patterns.items()}
        self.letters = [letter for letter in patterns if letter != NO_LABEL]

    def meaning(self, value: object) -> str | None:
        """The letter of the label that this word spells, or None if it is no such word."""
        word = value.name if isinstance(value, Enum) else value
        word = str(word) if isinstance(word, int) else word  # a task's labels may be 0 and 1
        if not isinstance(word, str) or len(word) > LONGEST_LABEL:
            return None
        word = word.strip().lower()
        return next((letter for letter, p in self.patterns.items() if p.fullmatch(word)), None)

    def letter(self, value: object, codes: Sequence[object] | None) -> str:
        """The letter for any value. For labels such as 1 and 0, `codes` has each class's value."""
        if codes:
            pairs = zip(self.letters, codes, strict=True)
            return next((letter for letter, code in pairs if value == code), NO_LABEL)
        return self.meaning(value) or NO_LABEL


def parts(place: str, value: object) -> Iterator[tuple[str, object]]:
    """The value and, if it is a small container, what is inside it, each with its place."""
    yield place, value
    inner = value if isinstance(value, tuple | list | dict) else getattr(value, "__dict__", ())
    if len(inner) <= MOST_PARTS and not isinstance(value, Enum):
        for key, part in inner.items() if isinstance(inner, dict) else enumerate(inner):
            yield f"{place}[{key}]", part
