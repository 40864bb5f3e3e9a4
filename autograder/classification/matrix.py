"""The confusion matrix, for any labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class ClassCounts(NamedTuple):
    """A matrix as one class sees it. Every formula is worked out from these."""

    # The examples of the class that got its label, another class's label, and no label.
    right: int
    opposite: int
    none: int
    # The examples of the other classes that got this label, their own, and none.
    false_alarms: int
    others_right: int
    others_none: int
    # All the examples.
    total: int

    @property
    def size(self) -> int:
        """How many examples really are of this class."""
        return self.right + self.opposite + self.none


@dataclass(frozen=True)
class Matrix:
    """Iterating over a matrix gives each class's counts, and so does indexing it by a label."""

    labels: tuple[str, ...]
    # A row for each true class. It has a column for each label, and a last one for no label.
    rows: tuple[tuple[int, ...], ...]

    def __getitem__(self, label: str) -> ClassCounts:
        at = {name: at for at, name in enumerate(self.labels)}[label]
        own = self.rows[at]
        others = [(index, row) for index, row in enumerate(self.rows) if index != at]
        return ClassCounts(
            right=own[at],
            opposite=sum(own[:-1]) - own[at],
            none=own[-1],
            false_alarms=sum(row[at] for _, row in others),
            others_right=sum(row[index] for index, row in others),
            others_none=sum(row[-1] for _, row in others),
            total=sum(map(sum, self.rows)),
        )

    def __iter__(self) -> Iterator[ClassCounts]:
        return map(self.__getitem__, self.labels)


# A set's matrices, by split. A set that has no splits has one, under "".
Matrices = dict[str, Matrix]


def count_rows(said_by_class: Sequence[str], letters: str) -> tuple[tuple[int, ...], ...]:
    """A matrix's rows, from what each class's examples were called, and each label's letter."""
    rows = [[said.count(letter) for letter in letters] for said in said_by_class]
    return tuple(
        (*row, len(said) - sum(row)) for row, said in zip(rows, said_by_class, strict=True)
    )
