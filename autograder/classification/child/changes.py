"""The driver that tries many changed copies of a program in one process, since that is quick.

It only gives back what each copy printed. Whatever looks right is then run in the usual way.
"""

import _thread
import io
import json
import signal
import sys
import threading
import time
from contextlib import redirect_stderr, redirect_stdout, suppress
from types import FrameType
from typing import Any

from .metrics import try_metrics

KEPT_OUTPUT = 1500
# Processor time for one run of one copy. Only an endless loop comes near it.
LEAST_SECONDS, TIMES_THE_PROGRAM = 0.2, 3


def try_changes(
    program: Any,
    texts: dict[str, str],
    changes: list[list[list[Any]]],
    one_at_a_time: bool = False,
    metrics: dict[str, Any] | None = None,
) -> dict[str, Any]:
    """What each change prints. A change is a list of edits: file, start, end and new text.

    `one_at_a_time` gives each argument a run of its own. With `metrics`, the metric functions are
    called in place of running the program, and what they give is the output.
    """
    sys.dont_write_bytecode = True
    copies = _Copies(program, texts, metrics)
    commands = [[each] for each in program.arguments] if one_at_a_time else [program.arguments]
    lines = copies.lines_that_run(commands)
    outputs: dict[tuple[str, ...], int] = {}
    printed = []
    for change in changes:
        copies.write(change)
        each = copies.outputs(commands)
        printed.append(-1 if each is None else outputs.setdefault(each, len(outputs)))
    program.was_run = False
    return {"lines": lines, "outputs": list(outputs), "printed": printed}


class _Copies:
    def __init__(self, program: Any, texts: dict[str, str], metrics: dict[str, Any] | None) -> None:
        self.program, self.texts, self.metrics = program, texts, metrics
        self.on_disk: dict[str, str] = {}
        self.own_modules = {name.rpartition("/")[2].removesuffix(".py") for name in texts}
        self.seconds, self.deadline = float("inf"), float("inf")
        signal.signal(signal.SIGINT, self._stop_if_late)
        threading.Thread(target=self._watch, daemon=True).start()

    def lines_that_run(self, commands: list[list[str]]) -> list[tuple[str, int]]:
        """Runs the program as it is, which also settles how long a copy may take."""
        lines, work = set(), self.program.work

        def note(frame: FrameType, event: str, argument: object) -> Any:
            if not frame.f_code.co_filename.startswith(work):
                return None
            lines.add((frame.f_code.co_filename, frame.f_lineno or 0))
            return note

        began = time.process_time()
        sys.settrace(note)
        for arguments in commands:
            self._output(arguments)
        sys.settrace(None)
        each = (time.process_time() - began) / len(commands)
        self.seconds = max(LEAST_SECONDS, TIMES_THE_PROGRAM * each)
        return sorted((file.removeprefix(work).replace("\\", "/"), line) for file, line in lines)

    def write(self, change: list[list[Any]]) -> None:
        """Puts the files on the disk, with this change and no other."""
        texts = dict(self.texts)
        for name, start, end, new in sorted(change, reverse=True):
            texts[name] = texts[name][:start] + new + texts[name][end:]
        for name, text in texts.items():
            if self.on_disk.get(name) != text:
                # Emptying a file first makes some file systems wait for the disk.
                with open(self.program.work + name, "r+b") as file:
                    file.write(text.encode(errors="replace"))
                    file.truncate()
        self.on_disk = texts

    def outputs(self, commands: list[list[str]]) -> tuple[str, ...] | None:
        """What the copy prints for each command. None if it crashes."""
        outputs = []
        for arguments in commands:
            if (output := self._output(arguments)) is None:
                return None
            outputs.append(output)
        return tuple(outputs)

    def _output(self, arguments: list[str]) -> str | None:
        program, printed = self.program, io.BytesIO()
        # Unlike a StringIO, this has all that a program may use of its standard output.
        stdout = io.TextIOWrapper(printed, "utf-8", "replace", "\n", write_through=True)
        program.arguments, program.prompts = arguments, 0
        for name in self.own_modules:
            sys.modules.pop(name, None)
        is_done = False
        with suppress(BaseException), redirect_stdout(stdout), redirect_stderr(io.StringIO()):
            self.deadline = time.process_time() + self.seconds
            try:
                self._run()
            finally:
                self.deadline = float("inf")
            is_done = True
        if program.report.pop("crash", None) or not is_done or printed.closed:
            return None
        text = printed.getvalue().decode(errors="replace")
        for root in program.roots:
            text = text.replace(root + program.work[-1], "")
        return text if self.metrics else text[-KEPT_OUTPUT:]

    def _run(self) -> None:
        if not self.metrics:
            self.program.run()
            return
        code = self.program.load(self.program.helpers, with_program=False)
        print(json.dumps(try_metrics(code, **self.metrics)))

    def _watch(self) -> None:
        while True:
            time.sleep(LEAST_SECONDS / 4)
            if time.process_time() > self.deadline:
                _thread.interrupt_main()

    def _stop_if_late(self, *_: object) -> None:
        if time.process_time() > self.deadline:
            raise KeyboardInterrupt
