"""A set of reviews: a folder of good ones and a folder of bad ones, with the answers for them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from autograder.dataset import DataPath, Dataset, files_in
from autograder.reviews.key import SetKey
from autograder.reviews.metrics import (
    BAD,
    GOOD,
    LABEL_NAMES,
    Fractions,
    Matrix,
    Numbers,
    tally,
    values,
)
from autograder.reviews.rubric import ReviewSpec
from autograder.reviews.task import DEFAULT, Task


@dataclass(frozen=True)
class Reviews(Dataset):
    spec: ReviewSpec
    task: Task = DEFAULT
    # Gives the set's part of the answer key. A regrade may never need it.
    load_key: Callable[["Reviews"], SetKey] | None = field(default=None, compare=False, repr=False)

    @cached_property
    def key(self) -> SetKey:
        """What the reference and each mix of mistakes give here."""
        assert self.load_key
        return self.load_key(self)

    def get_ready(self) -> None:
        """Works out now what diagnosis will need of this set."""
        _ = self.key.labels(), self.places, self.sizes

    def called(self, folder: str) -> str:
        """The good reviews come first."""
        return f"{folder} {'pos good' if folder == self.folder_names[0] else 'neg bad'}"

    @cached_property
    def reviews(self) -> list[str]:
        """The paths of the reviews, without the stray files beside them."""
        return [path for path in self.paths if path.endswith(".txt")]

    @cached_property
    def places(self) -> dict[str, int]:
        """Each review's place in `reviews`, by its file's name."""
        return {path.partition("/")[2]: index for index, path in enumerate(self.reviews)}

    @cached_property
    def gold(self) -> str:
        """Each review's true class."""
        good_folder = self.folder_names[0] + "/"
        return "".join(GOOD if path.startswith(good_folder) else BAD for path in self.reviews)

    @cached_property
    def sizes(self) -> tuple[int, int]:
        """How many reviews are really good, and how many really bad."""
        return self.gold.count(GOOD), self.gold.count(BAD)

    @property
    def files(self) -> list[DataPath]:
        """Every review, the good ones first, to pass to a program."""
        return [DataPath(self, path) for path in self.reviews]

    @property
    def good(self) -> list[DataPath]:
        """The reviews that really are good."""
        return self.files[: self.sizes[0]]

    @property
    def bad(self) -> list[DataPath]:
        """The reviews that really are bad."""
        return self.files[self.sizes[0] :]

    @cached_property
    def labels(self) -> list[str]:
        """What the handout's classifier calls each of `files`: good, bad or NONE."""
        return [LABEL_NAMES[label] for label in self.key.labels()]

    @property
    def expected(self) -> Numbers:
        """The reference values, by name."""
        if self.spec.expected:
            return dict(zip(self.key.outputs, self.spec.expected, strict=True))
        return self.numbers()

    def fractions(self, row: int = 0) -> Fractions:
        """The fractions behind what this row of the key prints."""
        return self.key.fractions(self.key.outcome_of_row[row])

    def numbers(self, row: int = 0) -> Numbers:
        """What this row of the key prints."""
        return values(self.fractions(row))

    def matrix(self, labels: str) -> Matrix:
        """The confusion matrix for these labels."""
        return tally(labels[: self.sizes[0]], labels[self.sizes[0] :])

    def numbers_of(self, labels: str) -> Numbers:
        """What the right formulas give for these labels."""
        return self.matrix(labels).numbers(self.task.outputs)


def in_memory(spec: ReviewSpec, folders: dict[str, dict[str, bytes]]) -> Reviews:
    """A set of these files, by folder and name. The good folder comes first."""
    contents = {
        f"{folder}/{name}": files[name]
        for folder, files in folders.items()
        for name in sorted(files)
    }
    return Reviews(spec, tuple(folders), list(contents), contents)


def from_folders(spec: ReviewSpec, good: Path, bad: Path) -> Reviews:
    """A set of the files in two folders."""
    names = (good.name, bad.name) if good.name != bad.name else ("pos", "neg")
    return in_memory(spec, {names[0]: files_in(good), names[1]: files_in(bad)})
