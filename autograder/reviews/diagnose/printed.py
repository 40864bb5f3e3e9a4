"""The one parser of printed numbers, and the ways in which the answers can be read from them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from autograder.reviews.metrics import Numbers, close
from autograder.reviews.task import Task
from autograder.text import printable

NUMBER = re.compile(
    r"(?<![\w.])(?:(\d{1,12}(?:\.\d{1,60})?|\.\d{1,60})(e[+-]?\d{1,2})?(?!\w)( ?%)?)"
)
UNDEFINED = {"nan", "none", "undefined"}


class PrintedNumber(NamedTuple):
    # Empty for a word that says that the number is undefined.
    text: str
    line: int
    percent_sign: bool = False
    alone: bool = True
    ends_line: bool = True

    @property
    def places(self) -> int:
        return max(0, -int(Decimal(self.text).normalize().as_tuple().exponent)) if self.text else 0


# Which numbers of a chatty output might be the answers.
FILTERS: list[Callable[[PrintedNumber], bool]] = [
    lambda token: True,
    lambda token: token.alone,
    lambda token: token.ends_line,
    lambda token: "." in token.text,
]


@dataclass(frozen=True)
class Reading:
    """One guess at which numbers are meant and how they are written, the same on every set."""

    # By set, and then by the number's name.
    tokens: dict[str, dict[str, PrintedNumber]]
    percent: frozenset[str]
    places: dict[str, int]
    cut_off: bool = False

    @property
    def fewest_places(self) -> int:
        return min(self.places.values())

    @property
    def varies(self) -> bool:
        """Numbers that are the same on every set show nothing about how they were made."""
        rows = {tuple(self.numbers(dataset).values()) for dataset in self.tokens}
        return len(self.tokens) == 1 or len(rows) > 1

    def numbers(self, dataset: str) -> Numbers:
        """What was printed for this set, as fractions of 1."""
        return {
            name: float(token.text) / (100 if name in self.percent else 1) if token.text else None
            for name, token in self.tokens[dataset].items()
        }

    def agreeing(self, got: Numbers, wanted: Numbers) -> set[str]:
        """The names of the wanted numbers that would be printed as the ones that we got."""
        return {name for name in got if self.is_written(name, wanted[name], got[name])}

    def agree(self, got: Numbers, wanted: Numbers) -> bool:
        """Whether that holds for all of them."""
        return all(self.is_written(name, wanted[name], got[name]) for name in got)

    def is_written(self, name: str, true: float | None, printed: float | None) -> bool:
        half = 10.0 ** -self.places[name] / 2
        return close(None if printed is None else printed + half * self.cut_off, true, half)


def lines_of(output: str) -> list[str]:
    """The output's lines, without the white space around them."""
    return [line.strip() for line in printable(output).lstrip("\ufeff").split("\n")]


def tokenize(output: str) -> list[PrintedNumber]:
    """Every number in the output."""
    tokens = []
    for index, line in enumerate(lines_of(output)):
        if line.lower() in UNDEFINED:
            tokens.append(PrintedNumber("", index))
        found = list(NUMBER.finditer(line))
        tokens += [
            PrintedNumber(m[1] + (m[2] or ""), index, bool(m[3]), m[0] == line, m is found[-1])
            for m in found
        ]
    return tokens


def count_among(output: str, numbers: Numbers, task: Task) -> int:
    """How many of these numbers are somewhere near the end of the output."""
    printed = [float(token.text) for token in tokenize(output[-1000:]) if token.text]
    wanted = [number for number in numbers.values() if number is not None]
    return sum(any(close(got, number, task.half_a_place) for got in printed) for number in wanted)


def readings(outputs: dict[str, str], task: Task) -> Iterator[Reading]:
    """Plainest first. There are only a few, so printing many numbers gains nothing."""
    tokens = {dataset: tokenize(output) for dataset, output in outputs.items()}
    size, tried = len(task.outputs), []
    windows = [slice(-size, None), slice(-size - 1, -1), slice(-size - 2, -2), slice(0, size)]
    for keep in FILTERS:
        kept = {dataset: list(filter(keep, found)) for dataset, found in tokens.items()}
        for window in windows:
            answers = {
                dataset: dict(zip(task.outputs, found[window], strict=True))
                for dataset, found in kept.items()
                if len(found[window]) == size
            }
            if answers and answers not in tried and not has_counts(answers):
                tried.append(answers)
                yield from ways_of_writing(answers, task)


def has_counts(answers: dict[str, dict[str, PrintedNumber]]) -> bool:
    """Whole numbers that grow with the set are counts: not even a percentage passes 100."""
    tokens = [token for row in answers.values() for token in row.values()]
    return not any(token.places for token in tokens) and any(
        float(t.text or 0) > 100 for t in tokens
    )


def ways_of_writing(answers: dict[str, dict[str, PrintedNumber]], task: Task) -> Iterator[Reading]:
    columns = {name: [row[name] for row in answers.values()] for name in task.outputs}
    every, none = frozenset(columns), frozenset[str]()
    signed = frozenset(n for n in every if any(token.percent_sign for token in columns[n]))
    above_one = frozenset(n for n in every if any(float(t.text or 0) > 1 for t in columns[n]))
    scales = [every] * (above_one == every) + [signed, above_one, every if above_one else none]
    for percent in dict.fromkeys(scales):
        places = {
            name: min(task.places, max(token.places for token in column) + 2 * (name in percent))
            for name, column in columns.items()
        }
        yield Reading(answers, percent, dict.fromkeys(columns, task.places))
        if min(places.values()) < task.places:
            yield Reading(answers, percent, places)
        if min(places.values()) >= 2:
            yield Reading(answers, percent, places, cut_off=True)
