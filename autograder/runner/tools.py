"""What runs need besides the student's files. Each part is made when it is first needed."""

import compileall
import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from autograder.dataset import Dataset
from autograder.runner.packages import install
from autograder.sandbox.copies import readable_copy
from autograder.sandbox.sandbox import Sandbox
from autograder.storage import digest

CHILD = Path(__file__).with_name("child")


class Tools:
    """The child's own code, the rubric's packages and the large sets, ready for runs to read."""

    def __init__(self, sandbox: Sandbox, requirements: list[str]) -> None:
        self.sandbox = sandbox
        self.requirements = requirements
        self.cleanup = ExitStack()
        # By a set's root: the folder that runs read, and that folder's inode until it is checked.
        self.places: dict[Path, Path] = {}
        self.unchecked: dict[Path, int] = {}

    def close(self) -> None:
        """Removes the folders that were made for runs."""
        self.cleanup.close()

    @cached_property
    def entry(self) -> Path:
        """The folder from which the child imports its own code, and drivers."""
        if self.sandbox.layers.user:
            os.umask(0o022)  # that user must be able to read what we lay out
        folder = self.cleanup.enter_context(self.sandbox.scratch())
        folder.chmod(0o755)
        _add_package(folder / "_child", _code_at(CHILD / "main.py"))
        return folder

    @cached_property
    def spare_sets(self) -> Path:
        """The folder in which small sets wait between runs. No run can read it."""
        return self.cleanup.enter_context(self.sandbox.scratch())

    @cached_property
    def packages(self) -> list[Path]:
        """The folders that hold the rubric's `packages`."""
        folders = [install(self.requirements)] if self.requirements else []
        return [readable_copy(f) if self.sandbox.layers.user else f for f in folders]

    def driver(self, function: Callable[..., Any]) -> tuple[str, str]:
        """The module and the name under which the child finds this function."""
        path, files = Path(function.__code__.co_filename), driver_files(function)
        package = "_child" if path.parent == CHILD else f"_driver_{digest(files)[:8]}"
        if not (self.entry / package).exists():
            _add_package(self.entry / package, files)
        return f"{package}.{path.stem}", function.__name__

    def readable(self, dataset: Dataset) -> Path:
        """Where student code can read a set that is on disk."""
        assert dataset.root
        if dataset.root not in self.places:
            if not dataset.root.exists():  # another worker is repairing it
                dataset.repair()
            place = readable_copy(dataset.root) if self.sandbox.layers.user else dataset.root
            self.unchecked[dataset.root] = place.stat().st_ino
            self.places[dataset.root] = place
        return self.places[dataset.root]

    def repair_sets(self, datasets: list[Dataset]) -> bool:
        """Checks each of these sets once. Returns whether any worker had to repair one."""
        repaired = False
        for dataset in datasets:
            if dataset.root in self.unchecked:
                place = self.places[dataset.root]
                if not dataset.is_whole(place):
                    dataset.repair()
                    if place != dataset.root:
                        readable_copy(dataset.root, dataset.is_whole)
                repaired |= place.stat().st_ino != self.unchecked[dataset.root]
                del self.unchecked[dataset.root]
        return repaired


def driver_files(function: Callable[..., Any] | None) -> dict[str, bytes]:
    """The code that goes into the child with this driver."""
    return _code_at(Path(function.__code__.co_filename)) if function else {}


@cache
def _code_at(path: Path) -> dict[str, bytes]:
    """The files of the package that a module is in, or the module alone if it is in none."""
    paths = sorted(path.parent.glob("*.py")) if path.with_name("__init__.py").exists() else [path]
    return {"__init__.py": b""} | {each.name: each.read_bytes() for each in paths}


def _add_package(folder: Path, files: dict[str, bytes]) -> None:
    """Writes a package's files into a new folder, and compiles them."""
    folder.mkdir()
    for name, code in files.items():
        (folder / name).write_bytes(code)
    compileall.compile_dir(folder, quiet=2)
