"""Leads the folders that are typed into a program to the ones that it was given."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def lead_to_given_folders(program: Any, folder_words: list[list[str]]) -> None:
    """From now on, a folder that is named for a class is the folder that was given for it."""
    given = [str(folder).rstrip("/\\") for folder in program.arguments]
    names = "|".join(f"({'|'.join(words)})" for words in folder_words)
    own_folder = re.compile(rf"(?i)(?:.*/)?(?:[^/]*[^a-z/])?(?:{names})(?:[^a-z/.][^/.]*)?(?=/|$)")

    def lead(path: str) -> str:
        found = own_folder.match(slashed := path.replace("\\", "/"))
        if not (found and found.lastindex):
            return path
        return given[found.lastindex - 1] + slashed[found.end() :]

    program.rewrite_paths(lead)
