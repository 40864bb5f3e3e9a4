"""What a folder remembers of its merges: whose marks came, and what they said at the time."""

from dataclasses import dataclass, field

from autograder.gradebook.merge_rule import MergedBefore

# Under records/ for the class, and in each student's folder there.
MERGES_FILE = "merges.json"


@dataclass
class Source:
    """Another TA's manual.csv, as it was when it was last merged."""

    # From the file's header. It is empty if the file has none, or has our own.
    folder_id: str
    path: str
    # The student and item of each filled row.
    filled: list[str] = field(default_factory=list)
    # The rows that were for nobody in our class, and the time at which that file was saved.
    waiting: list[str] = field(default_factory=list)
    saved_at: int = 0


@dataclass
class Sources:
    """Every TA whose marks were merged. A source is known by its place in the list."""

    all: list[Source] = field(default_factory=list)

    def find_or_add(self, new: Source) -> int:
        """Returns the number of the source that a file comes from, adding a source if need be."""
        for number, source in enumerate(self.all):
            if source.folder_id == new.folder_id and (new.folder_id or _is_same_ta(source, new)):
                return number
        self.all.append(Source(new.folder_id, new.path))
        return len(self.all) - 1


def _is_same_ta(old: Source, new: Source) -> bool:
    """Whether two files that name no folder are one TA's. Two TAs mark different students."""
    shared = set(old.filled) & set(new.filled)
    if old.path == new.path:
        return 2 * len(shared) >= min(len(old.filled), len(new.filled))
    return 2 * len(shared) > max(len(old.filled), len(new.filled), 2)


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
