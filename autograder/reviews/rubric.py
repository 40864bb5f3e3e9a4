"""The keys that a rubric about reviews has, besides those of any rubric."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from autograder.reviews.details import ReviewDetails
from autograder.reviews.task import Task
from autograder.rubric.schema import DatasetSpec, FilePatterns, Item, Rubric
from autograder.rubric.values import NOT_EMPTY, Share, between

ClassSize = Annotated[int, between(10, 500)]


@dataclass(frozen=True)
class Folders:
    good: str
    bad: str


@dataclass(frozen=True)
class Generated:
    seed: int
    good: ClassSize
    bad: ClassSize
    stray_files: Annotated[int, between(0, 50)] = 0
    control: bool = False


@dataclass(frozen=True, kw_only=True)
class ReviewSpec(DatasetSpec):
    folders: Folders | None = None
    # True is the training split.
    corpus: Literal[False, True, "train", "test", "both"] = False
    # The seed for made-up reviews in two splits.
    made_up: int | None = None
    generate: Generated | None = None
    # In the order in which the numbers are printed.
    expected: list[Share] | None = None

    @property
    def unseen(self) -> bool:
        return self.hidden or self.generate is not None

    @property
    def has_splits(self) -> bool:
        """Whether it has a training and a test split, and so four folders."""
        return self.corpus == "both" or self.made_up is not None


# No rubric can give a set this id.
RARE_SPEC = ReviewSpec(id="(rare)", title="reviews with unusual spelling")


@dataclass(frozen=True, kw_only=True)
class ReviewItem(Item):
    metric: Literal["accuracy", "precision", "recall", "f1"] | None = None


@dataclass(frozen=True)
class ReviewFiles(FilePatterns):
    program_words: list[str] = field(default_factory=lambda: ["good", "precision"])


@dataclass(frozen=True, kw_only=True)
class ReviewRubric(Rubric):
    DETAILS: ClassVar[type[ReviewDetails]] = ReviewDetails

    files: ReviewFiles
    datasets: Annotated[Sequence[ReviewSpec], NOT_EMPTY]
    items: Sequence[ReviewItem]
    task: Task = field(default_factory=Task)
    starter: str = "student_template"
    reference: str = "fixtures/sample_class/reference"

    @property
    def paths(self) -> list[str]:
        folders = [spec.folders for spec in self.datasets if spec.folders]
        return [*super().paths, *(name for each in folders for name in (each.good, each.bad))]

    def items_of(self, *checks: str) -> list[str]:
        """The ids of the items that have one of these checks."""
        return [item.id for item in self.items if item.check in checks]
