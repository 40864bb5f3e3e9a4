"""Evens out the differences between a student's laptop and the grader's machine."""

from __future__ import annotations

import builtins
import os
import sys
import types
from collections.abc import Callable, Iterator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Builtin:
    """Wraps a function so that, like a built-in, it is no method when stored on a class."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.function(*arguments, **keywords)


class SortedEntries:
    """What os.scandir gives, in order of name."""

    def __init__(self, entries: Iterator[os.DirEntry[str]]) -> None:
        self.entries = iter(sorted(entries, key=lambda entry: entry.name))

    def __iter__(self) -> SortedEntries:
        return self

    def __next__(self) -> os.DirEntry[str]:
        return next(self.entries)

    def __enter__(self) -> SortedEntries:
        return self

    def close(self, *_: object) -> None:
        self.entries = iter(())

    __exit__ = close


def sort_listings(notice: Callable[[object], None]) -> None:
    """Makes folders list their files by name. The order differs by disk; a verdict must not."""
    listdir, scandir = os.listdir, os.scandir

    def sorted_listdir(path: Any = ".") -> list[str]:
        notice(path)
        return sorted(listdir(path))

    def sorted_scandir(path: Any = ".") -> SortedEntries:
        notice(path)
        return SortedEntries(scandir(path))

    vars(os).update(listdir=Builtin(sorted_listdir), scandir=Builtin(sorted_scandir))


def allow_backslashes() -> None:
    """Makes a backslash work as a separator in paths, as it does on Windows."""
    rewrite_paths(lambda path: path.replace("\\", os.sep))


def rewrite_paths(rewrite: Callable[[str], str]) -> None:
    """Passes every path that the program opens or lists through this function."""

    def converting(function: Callable[..., Any]) -> Builtin:
        def convert(path: Any, *arguments: Any, **keywords: Any) -> Any:
            if isinstance(path, str | os.PathLike):
                path = rewrite(str(os.fspath(path)))
            return function(path, *arguments, **keywords)

        return Builtin(convert)

    # In this order, since glob keeps its own hold on what it finds in os.
    for name, functions in (
        ("os", ["listdir", "scandir", "stat", "lstat", "chdir"]),
        ("builtins", ["open"]),
        ("io", ["open"]),
        ("glob", ["glob", "iglob"]),
    ):
        module = __import__(name)
        vars(module).update({each: converting(getattr(module, each)) for each in functions})


class Absent:
    """Stands in for a module that is imported, never used, and not installed here."""

    def __getattr__(self, name: str) -> Absent:
        return self


def forgive_imports(unused: list[str], work: str) -> None:
    """Lets an import succeed without its module, if the student never uses the module."""
    real_import = builtins.__import__

    def is_own(importer: dict[str, Any]) -> bool:
        return str(importer.get("__file__")).startswith(work)

    def lenient_import(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        top, own = name.partition(".")[0], is_own(globals or {})
        try:
            module = real_import(name, globals, locals, fromlist, level)
        except ImportError:
            if not (own and top in unused):
                raise
            return Absent()
        lacking = [n for n in fromlist or () if f"{top}.{n}" in unused and not hasattr(module, n)]
        if own and lacking:
            return types.SimpleNamespace(**vars(module), **dict.fromkeys(lacking))
        return module

    if unused:
        vars(builtins)["__import__"] = lenient_import


def add_packages(names: list[str], folder: str) -> None:
    """Makes the program's folder importable under these names, as it is in an editor.

    An editor starts Python at the top of a repo, where the program's folder is a package.
    """
    for name in names:
        while name:
            package = sys.modules.setdefault(name, types.ModuleType(name))
            package.__path__ = [folder]
            parent, _, last = name.rpartition(".")
            if parent:
                setattr(sys.modules.setdefault(parent, types.ModuleType(parent)), last, package)
            name = parent
