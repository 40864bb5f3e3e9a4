"""The Python that student code runs on, and the environment that it starts with."""

import hashlib
import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from autograder.sandbox.copies import is_open_to_all, shared_folder

NOT_NEEDED = shutil.ignore_patterns("site-packages", "test", "idlelib", "config-*", "*.opt-?.pyc")


@dataclass(frozen=True)
class Interpreter:
    """A Python outside any virtual environment, so with none of the grader's packages."""

    executable: Path
    # Holds the standard library, and the shared libraries that come with it.
    libraries: Path
    is_copy: bool = False

    def environment(self) -> dict[str, str]:
        """All the environment variables that a process of this Python inherits."""
        kept = ("SYSTEMROOT", "LD_LIBRARY_PATH")
        return {
            "PATH": os.pathsep.join([str(self.executable.parent), os.defpath]),
            "USER": "student",
            # With UTF-8 as the default, a missing encoding= costs nothing on any system.
            "PYTHONUTF8": "1",
            # Every run orders its sets alike, so no verdict depends on luck.
            "PYTHONHASHSEED": "0",
            # Numerical libraries then use one core, and scikit-learn needs no shared memory.
            "OMP_NUM_THREADS": "1",
            "JOBLIB_MULTIPROCESSING": "0",
            **{name: os.environ[name] for name in kept if name in os.environ},
            **({"LD_LIBRARY_PATH": str(self.libraries)} if self.is_copy else {}),
        }


def find_interpreter(for_other_user: bool) -> Interpreter:
    """The Python behind the grader, or a copy of it if the other user cannot read it."""
    executable = Path(sys.base_prefix, "bin", "python{}.{}".format(*sys.version_info))
    if not executable.exists():
        executable = Path(getattr(sys, "_base_executable", sys.executable))
    executable = executable.resolve()
    standard_library = Path(os.__file__).resolve().parent
    if for_other_user and not (is_open_to_all(executable) and is_open_to_all(standard_library)):
        return _copy_of(executable, standard_library)
    return Interpreter(executable, standard_library.parent)


def _copy_of(executable: Path, standard_library: Path) -> Interpreter:
    """A copy of this Python, without its packages, that any user can read."""
    libraries = standard_library.parent

    def fill(copy: Path) -> None:
        inner = copy / libraries.name / standard_library.name
        shutil.copytree(standard_library, inner, ignore=NOT_NEEDED)
        for library in libraries.glob("*.so*"):
            shutil.copy2(library, inner.parent, follow_symlinks=False)
        (copy / "bin").mkdir()
        shutil.copy2(executable, copy / "bin" / "python")

    build = f"{executable} {executable.stat().st_mtime}".encode(errors="replace")
    copy = shared_folder(f"python-{hashlib.sha256(build).hexdigest()[:32]}", fill)
    return Interpreter(copy / "bin" / "python", copy / libraries.name, is_copy=True)
