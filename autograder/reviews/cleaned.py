"""The part of the answer key that says what cleaning leaves of each small public review."""

from dataclasses import dataclass, field

from autograder.dataset import DataPath
from autograder.reviews.dataset import Reviews

MOST_PRACTICE_FILES = 60


@dataclass(frozen=True)
class CleanedTexts:
    """Each text has one space between its words."""

    # By the review's name in the kit.
    right: dict[str, str] = field(default_factory=dict)
    # By mix of mistakes, fewest first: one text for each of the practice files.
    by_mix: dict[str, list[str]] = field(default_factory=dict)
    # For each piece of those reviews that looks like a word that counts: whether it does.
    counted: dict[str, bool] = field(default_factory=dict)

    def find_counted(self, mix: str, texts: list[str]) -> set[str] | None:
        """The texts in which a word counts. None unless they are known, and the mix is empty."""
        can_tell = not mix and self.counted.keys() >= set(texts)
        return {text for text in texts if self.counted[text]} if can_tell else None


def practice_files(sets: list[Reviews]) -> list[DataPath]:
    """The reviews that single functions are tried on, shortest first."""
    files = [file for dataset in sets if dataset.contents for file in dataset.files]
    return sorted(files, key=lambda file: len(file.text))[:MOST_PRACTICE_FILES]
