"""Sets with a training and a test split, for an assignment that fits a model."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from autograder.dataset import DataPath, Dataset
from autograder.errors import GraderError
from autograder.reviews import corpus, made_up
from autograder.reviews.assignment import CorpusAssignment
from autograder.reviews.key import Mistake
from autograder.reviews.metrics import DEFAULT_OUTPUTS, Numbers
from autograder.reviews.rubric import ReviewSpec
from autograder.storage import cache_folder, digest, ensure_folder

if TYPE_CHECKING:
    from autograder.rubric.source import RubricFile

FOLDERS = tuple(corpus.FINGERPRINTS)
REAL_FOLDER = "corpus-both"
# The ten numbers, in the order of a set's `expected`.
OUTPUTS = [f"{split}_{name}" for split in ("train", "test") for name in DEFAULT_OUTPUTS]


class Way(NamedTuple):
    """One way to get ten numbers, by the ids of its mistakes."""

    # In which rows are fitted on, and how.
    model: tuple[str, ...]
    # In the formulas, and in which number is printed where.
    arithmetic: tuple[str, ...]


@dataclass(frozen=True)
class Splits(Dataset):
    """Its `folders` end in train/pos, train/neg, test/pos and test/neg."""

    spec: ReviewSpec
    # What each of the assignment's `ways` prints here. For made-up sets only.
    outcomes: list[list[float | None]] = field(default_factory=list, repr=False)

    @cached_property
    def digest(self) -> str:
        assert self.root
        return digest(self.root.name, self.paths)

    @property
    def is_real(self) -> bool:
        """Whether these are the corpus's reviews, and not made-up ones."""
        return bool(self.spec.corpus)

    @property
    def expected(self) -> Numbers:
        """The reference values, by name."""
        return dict(zip(OUTPUTS, self.spec.expected or self.outcomes[0], strict=True))

    def numbers(self, way: int) -> Numbers:
        """What the way in this place of `ways` prints."""
        return dict(zip(OUTPUTS, self.outcomes[way], strict=True))

    def is_whole(self, root: Path) -> bool:
        return corpus.is_whole(root, FOLDERS)


def load_splits(spec: ReviewSpec, data: Path | None) -> Splits:
    """The set is written to the cache once, and every run is pointed to it."""
    if spec.made_up is None:
        root = cache_folder() / REAL_FOLDER
        paths = corpus.fill_cache(root, corpus.makers_folders(spec), data)
        return Splits(spec, FOLDERS, paths, root=root)
    seed, code = spec.made_up, Path(made_up.__file__).read_bytes()
    root = cache_folder() / "made-up" / digest(seed, spec.unseen, code, corpus.CLASS_SIZE)
    # Another user can enter this folder, but cannot see which sets it has.
    root.parent.mkdir(mode=0o711, parents=True, exist_ok=True)

    def fill(place: Path) -> None:
        print(f"Writing the reviews of {spec.title} (once)", file=sys.stderr)
        corpus.unpack(made_up.made_up(seed, spec.unseen), place)

    ensure_folder(root, fill, lambda place: corpus.is_whole(place, FOLDERS))
    return Splits(spec, FOLDERS, corpus.paths_in(root, FOLDERS), root=root)


@dataclass(frozen=True, kw_only=True)
class SplitsAssignment(CorpusAssignment):
    datasets: Mapping[str, Splits] = field(default_factory=dict)
    # Fewest mistakes first, so the first is the reference.
    ways: list[Way] = field(default_factory=list)
    # The words for the mistakes of arithmetic.
    mistakes: dict[str, Mistake] = field(default_factory=dict)

    def load_data(self, file: "RubricFile", data: Path | None) -> "SplitsAssignment":
        from autograder.reviews.solution import bayes_key

        bayes_key.check_sets(file, self.rubric)
        datasets = {spec.id: load_splits(spec, data) for spec in self.rubric.datasets}
        ways, mistakes = bayes_key.ways_and_mistakes()
        for name, dataset in datasets.items():
            if not dataset.is_real:
                datasets[name] = replace(dataset, outcomes=bayes_key.outcomes(dataset))
        return replace(self, datasets=datasets, ways=ways, mistakes=mistakes)

    def public_data(self) -> Any:
        public = {name: each.outcomes for name, each in self.datasets.items() if not each.unseen}
        return {"outcomes": public, "ways": self.ways, "mistakes": self.mistakes}

    def load_public_data(self, public: Any, data: Path | None) -> "SplitsAssignment":
        datasets = {
            spec.id: replace(load_splits(spec, data), outcomes=public["outcomes"][spec.id])
            for spec in self.rubric.datasets
            if data or not spec.corpus
        }
        ways = [Way(*map(tuple, way)) for way in public["ways"]]
        mistakes = {name: Mistake(*values) for name, values in public["mistakes"].items()}
        return replace(self, datasets=datasets, ways=ways, mistakes=mistakes)

    def handout(self) -> tuple[str, list[str]]:
        raise GraderError("This assignment has no editions, so its handout stays as it is.")

    @property
    def example_arguments(self) -> list[DataPath]:
        # The model's program takes the student's own table, not a set.
        return []
