"""A set of reviews: a folder of good ones and a folder of bad ones, with the answers for them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import cast

from autograder.classification.dataset import LabelledSet, contents_of
from autograder.classification.key import Key
from autograder.classification.task import Task
from autograder.dataset import DataPath, files_in
from autograder.reviews.rubric import ReviewSpec
from autograder.reviews.task import DEFAULT, Words, classification_task
from autograder.text import quoted

MOST_WORDS_NAMED = 3


@dataclass(frozen=True, kw_only=True)
class ReviewKey(Key):
    # For each group: how many of its words count as good, and how many as bad.
    counts: Sequence[Sequence[int]] = ()


@dataclass(frozen=True)
class Reviews(LabelledSet):
    spec: ReviewSpec
    task: Task = field(default=classification_task(DEFAULT), kw_only=True)
    words: Words = field(default_factory=Words)

    @property
    def is_control(self) -> bool:
        return bool(self.spec.generate and self.spec.generate.control)

    @cached_property
    def places(self) -> dict[str, int]:
        """Each review's place in `examples`, by its file's name."""
        return {path.partition("/")[2]: index for index, path in enumerate(self.examples)}

    @property
    def good(self) -> list[DataPath]:
        """The reviews that really are good."""
        return self.files[: self.sizes[0]]

    @property
    def bad(self) -> list[DataPath]:
        """The reviews that really are bad."""
        return self.files[self.sizes[0] :]

    def counts(self, index: int) -> Sequence[int]:
        """How many good words, and how many bad ones, the handout finds in a review."""
        return cast(ReviewKey, self.key).counts[self.key.groups[index]]

    def called(self, folder: str) -> str:
        return f"{folder} {'pos good' if folder == self.folder_names[0] else 'neg bad'}"

    def why_labelled(self, index: int) -> str:
        good, bad = self.counts(index)
        return f"has {good} {_named(self.words.good)} and {bad} {_named(self.words.bad)}"

    def is_blank(self, index: int) -> bool:
        return not any(self.counts(index))


def in_memory(spec: ReviewSpec, folders: dict[str, dict[str, bytes]]) -> Reviews:
    """A set of these files, by folder and name. The good folder comes first."""
    contents = contents_of(folders)
    return Reviews(spec, tuple(folders), list(contents), contents)


def from_folders(spec: ReviewSpec, good: Path, bad: Path) -> Reviews:
    """A set of the files in two folders."""
    names = (good.name, bad.name) if good.name != bad.name else ("pos", "neg")
    return in_memory(spec, {names[0]: files_in(good), names[1]: files_in(bad)})


def _named(words: Sequence[str]) -> str:
    """A class's words, short enough to follow a count."""
    return quoted(words, "or") if len(words) <= MOST_WORDS_NAMED else f'words like "{words[0]}"'
