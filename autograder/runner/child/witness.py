"""Notes what the program does while it runs."""

from __future__ import annotations

import builtins
import json
import os
import sys
from types import FrameType

from .tap import Tap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ENOUGH_OPENS = 1000
# Far more prompts than a program that waits for a last Enter would make.
ENDLESS_PROMPTS = 50
MAX_LEFTOVERS = 60


class Witness:
    def __init__(self, request: dict[str, Any], folders: list[str]) -> None:
        self.request = request
        self.work: str = request["work"] + os.sep
        self.tap = Tap(request["tap"], self.work) if request.get("tap") else None
        self.folders = {*folders, *map(os.path.realpath, folders)}
        self.roots = tuple(map(os.path.dirname, self.folders))
        self.pid = os.getpid()
        self.reviews: set[str] = set()
        self.prompts = 0
        self.numbers: dict[float, None] = {}
        self.report: dict[str, Any] = {"finished": True, "opened": 0, "elsewhere": []}

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            if self.tap:
                self.tap.last_opened = arguments[0]
            if len(self.reviews) < ENOUGH_OPENS and isinstance(arguments[0], str | os.PathLike):
                self.note_open(os.path.abspath(arguments[0]))
        elif event in ("glob.glob", "pathlib.Path.glob", "pathlib.Path.rglob"):
            self.note_listing(arguments[0])
        elif event == "builtins.input":
            self.note_prompt()

    def note_open(self, path: str) -> None:
        if os.path.dirname(path) in self.folders:
            self.reviews.add(path)
            self.report["opened"] = len(self.reviews)

    def note_listing(self, folder: object) -> None:
        if not isinstance(folder, str | os.PathLike):
            return
        if not os.path.abspath(str(folder)).startswith(self.roots):
            self.report["elsewhere"] = [*self.report["elsewhere"], self.tidy(str(folder))][:5]
        elif self.tap:
            self.tap.attach()

    def note_prompt(self) -> None:
        self.prompts += 1
        self.report["asked"] = True
        if self.prompts >= ENDLESS_PROMPTS:
            # A bare `except` would swallow an exception, but cannot swallow this.
            self.report["kept_asking"] = True
            self.save()
            sys.stdout.flush()
            os._exit(1)

    def note_crash(self, error: BaseException) -> None:
        file, line = "", 0
        step = error.__traceback__
        while step:
            if step.tb_frame.f_code.co_filename.startswith(self.work):
                file, line = step.tb_frame.f_code.co_filename, step.tb_lineno
            step = step.tb_next
        error.__traceback__ = None  # frees the program's memory, which may have run out
        kind, message = type(error).__name__, str(error)
        if isinstance(error, SyntaxError) and (error.filename or "").startswith(self.work):
            file, line, message = error.filename or "", error.lineno or 0, error.msg
        if isinstance(error, PermissionError) and os.path.isdir(error.filename or ""):
            kind = "IsADirectoryError" if os.name == "nt" else kind
        self.report["crash"] = {
            "kind": kind,
            "message": self.tidy(message),
            "file": self.tidy(file).replace(os.sep, "/"),
            "line": line or 0,
            "missing_module": (isinstance(error, ModuleNotFoundError) and error.name) or "",
        }

    def tidy(self, text: str) -> str:
        for prefix in (self.work, *(root + os.sep for root in self.roots)):
            text = text.replace(prefix, "")
        return text[:500].encode(errors="replace").decode()

    def watch_numbers(self) -> None:
        """Keeps the fractions that the program works out, for one that never prints them."""

        def on_return(frame: FrameType, event: str, value: object) -> None:
            if event == "return" and frame.f_code.co_filename.startswith(self.work):
                self.note_numbers([value, *frame.f_locals.values()], depth=3)

        def noting_round(number: Any, ndigits: Any = None, real: Any = round) -> Any:
            self.note_numbers(number)
            return real(number, ndigits)

        vars(builtins)["round"] = noting_round
        sys.setprofile(on_return)

    def note_numbers(self, value: object, depth: int = 0) -> None:
        if isinstance(value, float) and 0 <= value <= 1:
            self.numbers.pop(value, None)
            self.numbers[value] = None
        elif depth and isinstance(value, list | tuple | dict):
            for part in list(value.values() if isinstance(value, dict) else value)[:200]:
                self.note_numbers(part, depth - 1)

    def save(self) -> None:
        if os.getpid() == self.pid:
            self.report["leftovers"] = list(self.numbers)[-MAX_LEFTOVERS:]
            if self.tap:
                self.report["tapped"] = self.tap.labels_of(self.request["sets"][0]["reviews"])
            with open(self.request["report"], "w", encoding="ascii") as file:
                json.dump(self.report, file)
