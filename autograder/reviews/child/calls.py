"""Calls one of the student's functions several times, in one run."""

import json
import sys
from typing import Any


def call_each(program: Any, name: str, calls: list[list[object]]) -> list[object]:
    """What it returned, up to the first crash. With no `calls`, it is given each file."""
    sys.argv = [program.path]
    modules = program.load(["evaluation"])
    function = next((vars(m)[name] for m in modules if callable(vars(m).get(name))), None)
    returned: list[object] = []
    for arguments in (calls or [[path] for path in program.arguments]) if function else ():
        assert function
        program.save(returned)  # tells which call it was, should this one never end
        try:
            returned.append(json.loads(json.dumps(function(*arguments), **AS_TEXT)))
        except (Exception, SystemExit) as error:
            program.note_crash(error)
            break
    return returned


AS_TEXT: dict[str, Any] = {"default": lambda value: f"<{type(value).__name__}>", "skipkeys": True}
