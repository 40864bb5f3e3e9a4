"""Saves what the page sends, unless the page had not seen what it would replace."""

from dataclasses import dataclass

from autograder.errors import GraderError
from autograder.gradebook.basis import NEW_CODE_AFTER_A_FIX, Version
from autograder.gradebook.manual_file import Typed
from autograder.gradebook.store import ChangedElsewhere, Store, items_of


class Refused(GraderError):
    """The request cannot be carried out, and sending it again would not help."""


class Unseen(GraderError):
    """The item's rows are not the ones that the page showed."""

    def __init__(self, rows: list[Typed]) -> None:
        super().__init__("This was changed elsewhere.")
        self.rows = rows


@dataclass(frozen=True)
class MarkChange:
    """What the page sends when a TA has typed a mark."""

    item: str
    new: Typed
    # The item's filled rows, and the work, as the page showed them.
    seen: list[Typed]
    work: Version | None


def save(store: Store, key: str, change: MarkChange) -> list[Typed]:
    """Saves the change, and returns the item's rows once they are on the disk."""
    item, new = change.item, change.new.tidy()
    with store.locked():
        check(store, item, new)
        rows = store.rows(key).get(item, [])
        if rows not in (change.seen, _as_rows(new)):
            raise Unseen(rows)
        try:
            return _as_rows(store.save(key, item, new, next(iter(rows), Typed()), change.work))
        except ChangedElsewhere as change_elsewhere:  # a spreadsheet takes no lock
            raise Unseen(_as_rows(change_elsewhere.theirs)) from None


def check(store: Store, item: str, typed: Typed) -> None:
    """Raises Refused if the mark cannot be saved for the item."""
    if refusal := items_of(store.rubric).refusal(item, typed):
        raise Refused(refusal)


def _as_rows(typed: Typed) -> list[Typed]:
    """Returns the filled rows that a mark stands for: none, if the mark is blank."""
    return [typed] if any(typed) else []


def ways_to_settle(store: Store, key: str) -> set[str]:
    """Returns what the page offers for marks whose facts have changed.

    The choices are "confirm", "rescale" and "drop-fix".
    """
    items, bases = items_of(store.rubric), store.history(key).bases
    marks = store.usable_marks(key, items.without_limits())
    flags = list(bases.flags(marks, items))
    ways = {"confirm"} if flags else set()
    if any(bases.older_worth(item, marks, items) for item in marks.with_effect(items)):
        ways.add("rescale")
    if NEW_CODE_AFTER_A_FIX in flags:
        ways.add("drop-fix")
    return ways
