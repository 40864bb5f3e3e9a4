"""The keys that a rubric for a classifier has, besides those of any rubric."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from autograder.classification.details import ClassificationDetails
from autograder.rubric.schema import DatasetSpec, Item, Rubric
from autograder.rubric.values import NOT_EMPTY, Share


@dataclass(frozen=True, kw_only=True)
class LabelledSpec(DatasetSpec):
    # The published numbers, in the order in which they are printed.
    expected: list[Share] | None = None

    @property
    def is_sample(self) -> bool:
        """Whether the grader drew it from another of the rubric's sets."""
        return False


@dataclass(frozen=True, kw_only=True)
class ClassificationItem(Item):
    metric: Literal["accuracy", "precision", "recall", "f1"] | None = None


@dataclass(frozen=True, kw_only=True)
class ClassificationRubric(Rubric):
    DETAILS: ClassVar[type[ClassificationDetails]] = ClassificationDetails

    datasets: Annotated[Sequence[LabelledSpec], NOT_EMPTY]
    items: Sequence[ClassificationItem]

    def items_of(self, *checks: str) -> list[str]:
        """The ids of the items that have one of these checks."""
        return [item.id for item in self.items if item.check in checks]
