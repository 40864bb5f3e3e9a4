"""For a program that prints nothing: keeps the fractions that it works out."""

import builtins
import sys
import types
from typing import Any

MOST_NUMBERS = 60


def run_and_keep_numbers(program: Any) -> list[float]:
    """Runs the program, and its main if nothing else does. Gives the last numbers from 0 to 1."""
    numbers: dict[float, None] = {}

    def note(value: object, depth: int = 0) -> None:
        if isinstance(value, float) and 0 <= value <= 1:
            numbers.pop(value, None)
            numbers[value] = None
        elif depth and isinstance(value, list | tuple | dict):
            for part in list(value.values() if isinstance(value, dict) else value)[:200]:
                note(part, depth - 1)

    def on_return(frame: types.FrameType, event: str, value: object) -> None:
        if event == "return" and frame.f_code.co_filename.startswith(program.work):
            note([value, *frame.f_locals.values()], depth=3)

    def noting_round(number: Any, ndigits: Any = None, real: Any = round) -> Any:
        note(number)
        return real(number, ndigits)

    def call_main(module: types.ModuleType) -> None:
        if not program.opened and callable(vars(module).get("main")):
            module.main(*[sys.argv][: module.main.__code__.co_argcount])

    vars(builtins)["round"] = noting_round
    sys.setprofile(on_return)
    program.run(then=call_main)
    sys.setprofile(None)
    return list(numbers)[-MOST_NUMBERS:]
