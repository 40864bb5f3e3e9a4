"""Keeps the largest table that a program held, for one that was meant to save it and did not."""

from __future__ import annotations

from .values import MOST_PARTS, parts_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FEWEST_ROWS, MOST_ROWS = 100, 200_000


class LargestTable:
    """A table is a data frame, a list of rows, or a dictionary of columns."""

    def __init__(self, path: str) -> None:
        """With no `path`, no table is kept."""
        self.path = path
        self.table: Any = None
        self.size = (FEWEST_ROWS, 0)

    def consider(self, value: Any) -> None:
        """Keeps the value if it is a table with more rows, or as many rows and more columns."""
        if self.path and (size := _size_of(value)) > self.size and size[1] > 1:
            self.table, self.size = value, size

    def write(self) -> None:
        """Writes the table as a CSV file, if there is one."""
        if self.table is None:
            return
        import csv  # only a run that asks for a table needs it

        if isinstance(self.table, list):
            header = list(parts_of(self.table[0]))
            rows: Any = (parts_of(row).values() for row in self.table[:MOST_ROWS])
        else:
            columns = parts_of(self.table)
            header, rows = list(columns), zip(*columns.values(), strict=False)
        with open(self.path, "w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(header)
            writer.writerows(rows)


def _size_of(value: Any) -> tuple[int, int]:
    """How many rows and columns a table has. Anything else has none."""
    if isinstance(value, list) and value:
        return len(value), len(parts_of(value[0]))
    if hasattr(value, "to_csv") and value.ndim == 2:
        return len(value), len(value.columns)
    is_small = isinstance(value, dict) and len(value) <= MOST_PARTS
    if is_small and value and all(isinstance(column, list) for column in value.values()):
        return min(map(len, value.values())), len(value)
    return 0, 0
