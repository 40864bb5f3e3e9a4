"""The two ways into a job's entry: in a new Python, or in a fork of the server.

A fork is faster, and has its own random state, environment and open files. A new Python is needed
on macOS and Windows, and when a student's file is named like a module that is already imported.
"""

import _thread
import atexit
import gc
import importlib
import io
import os
import sys
from contextlib import suppress

from autograder.sandbox.job import Job

COLD_START = "import sys; sys.path[0] = sys.argv[1]; from _child.main import main; main()"


def cold_command(job: Job) -> list[str]:
    """The command that runs the job in a new Python."""
    return [sys.executable, "-S", "-B", "-c", COLD_START, job.entry, *job.arguments]


class WarmStart:
    """Keeps the entry imported, and makes a forked child look like a new Python."""

    def __init__(self, entry: str, modules: set[str], path: list[str]) -> None:
        """`modules` and `path` are those from before the server imported its own code."""
        self.entry = entry
        self.path = [entry, *path]
        self.settings = _read_at_start(dict(os.environ))
        # A child that wants one of the server's modules imports it anew.
        self.hidden = {name: sys.modules.pop(name) for name in set(sys.modules) - modules}
        sys.path[:] = self.path
        importlib.import_module("_child.main")
        sys.path_importer_cache.pop(entry, None)
        self.imported = {name.lower() for name in sys.modules}
        atexit._clear()
        gc.freeze()  # a collection in the child would copy every page that it looks at

    def suits(self, job: Job) -> bool:
        """Whether the job would run just as it does in a new Python."""
        return (
            job.entry == self.entry
            and _read_at_start(job.environment) == self.settings
            # A student's own string.py must not lose to the module that is imported already.
            and self.imported.isdisjoint(
                name.lower().removesuffix(".py") for name in os.listdir(job.working_folder)
            )
        )

    def restore_modules(self) -> None:
        """Gives the watcher its own modules back, once it has forked the child."""
        sys.modules.update(self.hidden)

    def enter(self, job: Job) -> None:
        """Gives the child the job's environment and arguments, just before the entry runs."""
        for name in os.environ.keys() - job.environment.keys() - {"LC_CTYPE"}:
            del os.environ[name]
        os.environ.update(job.environment)
        sys.argv[:] = ["-c", job.entry, *job.arguments]


def exit_early(code: object) -> None:
    """Skips Python's shutdown, the slowest part of a short run, if it has nothing to do."""
    with suppress(Exception):  # the shutdown will report what is wrong
        if isinstance(code, int | None) and not _has_work_at_exit():
            for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
                if stream:
                    stream.flush()
            os._exit(code or 0)
    gc.unfreeze()  # or the shutdown would not free, and so not flush, what they refer to


def _has_work_at_exit() -> bool:
    """Whether the program left a thread, an exit handler, an open file or any other __del__."""
    if atexit._ncallbacks() or _thread._count() or "threading" in sys.modules:
        return True
    made = gc.get_objects()  # the frozen ones are left out
    kinds = {kind for kind in set(map(type, made)) if hasattr(kind, "__del__")}
    return not all(isinstance(one, io.IOBase) and one.closed for one in made if type(one) in kinds)


def _read_at_start(environment: dict[str, str]) -> dict[str, str]:
    """The variables that it is too late to set in a running Python."""
    early = ("PYTHON", "LD_", "LANG", "LC_ALL", "TZ", "MALLOC_")
    return {name: value for name, value in environment.items() if name.startswith(early)}
