"""Recognises the mistakes of format: the numbers are there, but not as the handout asks."""

import re
from typing import NamedTuple

from autograder.classification.diagnose.printed import Reading
from autograder.classification.diagnose.tokens import (
    NUMBER,
    UNDEFINED,
    PrintedNumber,
    lines_of,
    without_prompt,
)
from autograder.classification.task import Task
from autograder.classification.words import WORDS
from autograder.runner.records import Run


class Printout(NamedTuple):
    """What a mistake of format is recognised by."""

    reading: Reading
    # What was printed, by set.
    texts: dict[str, str]
    task: Task


def format_mistakes(reading: Reading, runs: dict[str, Run], task: Task) -> list[str]:
    """The ids of the mistakes of format that the output of these runs has."""
    printout = Printout(reading, {name: without_prompt(run) for name, run in runs.items()}, task)
    return [each.id for each in FORMAT_MISTAKES if each.fits and each.fits(printout)]


def _is_rounded_wrongly(printout: Printout) -> bool:
    reading, places = printout.reading, printout.task.places
    # A percentage has two places fewer than its fraction, so that mistake covers this one.
    return any(
        reading.cut_off or reading.places[name] < places or token.places > places
        for row in reading.tokens.values()
        for name, token in row.items()
        if name not in reading.percent
    )


def _shares_a_line(printout: Printout) -> bool:
    rows = printout.reading.tokens.values()
    return any(len({token.line for token in row.values()}) < len(row) for row in rows)


def _has_wrong_labels(printout: Printout) -> bool:
    def labels(row: dict[str, PrintedNumber]) -> list[str]:
        in_order = sorted(row.values(), key=lambda token: token.line)
        before_colons = [token.before.partition(":")[0] for token in in_order]
        return [" ".join(label.lower().strip(",; ").split()) for label in before_colons]

    wanted = [label.lower() for label in printout.task.line_labels]
    # Lines that are missing are unfinished work, and no mistake of format.
    rows = [row for row in printout.reading.tokens.values() if len(row) == len(wanted)]
    return any(labels(row) != wanted for row in rows)


def _has_extra_text(printout: Printout) -> bool:
    # Brackets and commas are part of putting several numbers on a line.
    harmless = r"[\s()\[\],;]" if _shares_a_line(printout) else r"\s"
    for dataset, row in printout.reading.tokens.items():
        lines = lines_of(printout.texts[dataset])
        # Whether a line has the right label is judged apart.
        for token in row.values() if printout.task.line_labels else ():
            if token.before and token.line < len(lines):
                lines[token.line] = lines[token.line].replace(token.before, " ", 1)
        text = " ".join("0" if line.lower() in UNDEFINED else line for line in lines)
        rest, numbers = NUMBER.subn("", text)
        if numbers > len(row) or re.sub(harmless, "", rest):
            return True
    return False


FORMAT_MISTAKES = [
    WORDS["percentages"].shown_by(lambda printout: printout.reading.percent),
    WORDS["wrong-rounding"].shown_by(_is_rounded_wrongly),
    WORDS["one-line"].shown_by(_shares_a_line),
    WORDS["wrong-labels"].shown_by(_has_wrong_labels),
    WORDS["extra-text"].shown_by(_has_extra_text),
]
