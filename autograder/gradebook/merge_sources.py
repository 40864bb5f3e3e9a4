"""What a folder remembers of its merges: whose marks came, and what they said at the time."""

from dataclasses import dataclass, field
from pathlib import Path

from autograder.gradebook.folder import RECORDS
from autograder.gradebook.merge_rule import MergedBefore

# Under records/ for the class, and in each student's folder there.
MERGES_FILE = "merges.json"


@dataclass
class Source:
    """Another TA's manual.csv, as it was when it was last merged."""

    # From the file's header. It is empty if the file has none, or has our own.
    folder_id: str
    path: str
    # By student and item, a digest of each mark that was new to us when it came.
    brought: dict[str, str] = field(default_factory=dict)
    # The rows that were for nobody in our class, and the time at which that file was saved.
    waiting: list[str] = field(default_factory=list)
    saved_at: int = 0


@dataclass
class Sources:
    """Every TA whose marks were merged. A source is known by its place in the list."""

    all: list[Source] = field(default_factory=list)

    def find_or_add(self, new: Source, filled: dict[str, str]) -> int:
        """Returns the number of the source that a file comes from, adding a source if need be.

        `filled` is like `brought`, but has every mark in the file.
        """
        for number, old in enumerate(self.all):
            if old.folder_id == new.folder_id and (new.folder_id or _is_same_ta(old, new, filled)):
                return number
        self.all.append(Source(new.folder_id, new.path))
        return len(self.all) - 1


def _is_same_ta(old: Source, new: Source, filled: dict[str, str]) -> bool:
    """Whether two files that name no folder are one TA's. Two TAs mark different students.

    Marks that the old file did not bring are no evidence, since any copy of ours has those.
    """
    still_filled = old.brought.keys() & filled.keys()
    if old.path == new.path:
        is_in_a_folder = (Path(new.path).parent / RECORDS).is_dir()
        return is_in_a_folder or not new.brought or 2 * len(still_filled) >= len(old.brought)
    is_any_unchanged = any(old.brought[cell] == filled[cell] for cell in still_filled)
    return is_any_unchanged and 2 * len(still_filled) > len(old.brought)


@dataclass
class FromSource:
    """One student's rows in another TA's file, as they were at our earlier merges."""

    # The count of that folder's saves for the student, then the time at which the file was saved.
    age: tuple[int, int] = (0, 0)
    by_item: dict[str, MergedBefore] = field(default_factory=dict)


@dataclass
class StudentMerges:
    """What the merges brought for one student."""

    by_source: dict[int, FromSource] = field(default_factory=dict)
    # For the revision of each row that was taken, the file that it came from.
    taken_from: dict[str, str] = field(default_factory=dict)
