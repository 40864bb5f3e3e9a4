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
    tolerance: Share
    visibility: Visibility


@dataclass(frozen=True)
class FilePatterns:
    program: Patterns
    write_up: list[str] = field(default_factory=list)
    other_programs: dict[Id, Patterns] = field(default_factory=dict)
    ignore: list[str] = field(default_factory=list)
    program_words: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Limits:
    seconds: Limit
    output_mb: Limit
    memory_mb: Limit
    total_seconds: Limit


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
    total_points: Limit
    hard_coded_cap_percent: Percent
    files: FilePatterns
    limits: Limits
    datasets: Annotated[Sequence[DatasetSpec], NOT_EMPTY]
    defaults: Defaults
    items: Sequence[Item]
    grading: Literal["correctness", "completion"] = "correctness"
    accept: dict[str, str] = field(default_factory=dict)
    slips: SlipPolicy | None = None
    packages: list[Requirement] = field(default_factory=list)
    link_hosts: list[str] = field(default_factory=list)
    late: LatePolicy = field(default_factory=LatePolicy)
    canvas_assignment: str = ""
    checks: str = ""
    templates: str = ""
    starter: str = "starter"
    reference: str = "reference"
    given: list[str] = field(default_factory=list)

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
        return list(
            filter(None, [self.checks, self.templates, self.starter, self.reference, *self.given])
        )

    def tolerance(self, item: Item) -> float:
        """How far this item's numbers may be from the reference values."""
        return self.defaults.tolerance if item.tolerance is None else item.tolerance


def total(items: Sequence[Item]) -> float:
    """The points of these items."""
    return round(sum(item.points for item in items), 6)
