"""`autograder mark`: serves the marking page until Ctrl-C."""

import os
import signal
import sys
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

from autograder.gradebook.store import Store
from autograder.marking.server import PageServer


def run(out: Path, port: int, no_browser: bool) -> None:
    """Serves the marking page for the class in `out`. Port 0 means any free port."""
    store = Store(out.resolve())
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        signal.signal(signal.SIGHUP, _stop_as_on_ctrl_c)
    with suppress(KeyboardInterrupt), closing(PageServer(store, port)) as server:
        print(f"Marking {out}. Keep this link to yourself; Ctrl-C stops the page.")
        print(f"\n    {server.address}\n", flush=True)
        if not no_browser and _has_a_screen():
            # Not a file, which would open in whatever program has .html files.
            Thread(target=webbrowser.open, args=[server.address_for_once], daemon=True).start()
        server.run()
    with suppress(OSError):  # the terminal may be gone
        print(f"\nStopped. The marks are in {out / 'manual.csv'}.", flush=True)


def _stop_as_on_ctrl_c(*_: object) -> None:
    """Handles the closing of the terminal, which may signal more than once."""
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    raise KeyboardInterrupt


def _has_a_screen() -> bool:
    """Whether a browser can be shown. With no screen, Linux would start one in this terminal."""
    has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return sys.stdout.isatty() and bool(has_display or sys.platform != "linux")
