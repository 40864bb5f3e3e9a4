"""Records the facts that each mark and decision was made on, and flags any change in them.

The facts are the student's work, the item's worth and the lateness. Together they are the mark's
basis.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from autograder.gradebook.manual_file import Typed
from autograder.gradebook.marks import ADJUSTMENT, DAYS_LATE, DEALT_WITH, FIX, ZERO, Items, Marks
from autograder.text import counted, points

HOW_TO_CLEAR = "change its points or comment to clear this."
NEW_CODE_AFTER_A_FIX = (
    "New code came after you adopted a fix, and your copy of the earlier code is still what is "
    f"graded. Clear {FIX} to grade the new code. To keep the fix, {HOW_TO_CLEAR}"
)


@dataclass(frozen=True)
class Version:
    """Digests of what a student handed in."""

    code: str
    write_up: str


# For an upload that could not be opened, and for an upload that no run got as far as reading.
UNOPENED, UNSEEN = Version("unopened", "unopened"), Version("unseen", "unseen")


def version_of(files: Mapping[str, bytes], write_up: bytes) -> Version:
    """Returns the digests of a student's files. They are stored, so this must never change."""
    contents = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    code = hashlib.sha256(json.dumps(contents, sort_keys=True).encode())
    return Version(code.hexdigest()[:32], hashlib.sha256(write_up).hexdigest()[:32])


@dataclass(frozen=True)
class Basis:
    """One mark or decision, with the facts as they were when it was made. None is unknown."""

    typed: Typed
    # The attempt that counted.
    work: Version | None
    # What the item was worth. A decision has no worth.
    worth: float | None
    # The latest attempt, and how late the download said that it was.
    latest: Version | None = None
    days_late: int | None = None


@dataclass
class Bases:
    """The basis of each of one student's marks, and the same facts as they stand now."""

    by_item: dict[str, Basis] = field(default_factory=dict)
    # What the latest results show. A mark that we have not seen yet was typed for these.
    work: Version | None = None
    worths: dict[str, float] = field(default_factory=dict)
    latest: Version | None = None
    days_late: int | None = None

    def as_of_now(self, typed: Typed, worth: float | None) -> Basis:
        """Returns the basis of a mark that is given for the latest results."""
        return Basis(typed, self.work, worth, self.latest, self.days_late)

    def basis_of(self, item: str, marks: Marks) -> Basis:
        """Returns the facts that the item's present mark was given for."""
        typed, known = marks.typed[item].tidy(), self.by_item.get(item)
        if known and known.typed == typed:
            return known
        worth, out_of = self.worths.get(item), marks.out_of[item]
        # Whoever edits an old mark has seen the item's new worth. A first mark goes by its row.
        exceeds = out_of is not None and (marks.number(item) or 0) > out_of
        if known or exceeds or out_of is None:
            return self.as_of_now(typed, worth)
        return self.as_of_now(typed, out_of)

    def update(
        self, marks: Marks, items: Items, work: Version, latest: Version, days_late: int | None
    ) -> None:
        """Ties each mark to the facts that it was typed for, and then takes on the new facts."""
        self.worths = self.worths or dict(items.worths)
        for item in marks.with_effect(items):
            basis, shown = self.basis_of(item, marks), self.worths.get(item)
            self.by_item[item] = replace(
                basis,
                # A TA may have said, in the row's out_of, that the mark stands at a new worth.
                worth=shown if marks.out_of[item] == shown else basis.worth,
                work=basis.work or work,
                latest=basis.latest or basis.work or latest,
                days_late=days_late if basis.days_late is None else basis.days_late,
            )
        self.work, self.latest, self.days_late = work, latest, days_late
        self.worths |= items.worths

    def older_worth(self, item: str, marks: Marks, items: Items) -> float | None:
        """Returns what the item was worth when it was marked, if its worth has changed since."""
        then, now = self.basis_of(item, marks).worth, items.worths.get(item)
        # A TA who puts the new worth in the row's out_of says that the mark is out of that.
        if now is None or now in (then, marks.out_of[item]):
            return None
        return then

    def flags(self, marks: Marks, items: Items) -> Iterator[str]:
        """Yields a flag for each mark whose work, worth or lateness has changed since."""
        for_other_work = []
        for item in marks.with_effect(items):
            basis = self.basis_of(item, marks)
            decision = item if items.is_decision(item) else None
            if decision in (DEALT_WITH, ZERO):
                continue  # these two lapse by themselves
            if decision == FIX:
                if basis.latest and self.latest and basis.latest.code != self.latest.code:
                    yield NEW_CODE_AFTER_A_FIX
            elif self._is_for_other_work(item, items, basis):
                for_other_work.append(item)
            if decision in (DAYS_LATE, ADJUSTMENT):
                yield from self._lateness_flags(item, basis, marks)
            if (then := self.older_worth(item, marks, items)) is not None:
                yield _worth_flag(item, marks.number(item) or 0, then, items.worths[item])
        if for_other_work:
            yield (
                f"The work changed after you marked {', '.join(for_other_work)}. The marks still "
                "count. Check them, and change their points or comments to clear this."
            )

    def _is_for_other_work(self, item: str, items: Items, basis: Basis) -> bool:
        """Whether the work that a mark is about has changed since the mark was made."""
        if item == DAYS_LATE and items.is_decision(item):
            # Lateness is about the latest attempt, whichever attempt counts.
            return bool(basis.latest and self.latest and basis.latest != self.latest)
        if not (basis.work and self.work):
            return False
        return marked_part_changed(item, items, basis.work, self.work)

    def _lateness_flags(self, item: str, basis: Basis, marks: Marks) -> Iterator[str]:
        """Yields a flag if the work's lateness has changed since the decision was made."""
        then, now = basis.days_late, self.days_late
        matches_now = item == DAYS_LATE and marks.number(item) == now
        if then is not None and now is not None and then != now and not matches_now:
            yield (
                f"The work was {_how_late(then)} when you set {item} to "
                f"{points(marks.number(item))}, and is now {_how_late(now)}. Your row still "
                f"counts. Empty it, or {HOW_TO_CLEAR}"
            )


def _worth_flag(item: str, mark: float, then: float, now: float) -> str:
    """Returns the flag for a mark whose item was worth `then` and is worth `now`."""
    changed = (
        f"{item} was marked {points(mark)} out of {points(then)}, and is now worth {points(now)}."
    )
    if mark > now:
        return f"{changed} Run `make rescale` to scale it, or give it new points."
    return (
        f"{changed} The mark still counts. Run `make rescale` to scale it, or set its out_of to "
        f"{points(now)}, or {HOW_TO_CLEAR}"
    )


def _how_late(days: int) -> str:
    return f"{counted(days, 'day')} late" if days else "on time"


def marked_part_changed(item: str, items: Items, then: Version, now: Version) -> bool:
    """Whether the part of the work that the item is about has changed."""
    if item in items.manual and items.has_write_up:
        return then.write_up != now.write_up
    return then != now
