"""Picks the part of the grader that the kit runs, by following its imports."""

import ast
import posixpath
from collections.abc import Iterable, Iterator

from autograder.errors import GraderError

# The rest is imported from these, or from a file of checks.
STARTS = ("kit/run.py", "kit/pytest_plugin.py", "sandbox/boot.py", "runner/child/main.py")
# Shared code imports some of these inside a function, which the kit never calls.
STAFF_ONLY = (
    *("bench/", "bundled/", "canvas/", "commands/", "gradebook/", "gradescope/", "marking/"),
    *("kit/packing/", "kit/top/", "verify/", "cli.py", "prepare.py"),
    *("rubric/load.py", "rubric/source.py", "rubric/convert.py"),
    *("sandbox/landlock.py", "sandbox/seccomp.py"),
    *("feedback/templates/report.", "feedback/templates/lecture."),
)


def needed(
    package: dict[str, bytes], starts: Iterable[str], checks: Iterable[bytes], secret: Iterable[str]
) -> dict[str, bytes]:
    """Of the package's files: the modules that these reach, and the data that lies with them."""
    barred = (*STAFF_ONLY, *secret)
    kept = list(dict.fromkeys([*STARTS, *starts]))

    def follow(code: bytes, importer: str) -> None:
        tree = ast.parse(code)
        for node in ast.walk(tree):
            for name in _files_of(node, posixpath.dirname(importer)):
                if name in package and name not in kept:
                    if not name.startswith(barred):
                        kept.append(name)
                    elif node in tree.body:
                        raise GraderError(
                            f"The kit cannot be built: {importer} imports autograder/{name}, "
                            "which students must not have."
                        )

    for code in checks:
        follow(code, "a file of checks")
    for name in kept:
        follow(package[name], name)
        kept += [init for init in _inits_above(name) if init in package and init not in kept]
    for name in package:
        home = next(init for init in _inits_above(name) if init in package)
        is_module = name.endswith(".py") and posixpath.dirname(name) == posixpath.dirname(home)
        if home in kept and not is_module and not name.startswith(barred):
            kept.append(name)
    return {name: package[name] for name in sorted(kept)}


def _files_of(node: ast.AST, folder: str) -> Iterator[str]:
    """The files in the package that this node may import."""
    names = [name.removeprefix("autograder.") for name in _modules_in(node) if _is_ours(name)]
    if isinstance(node, ast.ImportFrom) and node.level:
        names = [f"{folder}.{name}" for name in _modules_in(node) or [a.name for a in node.names]]
    for name in names:
        yield from (name.replace(".", "/") + end for end in (".py", "/__init__.py"))


def _modules_in(node: ast.AST) -> list[str]:
    """The full name of everything in an import that could be a module."""
    if isinstance(node, ast.ImportFrom) and node.module:
        return [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def _is_ours(module: str) -> bool:
    return module.startswith("autograder.")


def _inits_above(name: str) -> Iterator[str]:
    """The __init__.py of each folder that a file is in, nearest first."""
    while name:
        name = posixpath.dirname(name)
        yield posixpath.join(name, "__init__.py")
