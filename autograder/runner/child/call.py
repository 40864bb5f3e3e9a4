"""Imports the student's code, whether or not it was written to be imported, and calls it."""

from __future__ import annotations

import ast
import importlib
import os
import sys
import types
from collections.abc import Iterable, Mapping
from contextlib import suppress
from numbers import Real

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def call_function(program: Any, name: str, values: list[list[object]]) -> dict[str, object]:
    """The driver behind `submission.call`. An empty list in `values` stands for the next file."""
    module, _, short = name.rpartition(".")
    sys.argv = [program.path]
    modules, errors = load(program, [module])
    found = [m for m in modules if not module or m.__name__ == module]
    function = next((vars(m)[short] for m in found if callable(vars(m).get(short))), None)
    files = iter(program.arguments)
    arguments = [value[0] if value else next(files) for value in values]
    if function is None:
        unreadable = [error for error in errors if isinstance(error, SyntaxError)]
        if unreadable:
            program.note_crash(unreadable[0])
        return {"problem": "there is no such function"}
    try:
        return {"returned": plain(function(*arguments))}
    except (Exception, SystemExit) as error:
        if isinstance(error, TypeError) and error.__traceback__ and not error.__traceback__.tb_next:
            return {"problem": str(error)}  # it takes other arguments
        # A name is often missing only because its import failed.
        failed = [e for e in errors if isinstance(e, ImportError) and isinstance(error, NameError)]
        program.note_crash(failed[0] if failed else error)
        return {}


def plain(value: Any, depth: int = 8) -> object:
    """As JSON can hold it. Anything else becomes its repr."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Real):
        return float(value)
    if depth and isinstance(value, Mapping):
        return {str(key): plain(part, depth - 1) for key, part in value.items()}
    if depth and isinstance(value, list | tuple | set):
        return [plain(part, depth - 1) for part in value]
    return repr(value)


def load(program: Any, helpers: Iterable[str]) -> tuple[list[types.ModuleType], list[Exception]]:
    """The student's modules, the program first, and whatever went wrong in loading them."""
    module = types.ModuleType("program")
    module.__file__ = program.path
    sys.modules["program"] = module
    names, errors = set(helpers), list[Exception]()
    try:
        with open(program.path, "rb") as file:
            tree = ast.parse(file.read(), program.path)
    except (SyntaxError, ValueError) as error:
        tree, errors = ast.Module([], []), [error]
    for node in ast.walk(tree):  # also those that main() imports
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.add(node.module)
    with suppress(SystemExit):
        # One statement at a time, so that a crash does not hide the functions below it.
        for statement in tree.body:
            try:
                exec(compile(ast.Module([statement], []), program.path, "exec"), vars(module))
            except Exception as error:
                errors.append(error)
    return load_helpers(program, names, errors), errors


def load_helpers(
    program: Any, names: Iterable[str], errors: list[Exception]
) -> list[types.ModuleType]:
    """Imports those that are beside the program, and gives all the student's modules so far."""
    for name in sorted(names):
        if os.path.isfile(os.path.join(os.path.dirname(program.path), f"{name}.py")):
            try:
                with suppress(SystemExit):
                    importlib.import_module(name)
            except Exception as error:
                errors.append(error)
    return sorted(program.own(sys.modules.values()), key=lambda m: m.__name__ != "program")
