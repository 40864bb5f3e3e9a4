"""The student's program, as a driver sees it: it can be run or imported, and is watched."""

from __future__ import annotations

import builtins
import json
import os
import sys
import types

from . import portability

# Importing typing would add a tenth to the time that a short run takes.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from .call import ImportedCode

# The count of opened files stops here.
ENOUGH_OPENS = 1000
# Far more prompts than a program that waits for a last Enter would make.
ENDLESS_PROMPTS = 50


class Program:
    def __init__(self, request: dict[str, Any]) -> None:
        self.path: str = request["program"]
        self.arguments: list[str] = request["arguments"]
        # The folder that holds the student's files.
        self.work: str = request["work"] + os.sep
        # The modules beside the program that it imports, also inside its functions.
        self.helpers: list[str] = request["settings"].get("helpers", [])
        # Gives the driver's value, should the program have to be stopped.
        self.last_words: Callable[[], object] | None = None

        self.report_path = request["report"]
        self.report: dict[str, Any] = {"reported": True, "opened": 0, "elsewhere": []}
        self.given = {*request["given"], *map(os.path.realpath, request["given"])}
        self.roots = (*request["roots"], *map(os.path.realpath, request["roots"]))
        # The given files that it has opened, in order.
        self.opened: dict[str, None] = {}
        # The prompts that its standard input has no line for.
        self.prompts = -request["stdin_lines"]
        self.pid = os.getpid()
        self.was_run = False
        self.exit_status: Any = 0
        self.saved: object = None

    def run(self) -> None:
        """Runs the program as `python program arguments` would. A crash is noted, not raised."""
        module = types.ModuleType("__main__")
        vars(module).update(__file__=self.path, __builtins__=builtins)
        sys.modules["__main__"] = module
        sys.argv = [self.path, *self.arguments]
        self.was_run = True
        try:
            with open(self.path, "rb") as file:
                code = compile(file.read(), self.path, "exec", dont_inherit=True)
            exec(code, vars(module))
        except SystemExit as leaving:
            self.report["called_exit"], self.exit_status = True, leaving.code
        except BaseException as error:
            self.note_crash(error)
            self.exit_status = 1

    def load(self, also: Iterable[str] = (), with_program: bool = True) -> ImportedCode:
        """Imports the program and its helpers past any crash, and `also` these files beside it."""
        from .call import ImportedCode  # not at the top, where `ast` would slow every plain run

        helpers = [*also, *self.helpers] if with_program else also
        return ImportedCode(self, helpers, with_program)

    def rewrite_paths(self, rewrite: Callable[[str], str]) -> None:
        """Passes every path that the program opens or lists through this function."""
        portability.rewrite_paths(rewrite)

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Python calls this for everything that the program opens, lists or asks."""
        if event == "open":
            if arguments[2] & os.O_CREAT:
                self.make_folder_for(arguments[0])
            if len(self.opened) < ENOUGH_OPENS and isinstance(arguments[0], str | os.PathLike):
                path = os.path.abspath(arguments[0])
                if path in self.given or os.path.dirname(path) in self.given:
                    self.opened[path] = None
                    self.report["opened"] = len(self.opened)
        elif event in ("glob.glob", "pathlib.Path.glob", "pathlib.Path.rglob"):
            self.note_listing(arguments[0])
        elif event == "builtins.input":
            self.note_prompt()

    # Python looks this up before each call, and a miss is slower than the call itself.
    audit.__cantrace__ = False  # type: ignore[attr-defined]

    def note_listing(self, folder: object) -> None:
        if not isinstance(folder, str | os.PathLike):
            return
        if not os.path.abspath(str(folder)).startswith(self.roots):
            self.report["elsewhere"] = [*self.report["elsewhere"], self.tidy(str(folder))][:5]

    def make_folder_for(self, file: object) -> None:
        """Git and zip files drop an empty folder, so one that a program writes into is made."""
        if not isinstance(file, str | os.PathLike) or ":" in str(file) or "~" in str(file):
            return
        folder = os.path.dirname(os.path.abspath(str(file)))
        if folder.startswith(self.work) and not os.path.lexists(folder):
            self.report["made_folder"] = True
            os.makedirs(folder)

    def note_prompt(self) -> None:
        self.prompts += 1
        self.report["asked"] = self.prompts > 0
        if self.prompts >= ENDLESS_PROMPTS:
            # A bare `except` would swallow an exception, but cannot swallow this.
            self.report["kept_asking"] = True
            self.leave()

    def leave(self) -> None:
        """Ends a program that will not end by itself, and keeps what it has done so far."""
        try:
            self.save(self.last_words() if self.last_words else self.saved)
            sys.stdout.flush()
        finally:
            os._exit(1)

    def note_crash(self, error: BaseException) -> None:
        """Reports the error as the run's crash, with its place in the student's code."""
        frames: list[dict[str, Any]] = []
        step = error.__traceback__
        while step:
            code = step.tb_frame.f_code
            if code.co_filename.startswith(self.work):
                frames.append(self.frame(code.co_filename, step.tb_lineno, code.co_name))
            step = step.tb_next
        error.__traceback__ = None  # frees the program's memory, which may have run out
        kind, message = type(error).__name__, str(error)
        if isinstance(error, SyntaxError) and (error.filename or "").startswith(self.work):
            frames.append(self.frame(error.filename or "", error.lineno, "<module>"))
            message = error.msg
        if isinstance(error, PermissionError) and os.path.isdir(error.filename or ""):
            kind = "IsADirectoryError" if os.name == "nt" else kind
        name = getattr(error, "filename" if isinstance(error, OSError) else "name", None)
        self.report["crash"] = {
            "kind": kind,
            "message": self.tidy(message),
            "file": frames[-1]["file"] if frames else "",
            "line": frames[-1]["line"] if frames else 0,
            "name": self.tidy(str(name or "")),
            "missing_module": (isinstance(error, ModuleNotFoundError) and error.name) or "",
            "frames": frames[-20:],
        }

    def frame(self, file: str, line: int | None, function: str) -> dict[str, Any]:
        return {
            "file": self.tidy(file).replace(os.sep, "/"),
            "line": line or 0,
            "function": function,
        }

    def tidy(self, text: str) -> str:
        for prefix in (self.work, *(root + os.sep for root in self.roots)):
            text = text.replace(prefix, "")
        return text[:500].encode(errors="replace").decode()

    def own(self, modules: Iterable[object]) -> list[Any]:
        """Those of these modules that the student wrote."""
        return [m for m in list(modules) if str(getattr(m, "__file__", "")).startswith(self.work)]

    def save(self, value: object = None) -> None:
        """Writes the report. A driver may do so early, in case it is stopped later."""
        self.saved = value
        if os.getpid() == self.pid:
            with open(self.report_path, "w", encoding="ascii") as file:
                file.write(json.dumps(self.report | {"value": value}))
