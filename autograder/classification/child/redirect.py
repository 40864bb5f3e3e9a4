"""Lets a program with its laptop's folders typed in show the rest of its work."""

import re
from typing import Any


def run_redirected(program: Any, folder_words: list[list[str]]) -> None:
    """Runs the program so that a folder that is named for a class leads to the given folder."""
    given = [str(folder).rstrip("/\\") for folder in program.arguments]
    names = "|".join(f"({'|'.join(words)})" for words in folder_words)
    own_folder = re.compile(rf"(?i)(?:.*/)?(?:[^/]*[^a-z/])?(?:{names})(?:[^a-z/.][^/.]*)?(?=/|$)")

    def redirect(path: str) -> str:
        found = own_folder.match(slashed := path.replace("\\", "/"))
        if not (found and found.lastindex):
            return path
        return given[found.lastindex - 1] + slashed[found.end() :]

    program.rewrite_paths(redirect)
    program.run()
