"""What a result holds about reviews, besides what classification/details.py has."""

from dataclasses import dataclass, field
from typing import Any, Literal

from autograder.classification.details import ClassificationDetails, ShownExample

# Whose counting the marks in a review show. Empty if there are none.
MarkedBy = Literal["program", "handout", ""]


@dataclass(frozen=True)
class ReviewDetails(ClassificationDetails):
    # The reviews that the error analysis names.
    cited: list[ShownExample] = field(default_factory=list)
    # The words that count.
    words: list[str] = field(default_factory=lambda: ["good", "bad"])
    # Whether the missed reviews are from another set than the error analysis is about.
    for_practice: bool = False
    marked_by: MarkedBy = ""
    # What to type in the kit to follow one of the missed reviews.
    explain_command: str = ""

    @staticmethod
    def upgraded(stored: dict[str, Any]) -> dict[str, Any]:
        """In the first form, a class's row was how many it got right, opposite and NONE."""
        if "version" in stored:
            return stored

        def matrix(rows: list[list[int]] | None) -> dict[str, object] | None:
            if rows is None:
                return None
            good, (right, opposite, none) = rows
            return {"labels": ["good", "bad"], "rows": [good, [opposite, right, none]]}

        sets = [
            report
            | {name: matrix(report[name]) for name in ("matrix", "expected_matrix")}
            | {"noun": "review", "abstain": "NONE"}
            for report in stored.get("sets", [])
        ]
        return stored | {"sets": sets}
