"""Installs the rubric's `packages` into a folder of their own, for student code only."""

import os
import subprocess
import sys
from pathlib import Path

from autograder.errors import GraderError
from autograder.storage import cache_folder, digest, ensure_folder
from autograder.text import last_lines


def install(packages: list[str]) -> Path:
    """Returns the folder that holds these packages, and fetches them the first time."""

    def fill(folder: Path) -> None:
        print(f"Installing {', '.join(packages)} for student code (once)", file=sys.stderr)
        arguments = ["install", "--no-user", "--target", str(folder), *packages]
        run_pip(arguments, "The rubric's `packages` could not be installed.")

    return ensure_folder(cache_folder() / f"packages-{digest(packages, sys.version)}", fill)


def run_pip(arguments: list[str], if_it_fails: str) -> None:
    """Runs pip with the user's choice of index, but not the user's rules on where to install."""
    done = subprocess.run(
        [sys.executable, "-m", "pip", *arguments, "--quiet", "--disable-pip-version-check"],
        env=os.environ | {"PIP_REQUIRE_VIRTUALENV": "0"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    if done.returncode:
        said = last_lines(done.stderr.decode(errors="replace"), 3)
        raise GraderError(f"{if_it_fails} pip said: {said}")
