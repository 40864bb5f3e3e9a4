"""What there is to hand back to each student of a graded class."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path


@dataclass(frozen=True)
class Graded:
    student: str
    # Holds the feedback files.
    folder: Path
    # None until every item has its points.
    total: float | None
    canvas_id: str = ""
    anonymous_id: str = ""
    # The work that was graded: each attachment's name by its id, and its time if that is known.
    attachments: dict[str, str] = field(default_factory=dict)
    submitted: datetime | None = None
    status: str = "graded"
    penalty: float = 0
    has_extension: bool = False
    excused: bool = False
    # From staff, as lines of text.
    comments: list[str] = field(default_factory=list)
