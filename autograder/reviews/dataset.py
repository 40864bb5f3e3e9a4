"""Two folders of reviews. Small sets are held in memory; the corpus stays on disk."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from autograder.reviews.metrics import BAD, GOOD, Matrix, tally
from autograder.rubric.schema import DatasetSpec
from autograder.storage import digest

LARGE = 1000


@dataclass(frozen=True)
class Dataset:
    spec: DatasetSpec
    folders: tuple[str, str]
    # Like "pos/12_8.txt": the good folder and then the bad, each sorted, strays included.
    paths: list[str]
    contents: dict[str, bytes] = field(default_factory=dict)
    root: Path | None = None

    @property
    def id(self) -> str:
        return self.spec.id

    @property
    def large(self) -> bool:
        return len(self.paths) > LARGE

    @cached_property
    def reviews(self) -> list[str]:
        return [path for path in self.paths if path.endswith(".txt")]

    @cached_property
    def gold(self) -> str:
        good_folder = self.folders[0] + "/"
        return "".join(GOOD if path.startswith(good_folder) else BAD for path in self.reviews)

    @cached_property
    def sizes(self) -> tuple[int, int]:
        return self.gold.count(GOOD), self.gold.count(BAD)

    @cached_property
    def digest(self) -> str:
        # The corpus is known by its fingerprint, so its names are enough.
        return digest(self.paths, self.contents)

    def text(self, path: str) -> str:
        data = (self.root / path).read_bytes() if self.root else self.contents[path]
        return data.decode(errors="replace")

    def matrix(self, labels: str) -> Matrix:
        return tally(labels[: self.sizes[0]], labels[self.sizes[0] :])


def in_memory(spec: DatasetSpec, folders: dict[str, dict[str, bytes]]) -> Dataset:
    good, bad = folders
    contents = {
        f"{folder}/{name}": files[name]
        for folder, files in folders.items()
        for name in sorted(files)
    }
    return Dataset(spec, (good, bad), list(contents), contents)


def from_folders(spec: DatasetSpec, good: Path, bad: Path) -> Dataset:
    names = (good.name, bad.name) if good.name != bad.name else ("pos", "neg")
    return in_memory(spec, {names[0]: files_in(good), names[1]: files_in(bad)})


def files_in(folder: Path) -> dict[str, bytes]:
    # Finder's .DS_Store must not make one TA's set differ from another's.
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*") if path.is_file()}
