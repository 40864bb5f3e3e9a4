"""Copies of Python and the corpus for an unprivileged user, who cannot enter root's home."""

import os
import shutil
import stat
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import platformdirs

from autograder.errors import GraderError
from autograder.storage import digest, ensure_folder

NOT_NEEDED = shutil.ignore_patterns("site-packages", "test", "idlelib", "config-*", "*.opt-?.pyc")


class Python(NamedTuple):
    executable: Path
    libraries: Path
    is_copy: bool = False


def student_python(as_nobody: bool) -> Python:
    """The interpreter behind our virtual environment, which has none of our packages."""
    prefix = Path(sys.base_prefix).resolve()
    executable = prefix / "bin" / f"python{sysconfig.get_python_version()}"
    if not executable.exists():
        executable = Path(getattr(sys, "_base_executable", sys.executable))
    executable = executable.resolve()
    standard_library = Path(os.__file__).resolve().parent
    libraries = standard_library.parent
    if not as_nobody or (is_reachable(executable) and is_reachable(standard_library)):
        return Python(executable, libraries)

    def fill(copy: Path) -> None:
        inner = copy / libraries.name / standard_library.name
        shutil.copytree(standard_library, inner, ignore=NOT_NEEDED)
        for library in libraries.glob("*.so*"):
            shutil.copy2(library, inner.parent, follow_symlinks=False)
        (copy / "bin").mkdir()
        shutil.copy2(executable, copy / "bin" / "python")

    copy = shelve(f"python-{digest(str(executable), executable.stat().st_mtime)}", fill)
    return Python(copy / "bin" / "python", copy / libraries.name, is_copy=True)


def reachable_copy(folder: Path, is_whole: Callable[[Path], bool] = Path.is_dir) -> Path:
    if is_reachable(folder):
        return folder
    return shelve(
        folder.name, lambda copy: shutil.copytree(folder, copy, dirs_exist_ok=True), is_whole
    )


def is_reachable(path: Path) -> bool:
    return all(step.stat().st_mode & stat.S_IXOTH for step in (path, *path.parents))


def shelve(
    name: str, fill: Callable[[Path], object], is_whole: Callable[[Path], bool] = Path.is_dir
) -> Path:
    def fill_and_open(copy: Path) -> None:
        fill(copy)
        for path in (copy, *copy.rglob("*")):
            if not path.is_symlink():
                path.chmod(0o755)

    shelf = Path(platformdirs.site_cache_dir("review-autograder"))
    try:
        return ensure_folder(shelf / name, fill_and_open, is_whole)
    except OSError as error:
        raise GraderError(
            f"Student code runs as an unprivileged user, who needs a copy of {name} in {shelf}. "
            f"That failed ({error}). Mend it, or set AUTOGRADER_WITHOUT=user."
        ) from None
