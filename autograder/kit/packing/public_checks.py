"""Takes out of an instructor's checks whatever only the items that are not public use."""

import ast
import re
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from autograder.source import FUNCTIONS

# The built-in checks ask for this fixture, so it stays though no check in the file does.
BUILT_IN_FIXTURES = {"evidence"}
# A statement at the top of the file, or one name of an import.
Part = ast.stmt | ast.alias


def only_public(code: bytes, checks: Collection[str]) -> bytes:
    """The file with only these checks, and without the imports, functions and values that only
    the others use. Those become blank lines, so line numbers hold."""
    body = ast.parse(code).body
    parts = [part for node in body for part in _parts_of(node)]
    tests = [node for node in body if isinstance(node, FUNCTIONS) and node.name.startswith("test_")]
    hidden = [test for test in tests if test.name.removeprefix("test_") not in checks]
    of_hidden = _used_from([*hidden], parts)
    rest = [part for part in parts if part not in of_hidden or _runs_unasked(part)]
    left_out = (of_hidden - _used_from(rest, parts)) | {*hidden}
    lines = code.splitlines(keepends=True)
    for node in body:
        kept = [part for part in _parts_of(node) if part not in left_out]
        if len(kept) < len(_parts_of(node)):
            start = min(each.lineno for each in (node, *getattr(node, "decorator_list", ()))) - 1
            lines[start : node.end_lineno] = [b"\n"] * len(lines[start : node.end_lineno])
            if kept and isinstance(node, ast.Import | ast.ImportFrom):
                node.names = [alias for alias in node.names if alias in kept]
                lines[start] = ast.unparse(node).encode() + b"\n"
    return b"".join(lines)


def is_named_in(text: str, path: str) -> bool:
    """Whether some code names this file or folder, with its ending or without."""
    return bool(re.search(rf"(?<![\w-]){re.escape(PurePosixPath(path).stem)}(?![\w-])", text))


def _parts_of(node: ast.stmt) -> list[Part]:
    return [*node.names] if isinstance(node, ast.Import | ast.ImportFrom) else [node]


def _used_from(starts: list[Part], parts: list[Part]) -> set[Part]:
    """These parts, those that define a name which they use, and so on."""
    found = list(starts)
    for part in found:
        names = set(_names_used_in(part))
        found += [other for other in parts if other not in found and names & _defined_by(other)]
    return set(found)


def _defined_by(part: Part) -> set[str]:
    if isinstance(part, ast.alias):
        return {part.asname or part.name.partition(".")[0]}
    if isinstance(part, (*FUNCTIONS, ast.ClassDef)):
        return {part.name}
    stored = (node for node in ast.walk(part) if isinstance(getattr(node, "ctx", 0), ast.Store))
    return {name.id for node in stored for name in ast.walk(node) if isinstance(name, ast.Name)}


def _names_used_in(part: Part) -> Iterator[str]:
    """Its variables, and its parameters and strings, either of which can ask for a fixture."""
    for node in ast.walk(part):
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def _runs_unasked(part: Part) -> bool:
    """Whether it is a fixture that takes part although no check of this file names it."""
    decorators = " ".join(map(ast.unparse, getattr(part, "decorator_list", ())))
    return "autouse" in decorators or bool(_defined_by(part) & BUILT_IN_FIXTURES)
