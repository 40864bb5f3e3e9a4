"""Files that outlast a run, for a check to read or to give to another run. They stay on disk."""

import hashlib
import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from autograder.rubric.schema import DatasetSpec
from autograder.sandbox.sandbox import Sandbox

MAX_FILES = 10


@dataclass(frozen=True)
class KeptFile:
    """As an argument, it is copied into the program's working folder and passed by `name`."""

    name: str
    path: Path
    digest: str
    # The sets that it was made from. A run on it has their limits, and is as hidden as they are.
    specs: list[DatasetSpec]
    # Whether a run on it is slow.
    large: bool = True


class KeptFiles:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.folders = ExitStack()

    def close(self) -> None:
        """Removes them all."""
        self.folders.close()

    def new_path(self) -> Path:
        """A place that no run can read."""
        return self.folders.enter_context(self.sandbox.scratch()) / "file"

    def take(
        self, working_folder: Path, given: dict[Path, bytes], specs: list[DatasetSpec]
    ) -> list[KeptFile]:
        """What a run that has ended wrote in its working folder or below, largest first."""
        found = sorted(own_files(working_folder), key=lambda pair: (-pair[1], pair[0]))
        written = [
            path
            for path, size in found
            if path not in given or size != len(given[path]) or path.read_bytes() != given[path]
        ]
        return [
            kept(path.relative_to(working_folder).as_posix(), path.replace(self.new_path()), specs)
            for path in written[:MAX_FILES]
        ]


def kept(name: str, path: Path, specs: list[DatasetSpec]) -> KeptFile:
    """The record for a file at one of `new_path`'s places."""
    checksum = hashlib.sha256()
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            checksum.update(chunk)
    return KeptFile(name, path, checksum.hexdigest(), specs)


def own_files(folder: Path) -> Iterator[tuple[Path, int]]:
    """With their sizes. A link could lead to a file that only the grader may read."""
    if folder.resolve() != folder:
        return
    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name) for name in names):
            status = path.lstat()
            if stat.S_ISREG(status.st_mode) and status.st_nlink == 1 and os.access(path, os.R_OK):
                yield path, status.st_size
