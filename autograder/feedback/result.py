"""The one record of a student's result, from which every output is rendered."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import Any, Literal


@dataclass
class ItemResult:
    """How a student did on one item of the rubric."""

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
    # Whether a TA set its points.
    marked: bool = False

    @property
    def without_comment(self) -> "ItemResult":
        return replace(self, comment="")


@dataclass(frozen=True)
class Location:
    """A place in the student's code: a line or, failing that, a function."""

    file: str
    line: int = 0
    function: str = ""
    # The line with its neighbours, numbered.
    excerpt: str = ""
    # For staff only: the edit that proved the line.
    edit: str = ""


@dataclass(frozen=True)
class Slip:
    """One small edit that a program needed before it would run."""

    file: str
    line: int
    before: str
    after: str
    kind: str = ""
    message: str = ""
    # Other places that the same slip needed changed.
    also: "list[Slip]" = field(default_factory=list)


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong with a submission, in words for the student."""

    title: str
    message: str
    # The items that it accounts for.
    items: list[str] = field(default_factory=list)
    # Shown on a public set, which is named here.
    example: str = ""
    dataset: str = ""
    # Code, output or data, to show as it is.
    quote: str = ""
    # The mistake's name in grades.csv and in the rubric's `accept`, if it has one.
    id: str = ""
    # Whether it keeps other checks from seeing the work, and so comes first.
    blocks: bool = False
    location: Location | None = None
    # The staff's note, for a mistake that costs nothing.
    accepted: str = ""
    # For the finding that tells of slips. Its `quote` has the same as plain text.
    slips: list[Slip] = field(default_factory=list)
    # The items whose lost points are its cost, where those are not all of its `items`.
    charged_items: list[str] | None = None
    # Its part of the result's `slip_points`.
    slip_points: float = 0

    def is_charged_for(self, item: ItemResult) -> bool:
        """Whether the points that this item lost are part of the finding's cost."""
        charged = self.items if self.charged_items is None else self.charged_items
        return item.id in charged and not (item.manual or item.marked)


@dataclass(frozen=True)
class Cost:
    """The points that one finding lost. No point is in the cost of two findings."""

    # What it lost by itself.
    alone: float
    # What it lost together with some later findings, and their titles.
    shared: float
    shared_with: list[str]
    # The titles of earlier findings whose `shared` points are partly this one's doing.
    counted_under: list[str]


@dataclass(frozen=True)
class Step:
    """One part of a program that is still being written, such as a function. It has no points."""

    name: str
    # "waiting" is for one that cannot be judged until an earlier one is right.
    state: Literal["passed", "failed", "unwritten", "waiting"]
    finding: Finding | None = None


@dataclass(frozen=True)
class Details:
    """A result's tables and examples. Each kind of assignment has a subclass."""

    @staticmethod
    def upgraded(stored: dict[str, Any]) -> dict[str, Any]:
        """Stored details in today's form, whichever release stored them."""
        return stored

    def without(self, datasets: Collection[str]) -> "Details":
        """A copy without anything that tells how the student did on these sets."""
        return self

    def allowing(self, mistakes: Collection[str], lost: Collection[str]) -> "Details":
        """A copy that marks nothing as wrong if these mistakes explain it.

        Nor is anything marked as wrong on a set that is not in `lost`, the sets that cost points.
        """
        return self


@dataclass(frozen=True)
class Totals:
    """What a result's points come to. `add_up` in grading/scoring.py works these out."""

    # Each of these two is None while one of its items has no score.
    auto_score: float | None
    manual_score: float | None
    # The points so far, less the slips, before any penalty or adjustment.
    earned: float
    # The points taken off for lateness.
    penalty: float
    # The total, counting what is not yet marked as nothing.
    so_far: float
    # None while an item has no score, and for a student who is excused or held back.
    total: float | None
    # The points that were not taken off after all, because points never go below zero.
    raised_to_zero: float


@dataclass
class Result:
    """A student's points and feedback. Templates, copied ones too, read its attributes."""

    student: str
    title: str
    items: list[ItemResult]
    # Scoring's rule for the totals. It is kept here because `as_seen` leaves items out, and the
    # totals must then be of the items that are left.
    add_up: "Callable[[Result], Totals]" = field(kw_only=True, repr=False)
    # Why there is no score. It is never the student's mark.
    error: str = ""
    program: str = ""
    diagnoses: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    details: Details = field(default_factory=Details)
    write_up: str = ""
    write_up_text: str = ""
    # The files that were graded, by the names that they were handed in under.
    graded: list[str] = field(default_factory=list)
    # The edits that let the program run or, for staff only, got it further.
    slips: list[Slip] = field(default_factory=list)
    rival_slips: list[Slip] = field(default_factory=list)
    # What the slips take off the automatic items' points.
    slip_points: float = 0
    # For staff only.
    flags: list[str] = field(default_factory=list)
    settled_flags: list[str] = field(default_factory=list)
    late: str = ""
    penalty_percent: float = 0
    adjustment: float = 0
    adjustment_reason: str = ""
    # Staff's reason, if the student is excused.
    excused: str | None = None
    # Staff's other decisions, each as a heading and the reason.
    staff_notes: list[tuple[str, str]] = field(default_factory=list)
    # Whether two TAs disagree, so that there is no total yet.
    is_held_back: bool = False
    # Automatic points that the reader is not shown yet.
    hidden_points: float = 0

    def __getattr__(self, name: str) -> Any:
        """Templates read the details as fields of the result."""
        return getattr(vars(self).get("details"), name)

    @property
    def automatic(self) -> list[ItemResult]:
        return [item for item in self.items if not item.manual]

    @property
    def manual(self) -> list[ItemResult]:
        return [item for item in self.items if item.manual]

    @property
    def checked(self) -> list[ItemResult]:
        """The automatic items whose checks were run."""
        return [item for item in self.automatic if item.state not in ("not-run", "awaiting")]

    @property
    def totals(self) -> Totals:
        return self.add_up(self)

    @property
    def auto_score(self) -> float | None:
        return self.totals.auto_score

    @property
    def auto_max(self) -> float:
        return points_of(self.checked)

    @property
    def manual_score(self) -> float | None:
        return self.totals.manual_score

    @property
    def manual_max(self) -> float:
        return points_of(self.manual)

    @property
    def earned(self) -> float:
        return self.totals.earned

    @property
    def penalty(self) -> float:
        return self.totals.penalty

    @property
    def so_far(self) -> float:
        return self.totals.so_far

    @property
    def total(self) -> float | None:
        return self.totals.total

    @property
    def total_max(self) -> float:
        return points_of(self.items)

    @property
    def status(self) -> str:
        return "error" if self.auto_score is None else "review" if self.flags else "graded"

    @property
    def to_fix(self) -> list[Finding]:
        """The findings that the student should act on, the most pressing first."""
        return [finding for finding in self.findings if not finding.accepted]

    def cost_of(self, finding: Finding) -> Cost:
        """What a finding lost on this result's items. A shared item counts under its first."""
        alone = shared = 0.0
        later, earlier = list[str](), list[str]()
        for item in self.items:
            lost = 0 if item.score is None else item.points - item.score
            causes = [each for each in self.to_fix if each.is_charged_for(item)]
            if not lost or finding not in causes:
                continue
            if causes[0] != finding:
                earlier.append(causes[0].title)
            elif causes[1:]:
                shared += lost
                later += [each.title for each in causes[1:]]
            else:
                alone += lost
        # Slips cannot take more than the items earned.
        earned = sum(item.score or 0 for item in self.checked)
        if self.slip_points and finding in self.to_fix:
            alone += finding.slip_points * min(1, earned / self.slip_points)
        return Cost(
            round(alone, 2), round(shared, 2), [*dict.fromkeys(later)], [*dict.fromkeys(earlier)]
        )

    def points_in(self, state: str) -> float:
        """The points at stake in the items that are in this state."""
        return points_of([item for item in self.items if item.state == state])

    def as_seen(self, visibilities: Collection[str]) -> "Result":
        """A copy for a reader who may see only items of these visibilities.

        Nothing in the copy gives away another item, and its totals leave the other items out.
        """
        # Until it has points, a TA's comment is a draft.
        items = [
            item.without_comment if item.state == "awaiting" else item
            for item in self.items
            if item.visibility in visibilities
        ]
        unseen = [item for item in self.automatic if item.visibility not in visibilities]
        shown = {item.id for item in items}
        closed = {item.dataset for item in unseen} - {""}
        findings = [
            _for_students(finding, finding.dataset in closed)
            for finding in self.findings
            if not unseen or shown.intersection(finding.items)
        ]
        return replace(
            self,
            items=items,
            findings=findings,
            details=self.details.without(closed),
            hidden_points=self.hidden_points + points_of(unseen),
            flags=[],
            settled_flags=[],
            slips=[
                slip
                for slip in self.slips
                # The slip of typed-in folders has no edit to show, and a finding of its own.
                if any(slip in each.slips or slip.message == each.title for each in findings)
            ],
            rival_slips=[],
        )


def _for_students(finding: Finding, is_closed: bool) -> Finding:
    """The finding without the staff's edit or, if its set is closed, any example from that set."""
    finding = replace(finding, location=finding.location and replace(finding.location, edit=""))
    return replace(finding, example="", quote="") if is_closed else finding


def points_of(items: list[ItemResult]) -> float:
    """What these items are worth."""
    return round(sum(item.points for item in items), 2)
