"""Fetches the checks' packages into the kit's own folder. Standard library only."""

import importlib
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

CHECKER = Path(__file__).resolve().parents[2]
FAILED = """
The checks could not fetch the packages that they need. This is not a mistake in your code.
  1. Make sure that you are online, and run the same command again.
  2. If the lines above say "No module named pip", or that no version was found, install
     Python 3.13 from https://www.python.org/downloads/ and run the checks with that.
  3. If it still fails, send all of this text to your TA."""


def install() -> None:
    packages = CHECKER / f"packages-{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
    if not packages.is_dir():
        print("Setting up the checks. This happens once, and needs the internet.", flush=True)
        try:
            fetch(packages)
        except OSError as error:
            sys.exit(f"{error}\nMove the kit to a folder of your own, such as Documents.")
    sys.path.insert(1, str(packages))
    importlib.invalidate_caches()


def fetch(packages: Path) -> None:
    # Renamed only when it is whole, so an interrupted set-up is simply done again.
    with tempfile.TemporaryDirectory(dir=CHECKER) as folder:
        partial = Path(folder) / "packages"
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        options = [
            "--no-user",
            "--only-binary=:all:",
            "--no-warn-conflicts",
            "--target",
            str(partial),
        ]
        command = [*pip, *options, "-r", "requirements.lock"]
        if subprocess.run(command, cwd=CHECKER, check=False).returncode:
            sys.exit(FAILED)
        if not packages.is_dir():
            shutil.move(partial, packages)
