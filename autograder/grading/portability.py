"""Makes what works on a student's own computer work here too. That costs only a word of advice."""

import ast
import posixpath
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from autograder.grading.f_strings import for_any_python
from autograder.runner.records import Paths, Request
from autograder.source import NOT_EVERYWHERE, parse, read_source

PATH_ADVICE = {
    "slash": "Your program works only if each folder's name ends in a slash. Joining paths with "
    "pathlib works either way.",
    "backslash": "Your program counts on backslashes in paths, which works on Windows only. "
    "Joining and splitting paths with pathlib works everywhere.",
}
# Methods of a string that take a path apart.
SPLITTERS = {"split", "rsplit", "partition", "rpartition", "startswith", "endswith"} | {
    *("find", "rfind", "index", "rindex")
}


class Portable:
    """A student's files and the settings for a run, adjusted to work as they did at home."""

    def __init__(self, files: dict[str, bytes], program: str) -> None:
        self.source = source = read_source(files, program)
        self.respelt: dict[str, bytes] = {}
        # A helper comes to light only once the file that imports it can be read.
        while respelt := {
            name: code
            for name in source.unreadable
            if name not in self.respelt and (code := for_any_python(files[name])) != files[name]
        }:
            self.respelt |= respelt
            files = files | respelt
            self.source = source = read_source(files, program)
        self.folder = posixpath.dirname(program)
        self.other_case = dict(self.names_in_another_case(files))
        self.files = files | {typed: files[real] for typed, real in self.other_case.items()}
        self.settings = {
            "unused_imports": source.unused_imports(),
            "own_packages": sorted(source.own_packages),
        }

    def ways_to_pass_folders(self) -> Iterator[Paths]:
        """The ways to spell a folder's path that this program may need, the plainest first."""
        yield from ("plain", "slash")
        if "\\" in self.source.text:
            yield "backslash"

    def applied_to(self, request: Request, paths: Paths) -> Request:
        """The request with the files and settings that this program needs."""
        files = self.files | self.with_slashes if paths == "backslash" else self.files
        return replace(request, files=files, paths=paths, settings=self.settings)

    def advice(self) -> Iterator[str]:
        """What the student could do to be less tied to their own computer."""
        if unused := sorted(NOT_EVERYWHERE.intersection(self.source.unused_imports())):
            yield f"You import {', '.join(unused)} without using it. Not every computer has it."
        for name in self.respelt:
            yield (
                f"An f-string in {name} needs Python 3.12 or later. Older versions allow no "
                "backslash between its braces, and only the other kind of quotation mark."
            )
        for typed, real in self.other_case.items():
            yield f"Your program says {typed}, but the file is {real}. On Linux, capitals matter."
        for package in sorted(self.source.own_packages):
            yield (
                f"You import your own file through `{package}`, which works only if Python starts "
                "in the folder above. A file beside your program needs only its own name."
            )

    def names_in_another_case(self, files: dict[str, bytes]) -> Iterator[tuple[str, str]]:
        """Yields each file name that the code types in the wrong case, with the real name."""
        real = {name.lower(): name for name in files if not name.endswith(".py")}
        for text in self.source.strings() if real else ():
            typed = posixpath.normpath(posixpath.join(self.folder, text.replace("\\", "/")))
            if typed not in files and typed.lower() in real:
                yield typed, real[typed.lower()]

    @cached_property
    def with_slashes(self) -> dict[str, bytes]:
        """The code, changed to look for a slash wherever it looks for a backslash in a path."""
        if sys.platform == "win32":
            return {}
        return {
            name: _with_slashes(self.files[name])
            for name in self.source.names
            if name in self.files
        }


def _with_slashes(code: bytes) -> bytes:
    """One file's code, with a slash for each backslash that it looks for in a path."""
    tree = parse(code)
    lines = code.removeprefix(b"\xef\xbb\xbf").splitlines(keepends=True)
    found = [part for node in ast.walk(tree) for part in _sought_in_a_path(node)] if tree else []
    for part in sorted(found, key=lambda part: -part.col_offset):
        if part.lineno == part.end_lineno:
            line, start, end = lines[part.lineno - 1], part.col_offset, part.end_col_offset
            text = line[start:end]
            text = text.replace(b"\\" if text[:1] in b"rR" else b"\\\\", b"/")
            lines[part.lineno - 1] = line[:start] + text + line[end:]
    return b"".join(lines)


def _sought_in_a_path(node: ast.AST) -> Iterator[ast.Constant]:
    """The string with a backslash that this node searches for or splits at, if there is one."""
    match node:
        case ast.Call(
            func=ast.Attribute(attr=method, value=owner), args=[ast.Constant() as text, *_]
        ):
            if method in SPLITTERS and getattr(owner, "id", "") != "re" and "\\" in str(text.value):
                yield text
        case ast.Compare(left=ast.Constant() as text, ops=[ast.In() | ast.NotIn()]):
            if "\\" in str(text.value):
                yield text
