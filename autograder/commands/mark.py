"""`autograder mark`: serves the marking page until Ctrl-C."""

import html
import os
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
    opener = store.records / "open.html"
    with suppress(KeyboardInterrupt), closing(PageServer(store, port)) as server:
        print(f"Marking {out}. Keep this link to yourself; Ctrl-C stops the page.")
        print(f"\n    {server.address}\n", flush=True)
        if not no_browser and _has_a_screen():
            open_browser(server.address, opener)
        try:
            server.run()
        finally:
            opener.unlink(missing_ok=True)
    print(f"\nStopped. The marks are in {out / 'manual.csv'}.")


def _has_a_screen() -> bool:
    """Whether a browser can be shown. With no screen, Linux would start one in this terminal."""
    has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return sys.stdout.isatty() and bool(has_display or sys.platform != "linux")


def open_browser(address: str, opener: Path) -> None:
    """Opens the page through a private file, since other users can read a command's arguments."""
    opener.unlink(missing_ok=True)
    with open(os.open(opener, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
        file.write(f'<meta http-equiv="refresh" content="0; url={html.escape(address)}">')
    Thread(target=webbrowser.open, args=[opener.as_uri()], daemon=True).start()
