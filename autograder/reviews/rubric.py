"""The keys that a rubric about reviews has, besides those of any classifier's."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from autograder.classification.rubric import ClassificationRubric, LabelledSpec
from autograder.reviews.details import ReviewDetails
from autograder.reviews.task import ReviewTask
from autograder.rubric.schema import FilePatterns
from autograder.rubric.values import NOT_EMPTY, between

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
class ReviewSpec(LabelledSpec):
    folders: Folders | None = None
    # True is the training split.
    corpus: Literal[False, True, "train", "test", "both"] = False
    # The seed for made-up reviews in two splits.
    made_up: int | None = None
    generate: Generated | None = None

    @property
    def unseen(self) -> bool:
        return self.hidden or self.generate is not None

    @property
    def has_splits(self) -> bool:
        """Whether it has a training and a test split, and so four folders."""
        return self.corpus == "both" or self.made_up is not None


# The extra set that shows mistakes which real reviews hardly ever do. No rubric can use its id.
RARE_SPEC = ReviewSpec(id="(rare)", title="reviews with unusual spelling")


@dataclass(frozen=True)
class ReviewFiles(FilePatterns):
    program_words: list[str] = field(default_factory=lambda: ["good", "precision"])


@dataclass(frozen=True, kw_only=True)
class ReviewRubric(ClassificationRubric):
    DETAILS: ClassVar[type[ReviewDetails]] = ReviewDetails

    files: ReviewFiles
    datasets: Annotated[Sequence[ReviewSpec], NOT_EMPTY]
    task: ReviewTask = field(default_factory=ReviewTask)
    starter: str = "student_template"
    reference: str = "fixtures/sample_class/reference"

    @property
    def has_splits(self) -> bool:
        """Whether its sets have a training and a test split."""
        return any(spec.has_splits for spec in self.datasets)

    @property
    def paths(self) -> list[str]:
        folders = [spec.folders for spec in self.datasets if spec.folders]
        return [*super().paths, *(name for each in folders for name in (each.good, each.bad))]
