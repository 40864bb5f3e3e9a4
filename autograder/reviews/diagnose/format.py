"""Mistakes of format: the numbers are there, but not as the handout asks."""

import re
from collections.abc import Callable
from typing import NamedTuple

from autograder.reviews.diagnose.printed import NUMBER, UNDEFINED, Reading, lines_of
from autograder.reviews.task import Task
from autograder.runner.records import Run


class Output(NamedTuple):
    reading: Reading
    # By set.
    texts: dict[str, str]
    task: Task


class FormatMistake(NamedTuple):
    title: str
    message: str
    shown_by: Callable[[Output], bool]


def format_mistakes(reading: Reading, runs: dict[str, Run], task: Task) -> list[str]:
    """The ids of those that the output has."""
    output = Output(reading, {name: without_prompt(run) for name, run in runs.items()}, task)
    return [name for name, mistake in FORMAT_MISTAKES.items() if mistake.shown_by(output)]


def without_prompt(run: Run) -> str:
    """Waiting for input is charged as that, and not again as extra text."""
    return run.stdout.rpartition("\n")[0] if run.asked and run.crash else run.stdout


def is_rounded_wrongly(output: Output) -> bool:
    reading, places = output.reading, output.task.places
    # A percentage has two places fewer than its fraction, so that mistake covers this one.
    return any(
        reading.cut_off or reading.places[name] < places or token.places > places
        for row in reading.tokens.values()
        for name, token in row.items()
        if name not in reading.percent
    )


def shares_a_line(output: Output) -> bool:
    rows = output.reading.tokens.values()
    return any(len({token.line for token in row.values()}) < len(row) for row in rows)


def has_extra_text(output: Output) -> bool:
    # Brackets and commas are part of putting several numbers on a line.
    harmless = r"[\s()\[\],;]" if shares_a_line(output) else r"\s"
    for dataset, row in output.reading.tokens.items():
        lines = lines_of(output.texts[dataset])
        text = " ".join("0" if line.lower() in UNDEFINED else line for line in lines)
        rest, numbers = NUMBER.subn("", text)
        if numbers > len(row) or re.sub(harmless, "", rest):
            return True
    return False


FORMAT_MISTAKES = {
    "percentages": FormatMistake(
        "You print percentages",
        "The handout asks for fractions between 0 and 1: 0.625, not 62.5%.",
        lambda output: bool(output.reading.percent),
    ),
    "wrong-rounding": FormatMistake(
        "Your numbers are not rounded to four places",
        "Round each number to four decimal places, so that two thirds is 0.6667. Do it last, "
        "just before you print. Zeros at the end make no difference: 0.5 and 0.5000 are both fine.",
        is_rounded_wrongly,
    ),
    "one-line": FormatMistake(
        "Some of your numbers share a line",
        "Each of the five numbers goes on a line of its own. If a function gives you two at once, "
        "take them apart before you print.",
        shares_a_line,
    ),
    "extra-text": FormatMistake(
        "You print more than the five numbers",
        "The handout asks for the numbers and nothing else, so that another program can read "
        "them. Take out any labels, and anything that you printed to check your work.",
        has_extra_text,
    ),
}
