"""Lets a program with its laptop's folders typed in show the rest of its work."""

import re
from typing import Any

OWN_FOLDER = re.compile(
    r"(?i)(?:.*/)?(?:[^/]*[^a-z/])?(pos|neg)(?:itive|ative)?(?:[^a-z/.][^/.]*)?(?=/|$)"
)


def run_redirected(program: Any) -> None:
    """Runs the program with any folder called pos or neg leading to the given one."""
    good, bad = (folder.rstrip("/\\") for folder in program.arguments)

    def redirect(path: str) -> str:
        found = OWN_FOLDER.match(slashed := path.replace("\\", "/"))
        if not found:
            return path
        return (good if found[1].lower() == "pos" else bad) + slashed[found.end() :]  # type: ignore[no-any-return]

    program.rewrite_paths(redirect)
    program.run()
