"""The one parser of printed numbers."""

import re
from decimal import Decimal
from typing import NamedTuple

from autograder.runner.records import Run
from autograder.text import printable

NUMBER = re.compile(
    r"(?<![\w.])((?:(?<!-)-)?(?:\d{1,12}(?:\.\d{1,60})?|\.\d{1,60}))(e[+-]?\d{1,2})?(?!\w)( ?%)?"
)
# What programs print for a number whose denominator is zero.
UNDEFINED = {"nan", "none", "undefined"}


class PrintedNumber(NamedTuple):
    # Empty for a word that says that the number is undefined.
    text: str
    # Its line's place in the output, from 0.
    line: int
    percent_sign: bool = False
    alone: bool = True
    last_on_line: bool = True
    # What stands between it and the number before it, or the start of the line.
    before: str = ""

    @property
    def places(self) -> int:
        """How many decimal places it has, without any zeros at the end."""
        return max(0, -int(Decimal(self.text).normalize().as_tuple().exponent)) if self.text else 0

    @property
    def is_count(self) -> bool:
        """Whether it is a whole number that no fraction could be."""
        return self.text.isdigit() and int(self.text) > 1 and not self.percent_sign


def lines_of(output: str) -> list[str]:
    """The output's lines, without the white space around them."""
    return [line.strip() for line in printable(output).lstrip("\ufeff").split("\n")]


def without_prompt(run: Run) -> str:
    """What a run printed, less its last prompt. Waiting for input is not also extra text."""
    return run.stdout.rpartition("\n")[0] if run.asked and run.crash else run.stdout


def tokenize(output: str) -> list[PrintedNumber]:
    """Every number in the output."""
    tokens = []
    for index, line in enumerate(lines_of(output)):
        if line.lower() in UNDEFINED:
            tokens.append(PrintedNumber("", index))
        found, start = list(NUMBER.finditer(line)), 0
        for match in found:
            text, before = match[1] + (match[2] or ""), line[start : match.start()]
            is_alone, is_last = match[0] == line, match is found[-1]
            tokens.append(PrintedNumber(text, index, bool(match[3]), is_alone, is_last, before))
            start = match.end()
    return tokens
