"""Remembers which part of the class this folder's TA marks, and places students in parts."""

from bisect import bisect_right
from dataclasses import dataclass

from autograder.gradebook.identity import Student
from autograder.gradebook.store import Store
from autograder.gradebook.stored import read_remakable, write_stored

PART_FILE = "part.json"


@dataclass(frozen=True)
class Part:
    """One of several equal parts of the class, counted from 1."""

    number: int = 1
    of: int = 1


def chosen_part(store: Store) -> Part:
    """Returns the part that was last chosen on the page."""
    return read_remakable(store.records / PART_FILE, Part) or Part()


def choose_part(store: Store, part: Part) -> None:
    """Remembers the part. A browser cannot, since the page has a new address at each start."""
    write_stored(store.records / PART_FILE, part)


def position_of(student: Student, first_labels: list[str]) -> float:
    """Returns how far down the first class list a student's label comes, from 0 to 1."""
    label = [*student.former_labels, student.label][0].casefold()
    return (max(bisect_right(first_labels, label), 1) - 0.5) / max(len(first_labels), 1)
