"""Scales the marks that were given when their item had another worth."""

from dataclasses import dataclass, replace

from autograder.gradebook.manual_file import Typed
from autograder.gradebook.marks import distinct_marks
from autograder.gradebook.revisions import digest_of_mark
from autograder.gradebook.saves import RowContent, content_of_row, rows_for
from autograder.gradebook.store import Store, items_of
from autograder.text import one_line, points


@dataclass(frozen=True)
class Rescaling:
    """One mark, before and after it is scaled."""

    key: str
    student: str
    item: str
    before: Typed
    old_worth: float
    after: Typed
    new_worth: float

    def __str__(self) -> str:
        return (
            f"{one_line(self.student)}: {self.item} {self.before.points} of "
            f"{points(self.old_worth)} -> {self.after.points} of {points(self.new_worth)}"
        )


def rescalings(store: Store) -> list[Rescaling]:
    """Returns what scaling would do to each mark whose item's worth has changed. Saves nothing."""
    found = []
    with store.locked():
        items = items_of(store.rubric)
        # Students who are missing from the download too, since their marks wait for them.
        for student in sorted(store.roster.students, key=lambda each: each.label.casefold()):
            marks = store.usable_marks(student.key, items.without_limits())
            bases = store.history(student.key).bases
            for item in marks.with_effect(items):
                old, mark = bases.older_worth(item, marks, items), marks.number(item)
                if old and mark is not None and mark <= old:
                    new, before = items.worths[item], marks.typed[item].tidy()
                    after = before._replace(points=points(round(mark * new / old, 2)))
                    found.append(
                        Rescaling(student.key, student.label, item, before, old, after, new)
                    )
    return found


def rescale(store: Store, wanted: list[Rescaling]) -> None:
    """Saves the scaled marks. Each mark stays tied to the work that it was given for."""
    with store.locked():
        items = items_of(store.rubric).without_limits()
        for each in wanted:
            marks = store.usable_marks(each.key, items)
            basis = store.history(each.key).bases.basis_of(each.item, marks)
            rows = rows_for(store.manual, store.student(each.key), items, each.item)
            scaled = [_scaled(content_of_row(row), each) for row in rows if any(row.typed)]
            basis = replace(basis, typed=each.after, worth=each.new_worth)
            store.save_rows(each.key, each.item, scaled, distinct_marks(rows), basis)


def _scaled(row: RowContent, change: Rescaling) -> RowContent:
    """Returns a row with its new points.

    It gets no new revision, so a later correction by the TA who gave the mark still replaces it.
    """
    typed = row.typed._replace(points=change.after.points) if row.typed.points else row.typed
    *earlier, own = row.revisions
    return RowContent(
        typed, change.new_worth, [*earlier, own._replace(content=digest_of_mark(typed))]
    )
