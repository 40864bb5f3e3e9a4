"""What students are asked to work out."""

from dataclasses import dataclass, field

from autograder.reviews.metrics import NUMBER_NAMES


@dataclass(frozen=True)
class Task:
    # The numbers to print, in order.
    outputs: list[str] = field(default_factory=lambda: list(NUMBER_NAMES))
    places: int = 4
