"""Copies of Python and the corpus for an unprivileged user, who cannot enter root's home."""

import shutil
import stat
from collections.abc import Callable
from pathlib import Path

import platformdirs

from autograder.errors import GraderError
from autograder.storage import ensure_folder


def is_open_to_all(path: Path) -> bool:
    """Whether any user can get to this folder or program."""
    return all(step.stat().st_mode & stat.S_IXOTH for step in (path, *path.parents))


def readable_copy(folder: Path, is_whole: Callable[[Path], bool] = Path.is_dir) -> Path:
    """The folder itself if any user can read it, else a lasting copy of the same name."""
    if is_open_to_all(folder):
        return folder
    return shared_folder(
        folder.name, lambda copy: shutil.copytree(folder, copy, dirs_exist_ok=True), is_whole
    )


def shared_folder(
    name: str, fill: Callable[[Path], object], is_whole: Callable[[Path], bool] = Path.is_dir
) -> Path:
    """A folder in the machine's cache that any user can read. `fill` is called only once."""

    def fill_and_open(copy: Path) -> None:
        fill(copy)
        copy.parent.chmod(0o711)  # a copy of an unseen set must not be found by looking around
        for path in (copy, *copy.rglob("*")):
            if not path.is_symlink():
                path.chmod(0o755)

    cache = Path(platformdirs.site_cache_dir("review-autograder"))
    try:
        return ensure_folder(cache / name, fill_and_open, is_whole)
    except OSError as error:
        raise GraderError(
            f"Student code runs as an unprivileged user, who needs a copy of {name} in {cache}. "
            f"That failed ({error}). Mend it, or set AUTOGRADER_WITHOUT=user."
        ) from None
