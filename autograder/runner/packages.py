"""Installs the rubric's `packages` into a folder of their own, for student code only."""

import os
import subprocess
import sys
from pathlib import Path

from autograder.errors import GraderError
from autograder.storage import cache_folder, digest, ensure_folder
from autograder.text import last_lines


def install(packages: list[str]) -> Path:
    """The folder that holds them. They are fetched once."""

    def fill(folder: Path) -> None:
        print(f"Installing {', '.join(packages)} for student code (once)", file=sys.stderr)
        arguments = ["install", "--no-user", "--target", str(folder), *packages]
        run_pip(arguments, "The rubric's `packages` could not be installed.")

    return ensure_folder(cache_folder() / f"packages-{digest(packages, sys.version)}", fill)


def run_pip(arguments: list[str], if_it_fails: str) -> None:
    """The user's choice of index holds, but not their rules about where things may go."""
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
