"""The `revisions` cell of a row: which earlier marks the row's mark has replaced.

A merge reads it to tell a correction from a disagreement. The last revision is the row's own.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from autograder.gradebook.identity import short_hash
from autograder.gradebook.manual_file import REVISIONS, Row, Typed

# The first letter of an author: the grader's own save, an edit in a spreadsheet, an adopted fix.
SAVED, BY_HAND, OF_A_FIX = "s", "h", "f"
REVISION_PATTERN = re.compile(r"([shf][0-9a-f]+)\.(\d{1,12})\.([0-9a-f]*)")


class Revision(NamedTuple):
    """One change to a mark. Of one author's revisions, a higher number replaces a lower."""

    author: str
    number: int
    # A digest of the points and the comment.
    content: str

    @property
    def name(self) -> str:
        """What tells this change from any other. Rescaling the mark leaves it as it is."""
        return f"{self.author}.{self.number}"

    def __str__(self) -> str:
        return f"{self.author}.{self.number}.{self.content}"


def digest_of_mark(typed: Typed) -> str:
    """Returns a short digest of a mark's points and comment."""
    return short_hash(repr(tuple(typed.tidy())))[:6]


def revisions_of(row: Row) -> list[Revision]:
    """Returns a row's revisions, with one more if a person has since edited it by hand."""
    listed = [
        Revision(a, int(n), content) for a, n, content in REVISION_PATTERN.findall(row[REVISIONS])
    ]
    content = digest_of_mark(row.typed)
    if content == (listed[-1].content if listed else digest_of_mark(Typed())):
        return listed
    # Every folder that reads this row must give the edit the same name.
    author = BY_HAND + row.folder_id + short_hash(as_cell(listed) + content)[:6]
    return [*listed, Revision(author, 0, content)]


def as_cell(revisions: Iterable[Revision]) -> str:
    """Returns the revisions as the text of a `revisions` cell."""
    return " ".join(map(str, revisions))


def includes(revisions: Iterable[Revision], wanted: Revision) -> bool:
    """Whether these revisions hold the wanted revision, or a later one by its author."""
    return any(each.author == wanted.author and each.number >= wanted.number for each in revisions)


def joined_revisions(replaced: Iterable[Revision], own: Iterable[Revision]) -> list[Revision]:
    """Returns the revisions of the rows that a row replaces, followed by the row's own.

    Only the highest revision of each author is kept.
    """
    by_author: dict[str, Revision] = {}
    # The fixes of the replaced rows are left out, so that the row cannot come to stand for one.
    for revision in [*(each for each in replaced if not each.author.startswith(OF_A_FIX)), *own]:
        # Removing the author first moves the author to the end.
        before = by_author.pop(revision.author, revision)
        by_author[revision.author] = max(before, revision)
    return list(by_author.values())


def revision_for_fix(name: str) -> Revision:
    """Returns the revision by which an `adopted-fix` row says which edited copy it is about."""
    return Revision(OF_A_FIX + short_hash(name)[:8], 0, "")
