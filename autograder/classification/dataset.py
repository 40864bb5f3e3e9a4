"""A set of labelled examples, with a folder for each class, and the answers for it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from autograder.classification.formulas import RIGHT
from autograder.classification.key import Key
from autograder.classification.matrix import Matrices, Matrix
from autograder.classification.mixes import REFERENCE, formula_mixes
from autograder.classification.numbers import Fractions, Numbers, values
from autograder.classification.rubric import LabelledSpec
from autograder.classification.task import Task
from autograder.dataset import DataPath, Dataset

Set = TypeVar("Set", bound="LabelledSet")


@dataclass(frozen=True)
class LabelledSet(Dataset):
    """Its folders are in the order of the task's labels; with splits, one split after another."""

    spec: LabelledSpec
    task: Task = field(kw_only=True)
    # Gives the set's answer key. A regrade may never need it.
    load_key: Callable[[Any], Key] | None = field(default=None, compare=False, repr=False)

    @cached_property
    def key(self) -> Key:
        """What the right classifier and each mistaken one predict here."""
        return self.load_key(self) if self.load_key else Key()

    @property
    def is_control(self) -> bool:
        """Whether it is an unseen set that holds nothing that the large public set lacks."""
        return False

    @cached_property
    def examples(self) -> list[str]:
        """The paths of the examples, without the stray files beside them."""
        return [path for path in self.paths if path.endswith(".txt")]

    @property
    def files(self) -> list[DataPath]:
        """Every example, class by class, to pass to a program."""
        return [DataPath(self, path) for path in self.examples]

    @property
    def files_to_open(self) -> int:
        """How many files a program must open to read every example."""
        return len(self.examples)

    def name_of(self, index: int) -> str:
        """What the feedback calls an example."""
        return self.examples[index]

    def order_read(self, opened: list[tuple[int, str]]) -> list[tuple[int, str]]:
        """Each example's folder and name, in the order of a program that opened these files."""
        return opened or [
            (self.folder_names.index(folder), name)
            for folder, _, name in (path.rpartition("/") for path in self.examples)
        ]

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """How many examples each folder has."""
        prefixes = [f"{folder}/" for folder in self.folder_names]
        return tuple(sum(path.startswith(each) for path in self.examples) for each in prefixes)

    def sizes_in(self, split: str) -> tuple[int, ...]:
        """How many examples of each class one split has."""
        classes = len(self.task.labels)
        return self.sizes[self.task.splits.index(split) * classes :][:classes]

    @cached_property
    def gold(self) -> str:
        """The letter of each example's true class."""
        letters = self.task.letters * len(self.task.splits)
        return "".join(letter * size for letter, size in zip(letters, self.sizes, strict=True))

    @cached_property
    def labels(self) -> list[str]:
        """The name of the label that the handout's classifier gives each of `files`."""
        return [self.task.by_letter[letter].name for letter in self.key.labels()]

    @cached_property
    def expected(self) -> Numbers:
        """The reference values, by name."""
        if self.spec.expected:
            return dict(zip(self.task.by_name, self.spec.expected, strict=True))
        return self.numbers()

    def matrices(self, mix: str = REFERENCE) -> Matrices:
        """The matrices of a program with this mix of mistakes."""
        of_matrix, _ = formula_mixes(self.task).split(mix)
        return self._outcome(self.key.outcome_of[of_matrix])

    def _outcome(self, place: int) -> Matrices:
        """The matrices at this place among the key's outcomes."""
        names = tuple(label.name for label in self.task.labels)
        return {
            split: Matrix(names, tuple(map(tuple, rows)))
            for split, rows in zip(self.task.splits, self.key.outcomes[place], strict=True)
        }

    def fractions(self, mix: str = REFERENCE) -> Fractions:
        """The fractions behind what a program with this mix of mistakes prints."""
        mixes = formula_mixes(self.task)
        formulas = mixes.formulas(mixes.split(mix)[1])
        return formulas.fractions(self.matrices(mix), self.task.outputs)

    def numbers(self, mix: str = REFERENCE) -> Numbers:
        """What a program with this mix of mistakes prints."""
        return values(self.fractions(mix))

    def numbers_of_outcome(self, place: int, of_formulas: str) -> Numbers:
        """What a mix of mistakes in the formulas prints for one of the key's outcomes."""
        if (place, of_formulas) not in self._numbers:
            formulas = formula_mixes(self.task).formulas(of_formulas)
            numbers = formulas.numbers(self._outcome(place), self.task.outputs)
            self._numbers[place, of_formulas] = numbers
        return self._numbers[place, of_formulas]

    @cached_property
    def _numbers(self) -> dict[tuple[int, str], Numbers]:
        """Naming each student's mistakes asks for the same few thousand."""
        return {}

    def matrices_for(self, labels: str) -> Matrices:
        """The matrices of a classifier that gives the examples these letters."""
        by_folder, start, classes = [], 0, len(self.task.labels)
        for size in self.sizes:
            by_folder.append(labels[start : start + size])
            start += size
        return {
            split: self.task.matrix(by_folder[at * classes :][:classes])
            for at, split in enumerate(self.task.splits)
        }

    def numbers_for(self, labels: str) -> Numbers:
        """What the right formulas give for these letters."""
        return RIGHT.numbers(self.matrices_for(labels), self.task.outputs)

    def why_labelled(self, index: int) -> str:
        """What an example has that settles its label, to follow its name. Empty if unknown."""
        return ""

    def is_blank(self, index: int) -> bool:
        """Whether the handout's classifier finds nothing at all to go on in an example."""
        return False

    def with_files(self: Set, folders: dict[str, dict[str, bytes]]) -> Set:
        """A set with this one's limits and secrecy, but other files, and so with no key."""
        contents = contents_of(folders)
        return replace(
            self,
            folder_names=tuple(folders),
            paths=list(contents),
            contents=contents,
            root=None,
            load_key=None,
        )


def contents_of(folders: dict[str, dict[str, bytes]]) -> dict[str, bytes]:
    """The `contents` of a set that has these files, by folder and name."""
    return {
        f"{folder}/{name}": files[name]
        for folder, files in folders.items()
        for name in sorted(files)
    }
