"""Slips of format: the five numbers are there, but not as the handout asks."""

import re
from collections.abc import Callable
from typing import NamedTuple

from autograder.diagnose.printed import NUMBER, PLACES, UNDEFINED, Reading, lines_of


class Slip(NamedTuple):
    title: str
    message: str
    shown_by: Callable[[Reading, dict[str, str]], bool]


def has_percentages(reading: Reading, outputs: dict[str, str]) -> bool:
    return any(reading.percent)


def is_rounded_wrongly(reading: Reading, outputs: dict[str, str]) -> bool:
    # Four places of a fraction are two of a percentage, so that slip covers this one.
    return any(
        reading.cut_off or reading.places[position] < PLACES or token.places > PLACES
        for tokens in reading.tokens.values()
        for position, token in enumerate(tokens)
        if not reading.percent[position]
    )


def shares_a_line(reading: Reading, outputs: dict[str, str]) -> bool:
    return any(len({token.line for token in tokens}) < 5 for tokens in reading.tokens.values())


def has_extra_text(reading: Reading, outputs: dict[str, str]) -> bool:
    # Brackets and commas are part of putting several numbers on a line.
    harmless = r"[\s()\[\],;]" if shares_a_line(reading, outputs) else r"\s"
    for dataset in reading.tokens:
        lines = lines_of(outputs[dataset])
        text = " ".join("0" if line.lower() in UNDEFINED else line for line in lines)
        rest, numbers = NUMBER.subn("", text)
        if numbers > 5 or re.sub(harmless, "", rest):
            return True
    return False


SLIPS = {
    "percentages": Slip(
        "You print percentages",
        "The handout asks for fractions between 0 and 1: 0.625, not 62.5%.",
        has_percentages,
    ),
    "wrong-rounding": Slip(
        "Your numbers are not rounded to four places",
        "Round each number to four decimal places, so that two thirds is 0.6667. Do it last, "
        "just before you print. Zeros at the end make no difference: 0.5 and 0.5000 are both fine.",
        is_rounded_wrongly,
    ),
    "one-line": Slip(
        "Some of your numbers share a line",
        "Each of the five numbers goes on a line of its own. If a function gives you two at once, "
        "take them apart before you print.",
        shares_a_line,
    ),
    "extra-text": Slip(
        "You print more than the five numbers",
        "The handout asks for the numbers and nothing else, so that another program can read "
        "them. Take out any labels, and anything that you printed to check your work.",
        has_extra_text,
    ),
}
