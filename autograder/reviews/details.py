"""What a result holds about reviews. Templates read these as `result.sets` and so on."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from autograder.feedback.result import Details
from autograder.reviews.metrics import Matrix

# Whose counting the marks in a review show. Empty if there are none.
MarkedBy = Literal["program", "handout", ""]


@dataclass(frozen=True)
class NumberLine:
    name: str
    theirs: str
    expected: str
    right: bool
    working: str
    # Each is some mistakes that are all that is wrong with this number.
    right_but_for: list[list[str]] = field(default_factory=list)
    # It differs from the expected number, at no cost.
    allowed: bool = False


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
    def allowed(self) -> bool:
        return any(line.allowed for line in self.lines)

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

    def allowing(self, mistakes: Collection[str], is_settled: bool) -> "SetReport":
        def judged(line: NumberLine) -> NumberLine:
            is_accepted = any(set(ids) <= set(mistakes) for ids in line.right_but_for)
            if line.right or not (is_settled or is_accepted):
                return line
            return replace(line, right=True, allowed=True, working="")

        return replace(self, lines=[judged(line) for line in self.lines])


@dataclass(frozen=True)
class Review:
    name: str
    # Words for the reader, such as: a good review that the program called NONE.
    verdict: str
    text: str = ""
    misclassified: bool = False
    # The program's label is not known, so the verdict is by the handout's classifier.
    by_handout: bool = False
    # Where each counted word starts and ends in the text, in turn.
    marks: list[int] = field(default_factory=list)

    @property
    def pieces(self) -> list[str]:
        """The text, cut so that every second piece is a word that was counted."""
        return [self.text[a:b] for a, b in pairwise([0, *self.marks, len(self.text)])]


@dataclass(frozen=True)
class ReviewDetails(Details):
    sets: list[SetReport] = field(default_factory=list)
    # Reviews that the classifier got wrong, and those that the error analysis names.
    missed: list[Review] = field(default_factory=list)
    cited: list[Review] = field(default_factory=list)
    # The words that count.
    words: list[str] = field(default_factory=lambda: ["good", "bad"])
    # In place of `missed`, where the program's labels are not known.
    missed_by_handout: list[Review] = field(default_factory=list)
    # The names of some more.
    more_missed: list[str] = field(default_factory=list)
    # They are not from the set that the error analysis is about.
    for_practice: bool = False
    marked_by: MarkedBy = ""
    # What to type in the kit to follow one of them.
    explain_command: str = ""

    def without(self, datasets: Collection[str]) -> "ReviewDetails":
        return replace(self, sets=[each for each in self.sets if each.dataset not in datasets])

    def allowing(self, mistakes: Collection[str], lost: Collection[str]) -> "ReviewDetails":
        sets = [each.allowing(mistakes, each.dataset not in lost) for each in self.sets]
        return replace(self, sets=sets)
