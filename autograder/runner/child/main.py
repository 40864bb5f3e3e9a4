"""The child's entry point: runs the program or a driver, and writes what happened as JSON."""

from __future__ import annotations

import faulthandler
import json
import os
import signal
import site
import sys

from . import portability
from .program import Program


def main() -> None:
    """Its second argument names the file that holds the request."""
    with open(sys.argv[2], encoding="utf-8") as file:
        request = json.load(file)
    program = Program(request)
    portability.sort_listings(program.note_listing)
    driver = None
    if request["driver"]:
        # Imported now, before a student's file can stand in for a standard module.
        from . import call  # noqa: F401

        module, name = request["driver"]
        driver = getattr(__import__(module, fromlist=[name]), name)

    # Site packages are off, but exit() and quit() come from the same place.
    site.setquit()
    sys.path[0] = os.path.dirname(program.path)
    sys.path += request["packages"]
    portability.forgive_imports(request["settings"].get("unused_imports", []), program.work)
    portability.add_packages(request["settings"].get("own_packages", []), sys.path[0])
    if request["paths"] == "backslash":
        portability.allow_backslashes()
    if request["stdin"]:
        with open(request["stdin"], "rb") as typed:
            os.dup2(typed.fileno(), 0)
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.addaudithook(program.audit)
    # Says where the program was, and what it had done, should it have to be stopped.
    if sys.platform == "win32":
        # Early, since the time that Python took to start may count too.
        faulthandler.dump_traceback_later(request["seconds"] * 0.6)
    else:
        signal.signal(signal.SIGXCPU, lambda *_: program.leave())
        faulthandler.register(signal.SIGXCPU, chain=True)

    if driver:
        program.save(driver(program, **request["options"]))
    else:
        program.run()
        program.save()
    if program.was_run:
        sys.exit(program.exit_status)
    # Code that was only imported may have left threads behind.
    sys.stdout.flush()
    os._exit(0)
