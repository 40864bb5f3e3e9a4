"""The child's entry point: does one task, and writes what happened as JSON."""

from __future__ import annotations

import builtins
import faulthandler
import json
import os
import site
import sys
import types

from .habits import allow_backslashes, forgive_imports, redirect_own_folders, sort_listings
from .witness import Witness

# Importing typing would add a tenth to the time that a short run takes.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def main() -> None:
    with open(sys.argv[2], encoding="utf-8") as file:
        request: dict[str, Any] = json.load(file)
    folders = [
        os.path.join(dataset["root"], folder)
        for dataset in request["sets"]
        for folder in dataset["folders"]
    ]
    witness = Witness(request, folders)
    sort_listings(witness.note_listing)
    if request["task"] != "run":
        # Imported now, before a student's file can stand in for a standard module.
        from .probe import probe

    # Site packages are off, but exit() and quit() come from the same place.
    site.setquit()
    sys.path[0] = os.path.dirname(request["program"])
    sys.path += request["packages"]
    forgive_imports(request.get("needless_imports", []))
    if request.get("paths") == "backslash":
        allow_backslashes()
    if request.get("paths") == "redirected" and request["task"] == "run":
        redirect_own_folders(*folders)
    ending = os.sep if request.get("paths") == "slash" else ""
    sys.addaudithook(witness.audit)

    if request["task"] == "run":
        # Says where the program was, should it be about to run out of time.
        faulthandler.dump_traceback_later(request["seconds"] * 0.9)
        sys.argv = [request["program"], *(folder + ending for folder in folders)]
        run_program(request["program"], witness, request.get("leftovers", False))
    else:
        witness.report.update(probe(request, ending))
        witness.save()
        os._exit(0)


def run_program(path: str, witness: Witness, leftovers: bool) -> None:
    module = types.ModuleType("__main__")
    vars(module).update(__file__=path, __builtins__=builtins)
    sys.modules["__main__"] = module
    try:
        with open(path, "rb") as file:
            code = compile(file.read(), path, "exec", dont_inherit=True)
        if leftovers:
            witness.watch_numbers()
        exec(code, vars(module))
        if leftovers and not witness.report["opened"] and callable(vars(module).get("main")):
            module.main(*[sys.argv][: module.main.__code__.co_argcount])
    except SystemExit:
        witness.report["called_exit"] = True
        raise
    except BaseException as error:
        witness.note_crash(error)
        sys.exit(1)
    finally:
        witness.save()
