"""The kinds of value that a rubric's keys take, each with the words for a wrong one."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple


class Rule(NamedTuple):
    """A test that a value must pass."""

    holds: Callable[[Any], object]
    # Ends the sentence "It must be ...".
    wanted: str


def between(low: float, high: float) -> Rule:
    """The rule for a number in this range, ends included."""
    return Rule(lambda value: low <= value <= high, f"a number from {low:,} to {high:,}")


NOT_EMPTY = Rule(len, "a list with something in it")

Id = Annotated[str, Rule(re.compile(r"[A-Za-z0-9][\w-]*", re.A).fullmatch, "letters, digits and -")]
Amount = Annotated[float, between(0, 100_000)]
Count = Annotated[int, between(0, 1000)]
Limit = Annotated[float, Rule(lambda value: 0 < value <= 100_000, "above 0, and at most 100,000")]
Percent = Annotated[float, between(0, 100)]
Share = Annotated[float, between(0, 1)]
Patterns = Annotated[list[str], NOT_EMPTY]
Requirement = Annotated[str, Rule(re.compile(r"\w").match, "a package's name")]
Moment = Annotated[datetime, Rule(lambda value: value.tzinfo, "a time with its zone")]
Visibility = Literal["visible", "hidden", "after_due_date", "after_published"]
