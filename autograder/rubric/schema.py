"""What a rubric may say. docs/rubric.md describes the same keys for staff."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]
Amount = Annotated[float, Meta(ge=0, le=100_000)]
Limit = Annotated[float, Meta(gt=0, le=100_000)]
Percent = Annotated[float, Meta(ge=0, le=100)]
Share = Annotated[float, Meta(ge=0, le=1)]
ClassSize = Annotated[int, Meta(ge=10, le=500)]
Patterns = Annotated[list[str], Meta(min_length=1)]
Visibility = Literal["visible", "hidden", "after_due_date", "after_published"]
Check = Literal["runs", "classifier", "metric", "program", "format", "write_up", "manual"]
Metric = Literal["accuracy", "precision", "recall"]


class Section(Struct, forbid_unknown_fields=True, frozen=True):
    pass


class Folders(Section, frozen=True):
    good: str
    bad: str


class Generated(Section, frozen=True):
    seed: int
    good: ClassSize
    bad: ClassSize
    stray_files: Annotated[int, Meta(ge=0, le=50)] = 0
    control: bool = False


class DatasetSpec(Section, frozen=True):
    id: Id
    title: str
    folders: Folders | None = None
    corpus: bool = False
    generate: Generated | None = None
    expected: tuple[Share, Share, Share, Share, Share] | None = None
    hidden: bool = False
    seconds: Limit | None = None
    output_mb: Limit | None = None

    @property
    def unseen(self) -> bool:
        return self.hidden or self.generate is not None


class Item(Section, frozen=True):
    id: Id
    title: str
    check: Check
    points: Amount
    dataset: str = ""
    metric: Metric | None = None
    tolerance: Share | None = None
    visibility: Visibility | None = None
    public: bool = False
    hint: str = ""


class Defaults(Section, frozen=True):
    tolerance: Share
    visibility: Visibility


class FilePatterns(Section, frozen=True):
    program: Patterns
    write_up: list[str]
    other_programs: dict[Id, Patterns] = field(default_factory=dict)
    ignore: list[str] = field(default_factory=list)
    program_words: list[str] = field(default_factory=lambda: ["good", "precision"])


class Limits(Section, frozen=True):
    seconds: Limit
    output_mb: Limit
    memory_mb: Limit
    total_seconds: Limit


class LatePolicy(Section, frozen=True):
    percent_per_day: Percent = 0
    max_percent: Percent = 100
    grace_minutes: Amount = 0
    due: Annotated[datetime, Meta(tz=True)] | None = None


class Rubric(Section, frozen=True):
    version: Literal[1]
    title: str
    total_points: Limit
    hard_coded_cap_percent: Percent
    files: FilePatterns
    limits: Limits
    datasets: Annotated[list[DatasetSpec], Meta(min_length=1)]
    defaults: Defaults
    items: list[Item]
    grading: Literal["correctness", "completion"] = "correctness"
    accept: dict[str, str] = field(default_factory=dict)
    packages: list[Annotated[str, Meta(pattern=r"^\w")]] = field(default_factory=list)
    link_hosts: list[str] = field(default_factory=list)
    late: LatePolicy = LatePolicy()
    canvas_assignment: str = ""
    templates: str = ""

    @property
    def automatic_items(self) -> list[Item]:
        return [item for item in self.items if item.check != "manual"]

    @property
    def manual_items(self) -> list[Item]:
        return [item for item in self.items if item.check == "manual"]

    def tolerance(self, item: Item) -> float:
        return self.defaults.tolerance if item.tolerance is None else item.tolerance


def total(items: list[Item]) -> float:
    return round(sum(item.points for item in items), 6)
