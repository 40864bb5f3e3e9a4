"""The driver that runs a program and makes the record of that run. ../record.py reads it.

It notes what the program opened, what its functions took and returned, and the values that they
held when they ended, crashed or were stopped. Every bound is a count, so the record is the same on
any machine.
"""

from __future__ import annotations

import os
import sys
from contextlib import suppress

from .own_folders import lead_to_given_folders
from .table import LargestTable
from .values import OTHER, Values, kinds_in, rows_of, simple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

# For each function: the calls whose values are noted, and those whose results are.
FIRST_CALLS, MOST_CALLS = 12, 2000
MOST_CALLS_DESCRIBED = 300
# A loop may work out each class's number in one variable, so its first few values are all kept.
FIRST_QUOTIENTS = 8
MOST_LINES_FOLLOWED = 500_000


def record(
    program: Any,
    folder_words: list[list[str]] | None = None,
    table: str = "",
    light: bool = False,
    labels: int = 0,
) -> dict[str, Any]:
    """Runs the program, and gives the record.

    With `folder_words`, folders that are typed into it lead to the given ones. With `table`, the
    largest table that it held is written to a file of that name. A `light` run keeps no values.
    `labels` is how many the task has.
    """
    if folder_words:
        lead_to_given_folders(program, folder_words)
    recorder = Recorder(program, table, labels)
    program.last_words = recorder.finish
    if not light:
        sys.settrace(recorder.on_call)
    program.run()
    return recorder.finish()


class Function:
    """What is kept about one of the student's functions, or about a file's top level."""

    def __init__(self, code: CodeType, file: str, lines: list[bytes]) -> None:
        self.file, self.name = file, code.co_name
        self.place = f"{os.path.basename(file)}:{code.co_firstlineno}:{code.co_name}"
        self.calls = 0
        self.results: list[Any] = []
        own = {line for _, _, line in code.co_lines() if line and line <= len(lines)}
        # For each line that may divide: how often its result has been noted.
        self.divisions = {line: 0 for line in own if b"/" in lines[line - 1]}


class Call:
    """One call that is under way."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.is_early = function.calls < FIRST_CALLS
        self.place = f"{function.place}#{function.calls}"
        self.line = 0
        # For each variable that a division has changed: the values that it has had.
        self.quotients: dict[str, list[float]] = {}


class Recorder:
    def __init__(self, program: Any, table: str, labels: int) -> None:
        self.program = program
        self.values = Values(labels)
        self.table = LargestTable(table and os.path.abspath(table))
        self.functions: dict[CodeType, Function] = {}
        self.sources: dict[str, list[bytes]] = {}
        self.under_way: dict[FrameType, Call] = {}
        self.modules: dict[str, dict[str, Any]] = {}
        self.calls: list[dict[str, Any]] = []
        self.lines_followed = 0

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        """Python calls this as any function starts. Gives the function that follows that call."""
        code = frame.f_code
        if not code.co_filename.startswith(self.program.work):
            return None
        if code.co_name.startswith("<") and code.co_name != "<module>":  # a comprehension
            return None
        with suppress(Exception):  # nothing of ours may crash the program
            function = self.functions.get(code) or self._meet(code)
            if function.calls < MOST_CALLS:
                self._begin(frame, function)
                return self.on_event
        return None

    def on_event(self, frame: FrameType, event: str, returned: object) -> Any:
        """Python calls this before each line of a call that is followed, and as the call ends."""
        with suppress(Exception):
            call = self.under_way[frame]
            if call.line in call.function.divisions:
                self._note_quotients(frame, call)
            if event == "line":
                call.line, self.lines_followed = frame.f_lineno, self.lines_followed + 1
                frame.f_trace_lines = self.lines_followed < MOST_LINES_FOLLOWED
            elif event == "return":  # also when an error ends the call
                self._end(frame, returned)
        return self.on_event

    def finish(self) -> dict[str, Any]:
        """The record, with what is still held by the calls under way and by the modules."""
        sys.settrace(None)
        for frame, call in list(self.under_way.items()):
            if call.function.name != "<module>":
                self._note_variables(call.place, frame.f_locals)
        for place, variables in self.modules.items():
            self._note_variables(place, variables)
        for function in self.functions.values():
            with suppress(Exception):
                self.values.note_rows(f"{function.place} return", function.results)
        with suppress(Exception):
            self.table.write()
        return {
            "opened": list(map(self._example, self.program.opened)),
            "calls": self.calls,
            "numbers": self.values.numbers,
            "words": self.values.words,
            "column_at": self.values.column_at,
            "columns": self.values.columns,
        }

    def _meet(self, code: CodeType) -> Function:
        path = code.co_filename
        if path not in self.sources:
            with open(path, "rb") as file:
                self.sources[path] = file.read().splitlines()
        self.functions[code] = Function(code, self._file_of(code), self.sources[path])
        return self.functions[code]

    def _begin(self, frame: FrameType, function: Function) -> None:
        call = self.under_way[frame] = Call(function)
        function.calls += 1
        frame.f_trace_lines = call.is_early and bool(function.divisions)
        if function.name == "<module>":
            self.modules[call.place] = frame.f_globals
        elif call.is_early and len(self.calls) < MOST_CALLS_DESCRIBED:
            took = [_described(value) for value in frame.f_locals.values()]
            called = {"file": function.file, "function": function.name, "took": took}
            self.calls.append(called | self._caller_of(frame))

    def _caller_of(self, frame: FrameType) -> dict[str, Any]:
        caller = frame.f_back
        if not (caller and caller.f_code.co_filename.startswith(self.program.work)):
            return {}
        return {"from_file": self._file_of(caller.f_code), "from_line": caller.f_lineno}

    def _file_of(self, code: CodeType) -> str:
        return code.co_filename.removeprefix(self.program.work).replace(os.sep, "/")

    def _end(self, frame: FrameType, returned: object) -> None:
        call = self.under_way.pop(frame)
        call.function.results.append(_kept(returned))
        if call.is_early and call.function.name != "<module>":
            self._note_variables(call.place, {**frame.f_locals, "return": returned})

    def _note_variables(self, place: str, variables: dict[str, Any]) -> None:
        for name, value in list(variables.items()):
            if not name.startswith("__"):
                with suppress(Exception):
                    self.values.note(f"{place} {name}", value)
                    self.table.consider(value)

    def _note_quotients(self, frame: FrameType, call: Call) -> None:
        divisions, line, call.line = call.function.divisions, call.line, 0
        divisions[line] += 1
        if divisions[line] > FIRST_QUOTIENTS * FIRST_CALLS:
            return
        for name, value in list(frame.f_locals.items()):
            if not isinstance(value, float):
                continue
            earlier = call.quotients.setdefault(name, [])
            # By identity, since two classes may have equal numbers.
            if not (earlier and earlier[-1] is value) and len(earlier) < FIRST_QUOTIENTS:
                self.values.note(f"{call.place}~{len(earlier)} {name}", value)
                earlier.append(value)

    def _example(self, path: str) -> tuple[int, str]:
        """Which of the arguments an opened file is in, and its name."""
        folder, name = os.path.split(path)
        for at, given in enumerate(self.program.arguments):
            if folder in (os.path.normpath(given), os.path.realpath(given)):
                return at, name
        return -1, name


def _described(value: object) -> dict[str, Any]:
    """An argument: itself if it is simple, or the few different values that it holds."""
    plain = simple(value)
    if plain is not OTHER:
        return {"value": plain}
    length = len(value) if isinstance(value, list) else None
    return {"kinds": list(map(simple, kinds_in(rows_of(value)))), "length": length}


def _kept(result: object) -> object:
    """A result, without the long texts and large containers that would fill the memory."""
    if isinstance(result, tuple | list) and len(result) <= FIRST_QUOTIENTS:
        return tuple(map(simple, result))
    return simple(result)
