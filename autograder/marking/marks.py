"""Saves what the page sends, unless the page had not seen what it would replace."""

from dataclasses import dataclass

from autograder.errors import GraderError
from autograder.gradebook.basis import Version
from autograder.gradebook.manual_file import Typed
from autograder.gradebook.saves import filled, rows_for
from autograder.gradebook.store import Clash, Store, items_of


class Refused(GraderError):
    """Sending the same again would not help."""


class Unseen(GraderError):
    """The item's rows are not the ones that the page showed."""

    def __init__(self, rows: list[Typed]) -> None:
        super().__init__("This was changed elsewhere.")
        self.rows = rows


@dataclass(frozen=True)
class MarkChange:
    item: str
    new: Typed
    # The item's filled rows, and the work, as the page showed them.
    seen: list[Typed]
    work: Version | None


def rows_of(store: Store, key: str) -> dict[str, list[Typed]]:
    """Their filled rows, by item. After a merge, an item may have more than one."""
    with store.locked():
        items, student = items_of(store.rubric), store.student(key)
        return {i: filled(rows_for(store.manual, student, items, i)) for i in store.marks(key)}


def save(store: Store, key: str, change: MarkChange) -> list[Typed]:
    """Gives the item's rows once they are on the disk."""
    item, new = change.item, change.new.tidy()
    with store.locked():
        check(store, item, new)
        rows = rows_of(store, key).get(item, [])
        if rows not in (change.seen, as_rows(new)):
            raise Unseen(rows)
        try:
            return as_rows(store.save(key, item, new, next(iter(rows), Typed()), change.work))
        except Clash as clash:  # a spreadsheet takes no lock
            raise Unseen(as_rows(clash.theirs)) from None


def check(store: Store, item: str, typed: Typed) -> None:
    """Refuses what the item cannot hold."""
    if refusal := items_of(store.rubric).refusal(item, typed):
        raise Refused(refusal)


def as_rows(typed: Typed) -> list[Typed]:
    return [typed] if any(typed) else []


def are_outdated(store: Store, key: str) -> bool:
    """Whether the work, or an item's worth, has changed since one of their marks was given."""
    items = items_of(store.rubric)
    return any(store.history(key).bases.flags(store.usable_marks(key, items), items))
