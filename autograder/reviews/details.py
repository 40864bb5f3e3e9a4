"""What a result holds about reviews. Templates read these as `result.sets` and so on."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from autograder.feedback.result import Details
from autograder.reviews.metrics import Matrix


@dataclass(frozen=True)
class NumberLine:
    name: str
    theirs: str
    expected: str
    right: bool
    working: str


@dataclass(frozen=True)
class SetReport:
    dataset: str
    title: str
    printed: bool
    lines: list[NumberLine]
    matrix: Matrix | None
    expected_matrix: Matrix

    @property
    def right(self) -> bool:
        return all(line.right for line in self.lines)

    @property
    def matrix_differs(self) -> bool:
        return self.matrix != self.expected_matrix

    @property
    def matrix_rows(self) -> list[tuple[str, str, str]]:
        """As in the lecture: what was said down the side, the true class across the top."""
        if self.matrix is None:
            return []

        def cell(true_class: str, said: str) -> str:
            theirs, expected = (
                getattr(getattr(matrix, true_class), said)
                for matrix in (self.matrix, self.expected_matrix)
            )
            return f"{theirs} ({expected})" if self.matrix_differs else str(theirs)

        return [
            ("good", cell("good", "right"), cell("bad", "opposite")),
            ("bad", cell("good", "opposite"), cell("bad", "right")),
            ("NONE", cell("good", "none"), cell("bad", "none")),
        ]


@dataclass(frozen=True)
class Review:
    name: str
    # Words for the reader, such as: a good review that your program called NONE.
    verdict: str
    text: str = ""
    misclassified: bool = False


@dataclass(frozen=True)
class ReviewDetails(Details):
    sets: list[SetReport] = field(default_factory=list)
    # Reviews that the classifier got wrong, and those that the error analysis names.
    missed: list[Review] = field(default_factory=list)
    cited: list[Review] = field(default_factory=list)
    # The words that count.
    words: list[str] = field(default_factory=lambda: ["good", "bad"])

    def without(self, datasets: Collection[str]) -> "ReviewDetails":
        return replace(self, sets=[each for each in self.sets if each.dataset not in datasets])
