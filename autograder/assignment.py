"""Everything that is the same for all students."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from autograder.reviews.dataset import Dataset
from autograder.reviews.key import Key
from autograder.reviews.metrics import Numbers, values
from autograder.rubric.schema import Rubric


@dataclass(frozen=True)
class Assignment:
    rubric: Rubric
    datasets: dict[str, Dataset]
    key: Key
    # The starter files, by name, to recognise ones that were handed in untouched.
    starter: dict[str, bytes]
    templates: Path | None = None

    @property
    def public_sets(self) -> list[Dataset]:
        """Smallest first."""
        public = [dataset for dataset in self.datasets.values() if not dataset.spec.unseen]
        return sorted(public, key=lambda dataset: len(dataset.reviews))

    @cached_property
    def row_numbers(self) -> dict[tuple[str, ...], int]:
        return {row.variants: index for index, row in enumerate(self.key.rows)}

    def numbers(self, dataset: str, row: int = 0) -> Numbers:
        return values(self.key.sets[dataset].fractions(row))

    def expected(self, dataset: str) -> Numbers:
        return self.datasets[dataset].spec.expected or self.numbers(dataset)
