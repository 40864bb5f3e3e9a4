"""What any rubric may say. Subclasses add keys of their own; docs/rubric.md has them all."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal

from autograder.feedback.result import Details
from autograder.rubric.values import (
    NOT_EMPTY,
    Amount,
    Count,
    Id,
    Limit,
    Moment,
    Patterns,
    Percent,
    Requirement,
    Share,
    Visibility,
)


@dataclass(frozen=True, kw_only=True)
class DatasetSpec:
    id: Id
    title: str
    hidden: bool = False
    seconds: Limit | None = None
    output_mb: Limit | None = None

    @property
    def unseen(self) -> bool:
        """Whether students must learn nothing of what it holds."""
        return self.hidden


@dataclass(frozen=True, kw_only=True)
class Item:
    id: Id
    title: str
    # "manual", or the name of a pytest function without its "test_".
    check: str
    points: Amount
    dataset: str = ""
    tolerance: Share | None = None
    visibility: Visibility | None = None
    public: bool = False
    hint: str = ""
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Defaults:
    tolerance: Share = 0.00005
    visibility: Visibility = "visible"


@dataclass(frozen=True)
class FilePatterns:
    # Empty if students hand in no program.
    program: Patterns = field(default_factory=list)
    write_up: list[str] = field(default_factory=list)
    other_programs: dict[Id, Patterns] = field(default_factory=dict)
    ignore: list[str] = field(default_factory=list)
    program_words: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Limits:
    seconds: Limit = 15
    output_mb: Limit = 4
    memory_mb: Limit = 600
    total_seconds: Limit = 270


@dataclass(frozen=True)
class LateStep:
    """From this many days late, this share of the points is taken off."""

    days: Count
    percent: Percent


@dataclass(frozen=True)
class LatePolicy:
    percent_per_day: Percent = 0
    max_percent: Percent = 100
    grace_minutes: Amount = 0
    due: Moment | None = None
    steps: list[LateStep] = field(default_factory=list)

    @property
    def charges(self) -> bool:
        """Whether being late can cost anything."""
        return bool(self.percent_per_day or self.steps)


@dataclass(frozen=True)
class SlipPolicy:
    points_each: Amount = 4
    most: Count = 3


@dataclass(frozen=True, kw_only=True)
class Rubric:
    # What the checks add to a result.
    DETAILS: ClassVar[type[Details]] = Details

    version: Literal[1]
    title: str
    files: FilePatterns
    items: Annotated[Sequence[Item], NOT_EMPTY]
    # If it is left out, loading puts the items' sum here.
    total_points: Limit = 0
    hard_coded_cap_percent: Percent = 30
    limits: Limits = field(default_factory=Limits)
    datasets: Sequence[DatasetSpec] = ()
    defaults: Defaults = field(default_factory=Defaults)
    grading: Literal["correctness", "completion"] = "correctness"
    accept: dict[str, str] = field(default_factory=dict)
    slips: SlipPolicy | None = None
    packages: list[Requirement] = field(default_factory=list)
    link_hosts: list[str] = field(default_factory=list)
    late: LatePolicy = field(default_factory=LatePolicy)
    resubmissions: Literal["latest", "best"] = "latest"
    canvas_assignment: str = ""
    checks: str = ""
    templates: str = ""
    starter: str = ""
    reference: str = ""
    given: list[str] = field(default_factory=list)
    # Files that the checks read.
    support: list[str] = field(default_factory=list)

    @property
    def automatic_items(self) -> list[Item]:
        """The items that a check judges."""
        return [item for item in self.items if item.check != "manual"]

    @property
    def manual_items(self) -> list[Item]:
        """The items that a TA marks."""
        return [item for item in self.items if item.check == "manual"]

    @property
    def paths(self) -> list[str]:
        """The files and folders that the rubric names."""
        folders = [self.templates, self.starter, self.reference]
        return list(filter(None, [self.checks, *folders, *self.given, *self.support]))

    def tolerance(self, item: Item) -> float:
        """How far this item's numbers may be from the reference values."""
        return self.defaults.tolerance if item.tolerance is None else item.tolerance


def total(items: Sequence[Item]) -> float:
    """The points of these items."""
    return round(sum(item.points for item in items), 6)
