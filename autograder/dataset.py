"""Folders of files to run a program on. Small sets are held in memory; large ones stay on disk."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path

from autograder.rubric.schema import DatasetSpec
from autograder.storage import digest

LARGE = 1000


@dataclass(frozen=True)
class Dataset:
    spec: DatasetSpec
    folder_names: tuple[str, ...]
    # Like "folder/name": folder by folder, each sorted.
    paths: list[str]
    contents: dict[str, bytes] = field(default_factory=dict)
    root: Path | None = None

    def __getstate__(self) -> dict[str, object]:
        """Nothing that is cached goes to a worker, whose first run would have to wait for it."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def id(self) -> str:
        """Its name in the rubric."""
        return self.spec.id

    @property
    def title(self) -> str:
        """Its name for students."""
        return self.spec.title

    @property
    def unseen(self) -> bool:
        """Whether students must learn nothing of what it holds."""
        return self.spec.unseen

    @property
    def large(self) -> bool:
        """Whether a run on it is slow enough to be worth avoiding."""
        return len(self.paths) > LARGE

    @property
    def folders(self) -> list["DataPath"]:
        """Its folders, to pass to a program."""
        return [DataPath(self, name) for name in self.folder_names]

    @property
    def arguments(self) -> list["DataPath"]:
        """What a program that reads the whole set is given."""
        return self.folders

    @cached_property
    def digest(self) -> str:
        """Changes with its content. A set on disk has been verified, so its names are enough."""
        return digest("\n".join(self.paths), self.contents)

    def text(self, path: str) -> str:
        """What one of its files says."""
        if not self.root:
            return self.contents[path].decode(errors="replace")
        with open(f"{self.root}/{path}", "rb", buffering=0) as file:  # pathlib would be slower
            return file.read().decode(errors="replace")

    def called(self, folder: str) -> str:
        """The words that a student may use for one of its folders."""
        return folder

    def is_whole(self, root: Path) -> bool:
        """Whether this copy of a set on disk can still be trusted."""
        return root.is_dir()

    def repair(self) -> None:
        """Makes `root` whole again, for a set that was not checked when it was loaded."""


@dataclass(frozen=True)
class DataPath:
    """A file or folder of a set. A program gets its real path, and is seen to print `path`."""

    dataset: Dataset = field(repr=False)
    path: str

    def __str__(self) -> str:
        return self.path

    @property
    def in_kit(self) -> str:
        """Where a student finds it. The kit holds the small sets, each in a folder."""
        return f"{self.dataset.id}-test/{self.path}" if self.dataset.contents else self.path

    @property
    def text(self) -> str:
        """What the file says."""
        return self.dataset.text(self.path)


def files_under(folder: Path, prefix: str = "") -> dict[str, bytes]:
    """The files at any depth, by `prefix` and their paths from the folder. None is hidden."""
    return {
        f"{prefix}{relative.as_posix()}": path.read_bytes()
        for path in sorted(folder.rglob("*"))
        for relative in [path.relative_to(folder)]
        if path.is_file() and not any(part.startswith((".", "__pyc")) for part in relative.parts)
    }


def files_in(folder: Path) -> dict[str, bytes]:
    """By name. Finder's .DS_Store must not make one TA's set differ from another's."""
    return {path.name: path.read_bytes() for path in sorted(folder.glob("[!.]*")) if path.is_file()}
