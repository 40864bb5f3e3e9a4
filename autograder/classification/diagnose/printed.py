"""The ways in which a task's numbers can be read from what a program printed."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from autograder.classification.diagnose.tokens import PrintedNumber, lines_of, tokenize
from autograder.classification.numbers import Numbers, close
from autograder.classification.task import AVERAGES, Output, Task

# The number that stands for each output: by set, and then by the output's name.
Answers = dict[str, dict[str, PrintedNumber]]

# Which numbers of a chatty output might be the answers.
FILTERS: list[Callable[[PrintedNumber], bool]] = [
    lambda token: True,
    lambda token: token.alone,
    lambda token: token.last_on_line,
    lambda token: "." in token.text,
]


@dataclass(frozen=True)
class Reading:
    """One guess at which numbers are meant and how they are written, the same on every set."""

    # Only where each line has a label can a set lack some of the outputs.
    tokens: Answers
    # The outputs that are written as percentages, and the decimal places that each is good to.
    percent: frozenset[str]
    places: dict[str, int]
    # Whether the digits after those are dropped, and not rounded.
    cut_off: bool = False

    @property
    def fewest_places(self) -> int:
        """The places of the least precise number."""
        return min(self.places.values())

    @property
    def is_precise(self) -> bool:
        """Whether it has places enough to tell mistakes apart."""
        return self.fewest_places >= 2

    @property
    def varies(self) -> bool:
        """Whether the sets' numbers differ. If not, they show nothing of how they were made."""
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
        return {name for name in got if self._is_written(name, wanted[name], got[name])}

    def agree(self, got: Numbers, wanted: Numbers) -> bool:
        """Whether every wanted number would be printed as the one that we got."""
        return all(self._is_written(name, wanted[name], got[name]) for name in got)

    def _is_written(self, name: str, true: float | None, printed: float | None) -> bool:
        half = 10.0 ** -self.places[name] / 2
        if self.cut_off and printed is not None:
            printed += half
        return close(printed, true, half)


def count_among(output: str, numbers: Numbers, task: Task) -> int:
    """How many of these numbers are somewhere near the end of the output."""
    printed = [float(token.text) for token in tokenize(output[-1000:]) if token.text]
    wanted = [number for number in numbers.values() if number is not None]
    return sum(any(close(got, number, task.half_a_place) for got in printed) for number in wanted)


def readings(outputs: dict[str, str], task: Task) -> Iterator[Reading]:
    """The readings of these outputs, by set, plainest first.

    There are only a few, so a program gains nothing by printing many numbers.
    """
    tokens = {dataset: tokenize(output) for dataset, output in outputs.items()}
    choices = list(_by_position(tokens, task))
    labelled = {d: _by_label(lines_of(outputs[d]), tokens[d], task) for d in outputs}
    labelled = {dataset: row for dataset, row in labelled.items() if row}
    is_whole = all(len(row) == len(task.outputs) for row in labelled.values())
    if not task.line_labels and is_whole:
        choices.append(labelled)
    elif task.line_labels:
        # Where the labels name every number, they settle which is which.
        choices = [labelled] if labelled and is_whole else [*choices, labelled]
    for at, answers in enumerate(choices):
        if answers and answers not in choices[:at] and not _are_counts(answers):
            yield from _ways_of_writing(answers, task)


def _by_position(tokens: dict[str, list[PrintedNumber]], task: Task) -> Iterator[Answers]:
    """The answers may be the last numbers, those before one or two others, or the first."""
    size = len(task.outputs)
    windows = [slice(-size, None), slice(-size - 1, -1), slice(-size - 2, -2), slice(0, size)]
    for keep in FILTERS:
        kept = {dataset: list(filter(keep, found)) for dataset, found in tokens.items()}
        for window in windows:
            yield {
                dataset: dict(zip(task.by_name, found[window], strict=True))
                for dataset, found in kept.items()
                if len(found[window]) == size
            }


def _by_label(
    lines: list[str], tokens: list[PrintedNumber], task: Task
) -> dict[str, PrintedNumber]:
    """The numbers whose lines say which split, metric and class they are for."""
    on_line: dict[int, list[PrintedNumber]] = {}
    for token in tokens:
        on_line.setdefault(token.line, []).append(token)
    metric_names = re.compile("|".join({output.metric for output in task.outputs}))
    found, split = {}, ""
    for number, line in enumerate(map(str.lower, lines)):
        # A heading may give the split for the lines below it.
        split = next(iter(re.findall("|".join(task.splits), line)), split)
        classes = _classes_named(line, task)
        here = on_line.get(number, [])
        here = [token for token in here if "." in token.text] or here[-1:]
        for metric, token in zip(metric_names.findall(line), here, strict=False):
            label = classes[0] if len(classes) == 1 and metric != "accuracy" else ""
            found[Output(metric, label, split).name] = token
    return {name: found[name] for name in task.by_name if name in found}


def _classes_named(line: str, task: Task) -> list[str]:
    """The classes and the averages that a line names. "unfair" does not also name "fair"."""
    words = {word: label.name for label in task.labels for word in label.spellings}
    words |= {output.label: output.label for output in task.outputs if output.label in AVERAGES}
    found = [word for word in words if word in line]
    longest = [word for word in found if not any(word in o and word != o for o in found)]
    return list(dict.fromkeys(words[word] for word in longest))


def _are_counts(answers: Answers) -> bool:
    """Whether they are whole numbers that grow with the set. Not even a percentage passes 100."""
    tokens = [token for row in answers.values() for token in row.values()]
    are_whole = not any(token.places for token in tokens)
    return are_whole and any(float(token.text or 0) > 100 for token in tokens)


def _ways_of_writing(answers: Answers, task: Task) -> Iterator[Reading]:
    """These answers as fractions or percentages, and rounded in each way that could give them."""
    columns = {n: [row[n] for row in answers.values() if n in row] for n in task.by_name}
    columns = {name: column for name, column in columns.items() if column}
    every = frozenset(columns)
    signed = frozenset(n for n in every if any(token.percent_sign for token in columns[n]))
    above_one = frozenset(n for n in every if any(float(t.text or 0) > 1 for t in columns[n]))
    scales = [signed, above_one, every if above_one else frozenset()]
    for percent in dict.fromkeys([every, *scales] if above_one == every else scales):
        shown = {name: max(token.places for token in column) for name, column in columns.items()}
        # A number that is always 0 or 1 shows nothing of its rounding, so the others speak for it.
        shown = {name: count or max(shown.values()) for name, count in shown.items()}
        places = {n: min(task.places, shown[n] + (2 if n in percent else 0)) for n in columns}
        yield Reading(answers, percent, dict.fromkeys(columns, task.places))
        if min(places.values()) < task.places:
            yield Reading(answers, percent, places)
        if min(places.values()) >= 2:
            yield Reading(answers, percent, places, cut_off=True)
