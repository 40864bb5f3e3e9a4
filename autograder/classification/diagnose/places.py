"""What each place in a program held on every set: in its record, or in its output.

A place counts only if all the sets have it, which is what keeps a value from being right by luck.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TypeVar

from autograder.classification.child.labels import LabelReader
from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose.tokens import lines_of, tokenize
from autograder.classification.record import Column, Record, record_of
from autograder.classification.spelling import label_patterns
from autograder.classification.task import NO_LABEL
from autograder.runner.records import Run

T = TypeVar("T")
# The number that one place held, set by set.
Values = tuple[float, ...]
# From each end of the output.
MOST_PRINTED_NUMBERS = 40
MOST_LINES, MOST_WORDS_ON_A_LINE = 5000, 40
MOST_COLUMNS_CROSSED = 24
PATH_OR_DIGITS = re.compile(r"\S*[/\\]\S*|\S+\.txt|\d+")


def on_every_set(by_set: list[Mapping[str, T]]) -> dict[str, tuple[T, ...]]:
    """For each place that every set has: its values, set by set."""
    shared = [place for place in by_set[0] if all(place in each for each in by_set)]
    return {place: tuple(each[place] for each in by_set) for place in shared}


def varies(values: Values) -> bool:
    """Whether a place's number depends on the set. If not, it was not worked out from any."""
    return len(set(values)) > 1 or len(values) == 1


class Places:
    """The places of one recorded run."""

    def __init__(self, dataset: LabelledSet, run: Run) -> None:
        self.dataset, self.task = dataset, dataset.task
        self.record: Record = record_of(run)
        self.reader = LabelReader(label_patterns(self.task))
        self.output = run.stdout
        self.lines = [
            re.findall(r"\w+", PATH_OR_DIGITS.sub(" ", line))[-MOST_WORDS_ON_A_LINE:]
            for line in lines_of(run.stdout)[:MOST_LINES]
        ]
        self.columns = self.record.columns_by_place | self._printed_columns()
        # The files in the order in which it went through them: each one's folder and name.
        self.order = dataset.order_read(self.record.opened)

    def numbers(self) -> dict[str, float]:
        """The numbers that it held or printed, and the counts that its columns and lines give."""
        printed = [float(token.text) for token in tokenize(self.output) if token.text]
        most = min(len(printed), MOST_PRINTED_NUMBERS)
        with_labels = [" ".join(words) for words in self.lines if self._labels_among(words)]
        return {
            **self.record.numbers,
            **{f"output {at}": printed[at] for at in (*range(most), *range(-most, 0))},
            **{f"lines {line}": count for line, count in Counter(with_labels).items()},
            **dict(self._counts_by_class()),
        }

    def labels_in(self, folder: int) -> dict[str, str]:
        """For each column that spells a label for every example of a folder: those letters."""
        own = [name for at, name in self.order if at == folder]
        prefix = f"{self.dataset.folder_names[folder]}/"
        wanted = [p.removeprefix(prefix) for p in self.dataset.examples if p.startswith(prefix)]
        found = {}
        for place, column in self.columns.items() if set(wanted) <= set(own) else ():
            letters = self._spelt(column)
            if len(letters) == len(self.order):
                rows = [(at, x) for (at, _), x in zip(self.order, letters, strict=True)]
                if len(set(rows)) == len(dict(rows)) and len(set(letters)) > 1:
                    continue  # one label for each folder: these are the true ones
                letters = "".join(letter for at, letter in rows if at == folder)
            elif len(set(letters)) == 1:  # likewise, for one folder
                continue
            if len(letters) == len(own):
                by_name = dict(zip(own, letters, strict=True))
                found[place] = "".join(by_name[name] for name in wanted)
        return found

    def _spelt(self, column: Column) -> str:
        """A column's letters. Empty unless all its values are labels, but for one that is none."""
        meanings = [self.reader.meaning(kind) for kind in column.kinds]
        if not any(meanings) or meanings.count(None) > 1:
            return ""
        letters = {str(at): meaning or NO_LABEL for at, meaning in enumerate(meanings)}
        return "".join(letters.get(digit, NO_LABEL) for digit in column.rows)

    def _labels_among(self, words: list[str]) -> list[str]:
        return [word for word in words if self.reader.meaning(word)]

    def _printed_columns(self) -> dict[str, Column]:
        """The labels on lines that are alike but for them, as when one is printed for each file."""
        by_wording: dict[str, list[str]] = {}
        for words in self.lines:
            labels = self._labels_among(words)
            wording = " ".join("_" if word in labels else word for word in words)
            for at, label in enumerate(labels[:3]):
                by_wording.setdefault(f"lines {wording} {at}", []).append(label.lower())
        columns = {}
        for place, labels in by_wording.items():
            kinds = list(dict.fromkeys(labels))
            if len(labels) > len(self.task.labels) and 1 < len(kinds) < 10:
                columns[place] = Column([*kinds], "".join(str(kinds.index(x)) for x in labels))
        return columns

    def _counts_by_class(self) -> Iterator[tuple[str, float]]:
        """How often each column has each value: in all, and for each true class.

        This needs no spelling, so labels may be 1 and 0. The true classes are the folders of the
        opened files, or another column that has as many of each value as the classes have.
        """
        distinct = {id(column): (place, column) for place, column in self.columns.items()}
        folders = Column([*range(len(self.dataset.sizes))], "".join(str(n) for n, _ in self.order))
        sizes = [sorted(self.dataset.sizes_in(split)) for split in self.task.splits]
        candidates = [("folders", folders), *list(distinct.values())[:MOST_COLUMNS_CROSSED]]
        truths = [
            (place, column)
            for place, column in candidates
            if column is folders or sorted(Counter(column.rows).values()) in sizes
        ]
        counted: dict[tuple[int, int], Counter[tuple[str, str]]] = {}
        for place, column in self.columns.items():
            for digit, kind in enumerate(column.kinds):
                yield f"count {place} {kind!r}", column.rows.count(str(digit))
            for name, truth in truths:
                if len(truth.rows) != len(column.rows):
                    continue
                if (pair := (id(truth), id(column))) not in counted:
                    counted[pair] = Counter(zip(truth.rows, column.rows, strict=True))
                for row, true in enumerate(truth.kinds):
                    for digit, kind in enumerate(column.kinds):
                        count = counted[pair][str(row), str(digit)]
                        yield f"count {place} {kind!r} by {name} {true!r}", count
