"""Decides what becomes of one item's rows when another TA's are merged. It touches no file."""

from collections.abc import Callable
from dataclasses import dataclass, field

from autograder.gradebook.manual_file import Typed
from autograder.gradebook.revisions import Revision, includes, joined_revisions
from autograder.gradebook.saves import RowContent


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
    we_have_seen: Callable[[Revision], bool],
    new_revision: Callable[[Typed], Revision],
) -> list[RowContent]:
    """Returns the filled rows that we should have after the merge. Two that disagree are a clash.

    Our mark is dropped if the other TA has seen it and no longer has it. The other TA's mark is
    taken if we have not seen it, or if that TA has gone back to it since the last merge.
    """
    ours = {row.typed: row for row in our_rows if any(row.typed)}
    theirs = {row.typed: row for row in their_rows if any(row.typed)}
    they_have_seen = [*before.last, *(each for row in their_rows for each in row.revisions)]

    merged = []
    for typed, row in ours.items():
        if typed in theirs:
            # The other TA may have saved the same mark again, for other work or another fix.
            same = theirs[typed]
            is_ahead = includes(same.revisions, row.revisions[-1])
            merged.append(same if is_ahead and not we_have_seen(same.revisions[-1]) else row)
        elif not includes(they_have_seen, row.revisions[-1]):
            merged.append(row)
    for typed, row in theirs.items():
        revision = row.revisions[-1]
        if typed not in ours and (not we_have_seen(revision) or revision in before.earlier):
            merged.append(row)

    if ours and theirs and not merged:
        # Each TA has turned down the other's mark. That is a new clash, and loses neither.
        return [
            row._replace(revisions=joined_revisions([], [*row.revisions, new_revision(row.typed)]))
            for row in (*ours.values(), *theirs.values())
        ]
    return merged
