"""The one record of a student's result, from which every output is rendered."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal

from autograder.reviews.metrics import Matrix


@dataclass
class ItemResult:
    id: str
    title: str
    points: float
    visibility: str
    # "awaiting" is for a TA. Only "passed" and "failed" have a score.
    state: Literal["passed", "failed", "not-run", "error", "awaiting"]
    score: float | None = None
    manual: bool = False
    dataset: str = ""
    reason: str = ""
    hint: str = ""
    comment: str = ""


@dataclass(frozen=True)
class Finding:
    title: str
    message: str
    # The failed items that it accounts for.
    items: list[str]
    # Shown on a public set, which is named here.
    example: str = ""
    dataset: str = ""
    # Code, output or a review, to show as it is.
    quote: str = ""
    # The staff's note, for a mistake that costs nothing.
    accepted: str = ""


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

        def cell(true_class: int, said: str) -> str:
            assert self.matrix
            theirs, expected = (
                getattr(matrix[true_class], said) for matrix in (self.matrix, self.expected_matrix)
            )
            return f"{theirs} ({expected})" if self.matrix_differs else str(theirs)

        return [
            ("good", cell(0, "right"), cell(1, "opposite")),
            ("bad", cell(0, "opposite"), cell(1, "right")),
            ("NONE", cell(0, "none"), cell(1, "none")),
        ]


@dataclass(frozen=True)
class Review:
    name: str
    # Words for the reader, such as: a good review that your program called NONE.
    verdict: str
    text: str = ""
    misclassified: bool = False


@dataclass
class Result:
    student: str
    title: str
    items: list[ItemResult]
    # Why there is no score. It is never the student's mark.
    error: str = ""
    program: str = ""
    diagnoses: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    sets: list[SetReport] = field(default_factory=list)
    missed: list[Review] = field(default_factory=list)
    write_up: str = ""
    write_up_text: str = ""
    cited: list[Review] = field(default_factory=list)
    # For staff only.
    flags: list[str] = field(default_factory=list)
    late: str = ""
    penalty_percent: float = 0
    # Automatic points that the reader is not shown yet.
    hidden_points: float = 0

    @property
    def automatic(self) -> list[ItemResult]:
        return [item for item in self.items if not item.manual]

    @property
    def manual(self) -> list[ItemResult]:
        return [item for item in self.items if item.manual]

    @property
    def checked(self) -> list[ItemResult]:
        return [item for item in self.automatic if item.state != "not-run"]

    @property
    def auto_score(self) -> float | None:
        return score_of(self.checked)

    @property
    def auto_max(self) -> float:
        return points_of(self.checked)

    @property
    def manual_score(self) -> float | None:
        return score_of(self.manual)

    @property
    def manual_max(self) -> float:
        return points_of(self.manual)

    @property
    def earned(self) -> float:
        """So far, before any penalty."""
        return round(sum(item.score or 0 for item in self.items), 2)

    @property
    def penalty(self) -> float:
        return round(self.earned * self.penalty_percent / 100, 2)

    @property
    def total(self) -> float | None:
        return None if score_of(self.items) is None else round(self.earned - self.penalty, 2)

    @property
    def total_max(self) -> float:
        return points_of(self.items)

    @property
    def status(self) -> str:
        return "error" if self.auto_score is None else "review" if self.flags else "graded"

    @property
    def to_fix(self) -> list[Finding]:
        """Most pressing first."""
        return [finding for finding in self.findings if not finding.accepted]

    def points_in(self, state: str) -> float:
        return points_of([item for item in self.items if item.state == state])

    def as_seen(self, visibilities: Collection[str]) -> "Result":
        """Without anything that gives away an item of another visibility."""
        items = [item for item in self.items if item.visibility in visibilities]
        unseen = [item for item in self.automatic if item.visibility not in visibilities]
        shown = {item.id for item in items}
        closed = {item.dataset for item in unseen} - {""}
        findings = [
            replace(finding, example="", quote="") if finding.dataset in closed else finding
            for finding in self.findings
            if not unseen or shown.intersection(finding.items)
        ]
        return replace(
            self,
            items=items,
            findings=findings,
            sets=[report for report in self.sets if report.dataset not in closed],
            hidden_points=self.hidden_points + points_of(unseen),
            flags=[],
        )


def score_of(items: list[ItemResult]) -> float | None:
    """Ungraded is not zero."""
    scores = [item.score for item in items if item.score is not None]
    return round(sum(scores), 2) if len(scores) == len(items) else None


def points_of(items: list[ItemResult]) -> float:
    return round(sum(item.points for item in items), 2)
