"""Decides what becomes of one item's rows when another TA's are merged. It touches no file."""

from collections.abc import Callable
from dataclasses import dataclass, field

from autograder.gradebook.manual_file import Typed
from autograder.gradebook.revisions import Revision, includes, joined_revisions
from autograder.gradebook.saves import RowContent
from autograder.sheets import parse_number

# How far apart scaling in one step and in several can leave a mark.
ROUNDING = 0.05


@dataclass
class MergedBefore:
    """The revisions that another TA's filled rows for one item had, at our earlier merges."""

    # At the last merge, and at the merges before it.
    last: list[Revision] = field(default_factory=list)
    earlier: list[Revision] = field(default_factory=list)

    def updated_with(self, their_rows: list[RowContent]) -> "MergedBefore":
        """Returns what there is to remember once these rows are merged too."""
        last = [row.revisions[-1] for row in their_rows if any(row.typed)]
        earlier = [each for each in dict.fromkeys(self.earlier + self.last) if each not in last]
        return MergedBefore(last, earlier)


def merged_rows(
    our_rows: list[RowContent],
    their_rows: list[RowContent],
    before: MergedBefore,
    worth: float | None,
    we_have_seen: Callable[[Revision], bool],
    new_revision: Callable[[Typed], Revision],
) -> list[RowContent]:
    """Returns the filled rows that we should have after the merge. Two that disagree are a clash.

    Our mark is dropped if the other TA has seen it and no longer has it. The other TA's mark is
    taken if we have not seen it, or if that TA has gone back to it since the last merge. `worth`
    is what the item is worth in our rubric.
    """
    ours, theirs = filled_rows(our_rows), filled_rows(their_rows)
    they_have_seen = [*before.last, *(each for row in their_rows for each in row.revisions)]

    merged, matched = [], []
    for row in ours:
        if copies := [each for each in theirs if _last(each).name == _last(row).name]:
            merged += [kept for copy in copies for kept in _of_one_mark(row, copy, worth)]
            matched += copies
        elif same := next((each for each in theirs if _say_the_same(each, row)), None):
            # The other TA may have saved the same mark again, for other work or another fix.
            is_ahead = includes(same.revisions, _last(row)) and not we_have_seen(_last(same))
            merged.append(same if is_ahead else row)
            matched.append(same)
        elif not includes(they_have_seen, _last(row)):
            merged.append(row)
    for row in theirs:
        if row not in matched and (not we_have_seen(_last(row)) or _last(row) in before.earlier):
            merged.append(row)

    if ours and theirs and not merged:
        # Each TA has turned down the other's mark. That is a new clash, and loses neither.
        return [
            row._replace(revisions=joined_revisions([], [*row.revisions, new_revision(row.typed)]))
            for row in (*ours, *theirs)
        ]
    return filled_rows(merged)


def filled_rows(rows: list[RowContent]) -> list[RowContent]:
    """Returns the rows that have a mark, without repeats."""
    return list({(row.typed, row.out_of): row for row in rows if any(row.typed)}.values())


def _last(row: RowContent) -> Revision:
    return row.revisions[-1]


def _say_the_same(one: RowContent, other: RowContent) -> bool:
    """Whether two rows have the same points and comment, out of the same worth."""
    return one.typed == other.typed and len({one.out_of, other.out_of} - {None}) < 2


def _of_one_mark(ours: RowContent, theirs: RowContent, worth: float | None) -> list[RowContent]:
    """Returns what to keep of two copies of one mark, of which either may have been rescaled."""
    if _say_the_same(ours, theirs):
        return [ours]
    if ours.out_of != theirs.out_of:
        return [theirs if theirs.out_of == worth else ours]
    our_points, their_points = (parse_number(row.typed.points) or 0 for row in (ours, theirs))
    if abs(our_points - their_points) <= ROUNDING:
        return [theirs if their_points > our_points else ours]
    return [ours, theirs]  # one TA scaled the mark, and the other let it stand
