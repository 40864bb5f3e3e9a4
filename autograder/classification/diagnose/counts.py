"""Weighs how well a known classifier accounts for the counts and fractions that a program held."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose.places import Values
from autograder.classification.key import Outcome
from autograder.classification.mixes import REFERENCE
from autograder.classification.numbers import TRIVIAL
from autograder.classification.task import AVERAGES

# Evidence is weighed set by set: 1 for each count that agrees, and 2 for each fraction. So many
# mixes are tried that some would fit by luck, so each mistake of a mix must bring this much more.
FRACTION_WEIGHT, MISTAKE_WEIGHT, LEAST_WEIGHT = 2, 3, 2
# A smaller count may be of the words in one example.
LEAST_COUNT = 5


class Count(NamedTuple):
    """A count that a program may keep: a sum of some cells of a confusion matrix."""

    split: int
    # Each as a row and a column. The last column is for no label.
    cells: frozenset[tuple[int, int]]
    # The labels that it tells something of: it changes when an example gains or loses one.
    labels: frozenset[int]

    def in_(self, outcome: Outcome) -> int:
        """What it comes to for a classifier with these matrices."""
        return sum(outcome[self.split][row][column] for row, column in self.cells)


@cache
def usual_counts(classes: int, splits: int, can_abstain: bool) -> list[Count]:
    """Each cell; the right, wrong and unlabelled examples; and each class's four kinds."""
    rows, none = range(classes), classes
    columns = range(classes + can_abstain)
    every = set(product(rows, columns))
    right = {(row, row) for row in rows}
    unlabelled = {cell for cell in every if cell[1] == none}
    sums = [{cell} for cell in sorted(every)]
    sums += [right, every - right, every - right - unlabelled, unlabelled, every - unlabelled]
    for label in rows:
        real = {cell for cell in every if cell[0] == label}
        said = {cell for cell in every if cell[1] == label}
        sums += [said, said - real, real - said, every - real - said, real - unlabelled]

    def told_of(cells: set[tuple[int, int]]) -> frozenset[int]:
        def changes(row: int, label: int) -> bool:
            others = [none] if can_abstain else columns
            return any(((row, label) in cells) != ((row, other) in cells) for other in others)

        return frozenset(label for label in rows if any(changes(row, label) for row in rows))

    counts = [Count(split, frozenset(s), told_of(s)) for split in range(splits) for s in sums]
    return [count for count in dict.fromkeys(counts) if count.labels]


class Weigher:
    """Weighs how much of what a mix gives on the sets is among the values that a program held."""

    def __init__(self, sets: list[LabelledSet], held: set[Values]) -> None:
        self.sets, self.task = sets, sets[0].task
        sizes = _sizes_of(sets)
        self.counts = {
            values
            for values in held
            if max(values) >= LEAST_COUNT and not any(_follows(values, size) for size in sizes)
        }
        self.fractions = {
            _rounded(n / scale for n in values)
            for values in held
            for scale in (1, 100)
            if any(n % 1 for n in values) and not set(values) <= set(TRIVIAL)
        }
        self.usual = usual_counts(
            len(self.task.labels), len(self.task.splits), bool(self.task.abstain)
        )
        self.weighed: dict[tuple[int, ...], tuple[int, bool]] = {}
        self.sums: dict[tuple[str, int], list[int]] = {}

    def weigh(self, mix: str) -> tuple[int, bool]:
        """The weight, and whether the values tell something of every label."""
        outcomes = tuple(dataset.key.outcome_of[mix] for dataset in self.sets)
        if outcomes not in self.weighed:
            self.weighed[outcomes] = self._weigh(list(zip(self.sets, outcomes, strict=True)))
        return self.weighed[outcomes]

    def _weigh(self, outcomes: list[tuple[LabelledSet, int]]) -> tuple[int, bool]:
        names = [label.name for label in self.task.labels]
        counts, fractions, told = set(), set(), set[int]()
        by_count = zip(*(self._sums(*each) for each in outcomes), strict=True)
        for count, values in zip(self.usual, by_count, strict=True):
            if values in self.counts:
                counts.add(values)
                told |= count.labels
        numbers = [dataset.numbers_of_outcome(place, REFERENCE) for dataset, place in outcomes]
        for name, output in self.task.by_name.items() if self.fractions else ():
            if (rounded := _rounded(each[name] or 0 for each in numbers)) in self.fractions:
                fractions.add(rounded)
                told |= {
                    at for at, label in enumerate(names) if output.label in ("", label, *AVERAGES)
                }
        weight = len(self.sets) * (len(counts) + FRACTION_WEIGHT * len(fractions))
        return weight, len(told) == len(names)

    def _sums(self, dataset: LabelledSet, place: int) -> list[int]:
        if (dataset.id, place) not in self.sums:
            outcome = dataset.key.outcomes[place]
            self.sums[dataset.id, place] = [count.in_(outcome) for count in self.usual]
        return self.sums[dataset.id, place]


def _sizes_of(sets: list[LabelledSet]) -> set[Values]:
    """What a program can count with no classifier: a folder's files, or all of them."""

    def sizes(dataset: LabelledSet) -> list[int]:
        files = Counter(path.rpartition("/")[0] for path in dataset.paths)
        in_folders = [files[folder] for folder in dataset.folder_names]
        return [*dataset.sizes, *in_folders, len(dataset.examples), len(dataset.paths)]

    return set(zip(*map(sizes, sets), strict=True))


def _follows(values: Values, size: Values) -> bool:
    """Whether the values are this size, give or take the same number on every set."""
    differences = {value - each for value, each in zip(values, size, strict=True)}
    # On two sets, a true count could do that by chance.
    return differences == {0} or (len(differences) == 1 and len(values) > 2)


def _rounded(numbers: Iterable[float]) -> Values:
    return tuple(round(number, 4) for number in numbers)
