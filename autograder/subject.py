"""The one door from the core to the package that knows what the assignments are about."""

import importlib
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.assignment import Assignment
from autograder.rubric.schema import Rubric

MODULE = "autograder.reviews.subject"


@dataclass(frozen=True)
class Subject:
    # Subclasses, which add the subject's keys and its data.
    rubric: type[Rubric]
    assignment: Callable[..., Assignment]
    checks: Path
    # These come before the core's templates, and after the instructor's. The core's pages
    # need details.html, details.md and analysis.html from here.
    templates: Path
    filters: dict[str, Callable[..., Any]]
    # The ids of the mistakes that a rubric may accept.
    acceptable: Callable[[], Collection[str]]
    # Takes the rubric, --data and --students of `autograder bench`.
    bench: Callable[[Path, Path | None, int], None]
    # Parts of the package that must not reach students.
    secret: tuple[str, ...]


def subject() -> Subject:
    """The subject that is plugged in."""
    found: Subject = importlib.import_module(MODULE).SUBJECT
    return found
