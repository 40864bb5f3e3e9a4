"""Imports the student's code, whether or not it was written to be imported, and calls it."""

from __future__ import annotations

import ast
import importlib
import io
import os
import sys
import types
from collections.abc import Callable, Iterable, Mapping
from contextlib import redirect_stderr, redirect_stdout, suppress
from numbers import Real

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# How many characters are kept from the end of what a call prints.
KEPT_OUTPUT = 200


class EndOfOutput(io.TextIOBase):
    """Takes the place of standard output, and keeps only the end of what is written."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-KEPT_OUTPUT:]
        return len(text)


class ImportedCode:
    """The student's modules, the program first, imported as far as they would go."""

    def __init__(self, program: Any, helpers: Iterable[str], with_program: bool) -> None:
        # What went wrong in importing them.
        self.errors: list[Exception] = []
        if with_program:
            self._import_program(program.path)
        for name in sorted(set(helpers)):
            if os.path.isfile(os.path.join(os.path.dirname(program.path), f"{name}.py")):
                self._attempt(importlib.import_module, name)
        own = program.own(sys.modules.values())
        self.modules: list[types.ModuleType] = sorted(own, key=lambda m: m.__name__ != "program")

    @property
    def functions(self) -> dict[str, types.FunctionType]:
        """The functions that the student wrote, by names such as "evaluation.computeAccuracy"."""
        return {
            f"{module.__name__}.{name}": value
            for module in self.modules
            for name, value in vars(module).items()
            if isinstance(value, types.FunctionType) and value.__globals__ is vars(module)
        }

    def find(self, name: str) -> Callable[..., Any] | None:
        """Whatever can be called under this name, which may start with its module's."""
        module, _, short = name.rpartition(".")
        found = [vars(m).get(short) for m in self.modules if module in ("", m.__name__)]
        return next(filter(callable, found), None)

    @staticmethod
    def call(function: Callable[..., Any], *arguments: object) -> tuple[Any, str]:
        """What the function returns, and the end of what it prints."""
        output = EndOfOutput()
        with redirect_stdout(output), redirect_stderr(output):
            return function(*arguments), output.text

    def _import_program(self, path: str) -> None:
        module = sys.modules["program"] = types.ModuleType("program")
        module.__file__ = path
        try:
            with open(path, "rb") as file:
                statements = ast.parse(file.read(), path).body
        except (SyntaxError, ValueError) as error:
            self.errors.append(error)
            return

        def execute(statement: ast.stmt) -> None:
            exec(compile(ast.Module([statement], []), path, "exec"), vars(module))

        # One statement at a time, so that a crash does not hide the functions below it.
        for statement in statements:
            if not self._attempt(execute, statement):
                break

    def _attempt(self, action: Callable[[Any], object], argument: object) -> bool:
        """Notes any error. Gives False if the code asked Python to exit."""
        try:
            self.call(action, argument)
        except SystemExit:
            return False
        except Exception as error:
            self.errors.append(error)
        return True


def call_each(program: Any, name: str, calls: list[list[list[object]]]) -> dict[str, Any]:
    """The driver that calls one function with each list of arguments, up to the first crash."""
    sys.argv = [program.path]
    code = program.load([name.rpartition(".")[0]])
    function = code.find(name)
    outcome: dict[str, Any] = {"calls": []}
    if function is None:
        if unreadable := [error for error in code.errors if isinstance(error, SyntaxError)]:
            program.note_crash(unreadable[0])
        return outcome | {"problem": "there is no such function"}
    files = iter(program.arguments)
    for call in calls:
        program.save(outcome)  # tells which call it was, should this one never end
        try:
            outcome["calls"].append(_reported(name, *code.call(function, *_arguments(call, files))))
        except (Exception, SystemExit) as error:
            if _takes_other_arguments(error):
                return outcome | {"problem": str(error)}
            # A name is often missing only because its import failed.
            failed = [each for each in code.errors if isinstance(each, ImportError)]
            program.note_crash(failed[0] if failed and isinstance(error, NameError) else error)
            break
    return outcome


def call_all(program: Any, call: list[list[object]]) -> dict[str, Any]:
    """The driver that calls every function with one list of arguments, and skips any crash."""
    sys.argv = [program.path]
    code = program.load()
    outcome: dict[str, Any] = {"calls": []}
    for name, function in code.functions.items():
        program.save(outcome)
        # A copy each time, since a function may change what it is given.
        arguments = _arguments([_plain(each) for each in call], iter(program.arguments))
        with suppress(Exception, SystemExit):
            outcome["calls"].append(_reported(name, *code.call(function, *arguments)))
    return outcome


def _arguments(call: list[Any], files: Any) -> list[object]:
    """Each value comes in a list of its own, and an empty list stands for the next file."""
    return [value[0] if value else next(files) for value in call]


def _reported(name: str, returned: object, printed: str) -> dict[str, object]:
    return {"function": name, "returned": _plain(returned), "printed": printed}


def _takes_other_arguments(error: BaseException) -> bool:
    """Whether Python refused the call itself, before any of the student's lines ran."""
    step = error.__traceback__
    while step and step.tb_frame.f_code.co_filename == __file__:
        step = step.tb_next
    return isinstance(error, TypeError) and step is None


def _plain(value: Any, depth: int = 8) -> object:
    """The value as JSON can hold it. Anything else becomes its repr."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Real):
        return float(value)
    if depth and isinstance(value, Mapping):
        return {str(key): _plain(part, depth - 1) for key, part in value.items()}
    if depth and isinstance(value, list | tuple | set):
        return [_plain(part, depth - 1) for part in value]
    return repr(value)
