"""What a result holds about a classifier. Templates read these as `result.sets` and so on."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import TypeVar

from autograder.classification.matrix import Matrix
from autograder.feedback.result import Details

D = TypeVar("D", bound="ClassificationDetails")


@dataclass(frozen=True)
class NumberLine:
    """One of the student's numbers, beside the expected one."""

    name: str
    theirs: str
    expected: str
    right: bool
    working: str
    # Each entry lists some mistakes that are all that is wrong with this number.
    right_but_for: list[list[str]] = field(default_factory=list)
    # Whether it differs from the expected number at no cost.
    allowed: bool = False


@dataclass(frozen=True)
class SetReport:
    """The student's numbers and confusion matrix for one set."""

    dataset: str
    title: str
    # Whether the program printed the numbers, or we worked them out from its labels.
    printed: bool
    lines: list[NumberLine]
    matrix: Matrix | None
    expected_matrix: Matrix
    # The task's words for an example, and for no label.
    noun: str
    abstain: str

    @property
    def right(self) -> bool:
        """Whether no number cost points."""
        return all(line.right for line in self.lines)

    @property
    def allowed(self) -> bool:
        """Whether some number differs from the expected one at no cost."""
        return any(line.allowed for line in self.lines)

    @property
    def matrix_differs(self) -> bool:
        """Whether the student's matrix is not the expected one."""
        return self.matrix != self.expected_matrix

    @property
    def matrix_rows(self) -> list[tuple[str, ...]]:
        """The matrix as the lecture draws it: a row for what was said, with a cell a class."""
        if self.matrix is None:
            return []
        pairs = list(zip(self.matrix.rows, self.expected_matrix.rows, strict=True))

        def cell(theirs: int, expected: int) -> str:
            return f"{theirs} ({expected})" if self.matrix_differs else str(theirs)

        return [
            (said, *(cell(theirs[at], expected[at]) for theirs, expected in pairs))
            for at, said in enumerate([*self.matrix.labels, self.abstain])
            if said
        ]

    def allowing(self, mistakes: Collection[str], lost_nothing: bool) -> "SetReport":
        """The report with no number shown as wrong that only these mistakes spoil."""

        def judged(line: NumberLine) -> NumberLine:
            is_accepted = any(set(ids) <= set(mistakes) for ids in line.right_but_for)
            if line.right or not (lost_nothing or is_accepted):
                return line
            return replace(line, right=True, allowed=True, working="")

        return replace(self, lines=[judged(line) for line in self.lines])


@dataclass(frozen=True)
class ShownExample:
    """An example from a public set, with what the classifier made of it."""

    name: str
    # Its true class and the label that it got, in words.
    verdict: str
    text: str = ""
    misclassified: bool = False
    # Whether the verdict is by the handout's classifier, since the program's label is not known.
    by_handout: bool = False
    # Where each marked word starts and ends in the text, in turn.
    marks: list[int] = field(default_factory=list)

    @property
    def pieces(self) -> list[str]:
        """The text, cut so that every second piece is a marked word."""
        return [self.text[a:b] for a, b in pairwise([0, *self.marks, len(self.text)])]


@dataclass(frozen=True)
class ClassificationDetails(Details):
    # Of the form in which these are stored. The first had no such field.
    version: int = 2
    sets: list[SetReport] = field(default_factory=list)
    # Examples that the classifier got wrong, for the error analysis.
    missed: list[ShownExample] = field(default_factory=list)
    # These stand in their place where the program's labels are not known.
    missed_by_handout: list[ShownExample] = field(default_factory=list)
    # The names of some more.
    more_missed: list[str] = field(default_factory=list)
    # The title of the set that they are from.
    missed_in: str = ""

    def without(self: D, datasets: Collection[str]) -> D:
        return replace(self, sets=[each for each in self.sets if each.dataset not in datasets])

    def allowing(self: D, mistakes: Collection[str], lost: Collection[str]) -> D:
        sets = [each.allowing(mistakes, each.dataset not in lost) for each in self.sets]
        return replace(self, sets=sets)
