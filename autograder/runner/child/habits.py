"""Evens out the differences between a student's laptop and the grader's machine."""

from __future__ import annotations

import builtins
import os
from collections.abc import Callable, Iterator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Builtin:
    """Unlike a function, this does not become a method when pathlib stores it on a class."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.function(*arguments, **keywords)


class Listing:
    """What os.scandir gives, in order of name."""

    def __init__(self, entries: Iterator[os.DirEntry[str]]) -> None:
        self.entries = iter(sorted(entries, key=lambda entry: entry.name))

    def __iter__(self) -> Listing:
        return self

    def __next__(self) -> os.DirEntry[str]:
        return next(self.entries)

    def __enter__(self) -> Listing:
        return self

    def close(self, *_: object) -> None:
        self.entries = iter(())

    __exit__ = close


def sort_listings(notice: Callable[[object], None]) -> None:
    """The order of a folder's files differs between disks, and a verdict must not."""
    listdir, scandir = os.listdir, os.scandir

    def sorted_listdir(path: Any = ".") -> list[str]:
        notice(path)
        return sorted(listdir(path))

    def sorted_scandir(path: Any = ".") -> Listing:
        notice(path)
        return Listing(scandir(path))

    vars(os).update(listdir=Builtin(sorted_listdir), scandir=Builtin(sorted_scandir))


def allow_backslashes() -> None:
    """Joining paths with a backslash is right on Windows."""
    rewrite_paths(lambda path: path.replace("\\", os.sep))


def redirect_own_folders(good: str, bad: str) -> None:
    """Lets a program with its laptop's paths typed in show the rest of its work."""
    import re

    own = re.compile(
        r"(?i)(?:.*/)?(?:[^/]*[^a-z/])?(pos|neg)(?:itive|ative)?(?:[^a-z/.][^/.]*)?(?=/|$)"
    )

    def redirect(path: str) -> str:
        found = own.match(slashed := path.replace("\\", "/"))
        if not found:
            return path
        return (good if found[1].lower() == "pos" else bad) + slashed[found.end() :]

    rewrite_paths(redirect)


def rewrite_paths(rewrite: Callable[[str], str]) -> None:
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
    def __getattr__(self, name: str) -> Absent:
        return self


def forgive_imports(needless: list[str]) -> None:
    """A package that is imported but never used need not be installed here."""
    real_import = builtins.__import__

    def lenient_import(name: str, *arguments: Any, **keywords: Any) -> Any:
        try:
            return real_import(name, *arguments, **keywords)
        except ImportError:
            if name.partition(".")[0] not in needless:
                raise
            return Absent()

    if needless:
        vars(builtins)["__import__"] = lenient_import
