"""The ways in which five numbers can be read from a program's output."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from autograder.reviews.metrics import Numbers
from autograder.text import printable

NUMBER = re.compile(
    r"(?<![\w.])(?:(\d{1,12}(?:\.\d{1,60})?|\.\d{1,60})(e[+-]?\d{1,2})?(?!\w)( ?%)?)"
)
UNDEFINED = {"nan", "none", "undefined"}
PLACES = 4


class Token(NamedTuple):
    text: str
    line: int
    percent_sign: bool = False
    alone: bool = True
    ends_line: bool = True

    @property
    def places(self) -> int:
        return max(0, -int(Decimal(self.text).normalize().as_tuple().exponent)) if self.text else 0


# Which numbers of a chatty output might be the five, and where among those to look.
FILTERS: list[Callable[[Token], bool]] = [
    lambda token: True,
    lambda token: token.alone,
    lambda token: token.ends_line,
    lambda token: "." in token.text,
]
WINDOWS = [slice(-5, None), slice(-6, -1), slice(-7, -2), slice(0, 5)]


@dataclass(frozen=True)
class Reading:
    """One guess at which numbers are meant and how they are written, the same on every set."""

    tokens: dict[str, list[Token]]
    percent: tuple[bool, ...]
    places: tuple[int, ...] = (PLACES,) * 5
    cut_off: bool = False

    def numbers(self, dataset: str) -> Numbers:
        return [
            float(token.text) / (100 if percent else 1) if token.text else None
            for token, percent in zip(self.tokens[dataset], self.percent, strict=True)
        ]

    def agrees(self, got: Numbers, wanted: Numbers) -> list[bool]:
        """Whether each wanted number would be printed as the one that we got."""
        return [
            true is None or (mine is not None and self.rounds_to(true, mine, places))
            for mine, true, places in zip(got, wanted, self.places, strict=True)
        ]

    def rounds_to(self, true: float, printed: float, places: int) -> bool:
        half = math.pow(10, -places) / 2
        return abs(printed + (half if self.cut_off else 0) - true) <= half + 1e-9


def lines_of(output: str) -> list[str]:
    return [line.strip() for line in printable(output).lstrip("\ufeff").split("\n")]


def tokenize(output: str) -> list[Token]:
    tokens = []
    for index, line in enumerate(lines_of(output)):
        if line.lower() in UNDEFINED:
            tokens.append(Token("", index))
        found = list(NUMBER.finditer(line))
        tokens += [
            Token(m[1] + (m[2] or ""), index, bool(m[3]), m[0] == line, m is found[-1])
            for m in found
        ]
    return tokens


def readings(outputs: dict[str, str]) -> Iterator[Reading]:
    """Plainest first. There are only a few, so printing many numbers gains nothing."""
    tokens = {dataset: tokenize(output) for dataset, output in outputs.items()}
    tried = []
    for keep in FILTERS:
        kept = {dataset: list(filter(keep, found)) for dataset, found in tokens.items()}
        for window in WINDOWS:
            fives = {d: found[window] for d, found in kept.items() if len(found[window]) == 5}
            if fives and fives not in tried:
                tried.append(fives)
                yield from ways_of_writing(fives)


def ways_of_writing(fives: dict[str, list[Token]]) -> Iterator[Reading]:
    columns = list(zip(*fives.values(), strict=True))
    signed = tuple(any(token.percent_sign for token in column) for column in columns)
    above_one = tuple(any(float(token.text or 0) > 1 for token in column) for column in columns)
    scales = [(True,) * 5] if all(above_one) else []
    for percent in dict.fromkeys([*scales, signed, above_one, (any(above_one),) * 5]):
        places = tuple(
            min(PLACES, max(token.places for token in column) + 2 * scaled)
            for column, scaled in zip(columns, percent, strict=True)
        )
        yield Reading(fives, percent)
        if min(places) < PLACES:
            yield Reading(fives, percent, places)
        if min(places) >= 2:
            yield Reading(fives, percent, places, cut_off=True)
