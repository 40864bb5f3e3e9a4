"""The rows that follow the items in a table of points, so that the table adds up."""

from typing import NamedTuple

from autograder.feedback.result import Result, points_of
from autograder.text import counted, points


class SumRow(NamedTuple):
    """One row under the items, with its points ready to print."""

    title: str
    points: str
    # What staff typed.
    comment: str = ""


def last_rows(result: Result) -> list[SumRow]:
    """A row for each amount that was taken off or added, and then the total."""
    if result.auto_score is None:
        return []
    scored = [item for item in result.items if item.score is not None]
    rows = []
    if result.slip_points:
        slips = counted(len(result.slips), "slip")
        rows.append(SumRow(f"{slips}, which we mended", _signed(-result.slip_points)))
    if result.penalty:
        rows.append(
            SumRow(f"Late: {points(result.penalty_percent)}% off", _signed(-result.penalty))
        )
    if result.adjustment or result.adjustment_reason:
        rows.append(
            SumRow("Adjusted by staff", _signed(result.adjustment), result.adjustment_reason)
        )
    if raised := result.totals.raised_to_zero:
        rows.append(SumRow("Points never go below zero", _signed(raised)))
    if result.excused is not None:
        return [*rows, SumRow("Total", "excused", result.excused)]
    title = "So far" if result.total is None or result.hidden_points else "Total"
    return [*rows, SumRow(title, f"{points(result.so_far)} / {points(points_of(scored))}")]


def _signed(change: float) -> str:
    """The change with its sign in front, such as +2."""
    return ("\u2212" if change < 0 else "+") + points(abs(change))
