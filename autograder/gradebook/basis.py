"""What each mark was given for, so that new work or a new weight does not go unnoticed."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from autograder.gradebook.manual_file import Typed
from autograder.gradebook.marks import DEALT_WITH, FIX, Items, Marks
from autograder.text import points


@dataclass(frozen=True)
class Version:
    """Digests of what a student handed in."""

    code: str
    write_up: str


def version_of(files: Mapping[str, bytes], write_up: bytes) -> Version:
    """These are stored, so how they are made must never change."""
    contents = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    code = hashlib.sha256(json.dumps(contents, sort_keys=True).encode())
    return Version(code.hexdigest()[:32], hashlib.sha256(write_up).hexdigest()[:32])


@dataclass(frozen=True)
class Basis:
    typed: Typed
    work: Version | None
    # What the item was worth. A decision has no worth.
    worth: float | None


@dataclass
class Bases:
    """One student's."""

    by_item: dict[str, Basis] = field(default_factory=dict)
    # What the latest results show. A mark that we have not seen yet was typed for these.
    work: Version | None = None
    worths: dict[str, float] = field(default_factory=dict)

    def of(self, item: str, marks: Marks) -> Basis:
        """What the item's present mark was given for."""
        typed, known = marks.typed[item].tidy(), self.by_item.get(item)
        if known and known.typed == typed:
            return known
        worth, out_of = self.worths.get(item), marks.out_of[item]
        # Whoever edits an old mark has seen the item's new worth. A first mark goes by its row.
        exceeds = out_of is not None and (marks.number(item) or 0) > out_of
        return Basis(typed, self.work, worth if known or exceeds or out_of is None else out_of)

    def move_on(self, marks: Marks, work: Version | None, items: Items) -> None:
        """Ties the marks to the results that they were typed for, before new ones replace them."""
        self.work = self.work or work
        self.worths = self.worths or dict(items.worths)
        for item in marks.typed:
            if marks.number(item) is not None or items.is_decision(item):
                basis = self.of(item, marks)
                self.by_item[item] = Basis(basis.typed, basis.work or work, basis.worth)
        self.work, self.worths = work or self.work, self.worths | dict(items.worths)

    def flags(self, marks: Marks, items: Items) -> Iterator[str]:
        """For the marks whose work, or whose item's worth, has changed since."""
        outdated = []
        for item in marks.typed:
            if marks.number(item) is None and not items.is_decision(item):
                continue
            if item == DEALT_WITH and items.is_decision(item):
                continue  # it lapses, and the flags themselves come back
            basis, worth = self.of(item, marks), items.worths.get(item)
            if basis.work and self.work and differs(item, items, basis.work, self.work):
                outdated.append(item)
            if (
                worth is not None
                and basis.worth not in (None, worth)
                and marks.out_of[item] != worth
            ):
                yield (
                    f"{item} was marked {points(marks.number(item))} out of {points(basis.worth)}, "
                    f"and is now worth {points(worth)}. The mark still counts. Change its points "
                    f"or comment, or set its out_of to {points(worth)}, to clear this."
                )
        if outdated:
            yield (
                f"The work changed after you marked {', '.join(outdated)}. The marks still count. "
                "Check them, and change their points or comments to clear this."
            )


def differs(item: str, items: Items, then: Version, now: Version) -> bool:
    """Whether the part of the work that the item is about has changed."""
    if item in items.manual and items.has_write_up:
        return then.write_up != now.write_up
    return then.code != now.code if item == FIX else then != now
