"""Whether one name is a slip for another."""

import re
from collections.abc import Iterable

MAX_NAME = 60


def words(name: str) -> list[str]:
    """The words of a name or a path, in lower case."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name)]


def _keystrokes(a: str, b: str) -> int:
    """How many letters must be added, dropped, changed or swapped to turn one into the other."""
    rows = [list(range(len(b) + 1))]
    for i, x in enumerate(a, 1):
        row = [i]
        for j, y in enumerate(b, 1):
            cost = min(rows[-1][j] + 1, row[-1] + 1, rows[-1][j - 1] + (x != y))
            if i > 1 and j > 1 and x == b[j - 2] and y == a[i - 2]:
                cost = min(cost, rows[-2][j - 2] + 1)
            row.append(cost)
        rows.append(row)
    return rows[-1][-1]


def same_stem(a: str, b: str) -> bool:
    """Whether two words start alike, as "doc" and "documents" do."""
    shared = max(n for n in range(min(len(a), len(b)) + 1) if a[:n] == b[:n])
    return a == b or shared >= 5 or shared == min(len(a), len(b)) >= 3


def distance(typed: str, known: str) -> int | None:
    """How unlike two names are, or None if they are different names, as `fp` and `tp` are.

    0 is for another letter case, 1 or 2 for a typo, 3 for other wording, and 4 for a word more or
    less.
    """
    if typed == known or max(len(typed), len(known)) > MAX_NAME:
        return None
    typed_words, known_words = words(typed), words(known)
    a, b = "".join(typed_words), "".join(known_words)
    if not a or not b:
        return None
    if a == b:
        return 0
    if typed.isupper() != known.isupper() and len(a) < 7:
        return None
    if len(typed_words) == len(known_words):
        differing = [(x, y) for x, y in zip(typed_words, known_words, strict=True) if x != y]
        told_apart = any(
            (len(x) == len(y) <= 2 and x != y[::-1]) or (x.isdigit() and y.isdigit())
            for x, y in differing
        )
        if told_apart and sorted(typed_words) != sorted(known_words):
            return None
    longest = max(len(a), len(b))
    if abs(len(a) - len(b)) <= 2 and (typos := _keystrokes(a, b)) <= (1 if longest < 7 else 2):
        return typos
    fewer, more = sorted((typed_words, known_words), key=len)
    if all(any(same_stem(x, y) for y in more) for x in fewer):
        if len(fewer) == len(more) and all(any(same_stem(x, y) for x in fewer) for y in more):
            return 3
        if len(more) == len(fewer) + 1 and len("".join(fewer)) >= 3:
            return 4
    return None


def near(typed: str, known: Iterable[str], within: int = 4) -> list[tuple[int, str]]:
    """The known names that `typed` may be a slip for, with their distances, the nearest first."""
    found = ((distance(typed, name), name) for name in set(known))
    return sorted((far, name) for far, name in found if far is not None and far <= within)[:6]
