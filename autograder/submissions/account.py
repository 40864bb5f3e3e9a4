"""The account: a list of the files that were handed in, and why each was used or left out."""

import posixpath
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

MAX_LINES = 300


@dataclass(frozen=True)
class FileUse:
    """One line of the account. A name that ends in * stands for several files of a folder."""

    name: str
    state: Literal["used", "ignored", "too-large"]
    # Messages put this after the word "since". An example is "it is hidden".
    reason: str

    def covers(self, path: str) -> bool:
        """Whether this line may describe the file that a program asked for by this path.

        The match is loose, since the program may have written the path from any folder.
        """
        own_parts = self.name.lower().split("/")
        asked = [part for part in path.lower().replace("\\", "/").split("/") if part.strip(".")]
        if not asked:
            return False
        if not own_parts[-1].endswith("*"):
            return own_parts[-1] in asked or asked[-1] in own_parts[:-1]
        # "[0-9]*" stands for the numbered data files of a folder.
        if own_parts[-1] != "*" and asked[-1][0].isdigit() and len(asked) == 1:
            return True
        return not set(own_parts[:-1]).isdisjoint(asked[-2:])


def shorten_account(uses: Iterable[FileUse]) -> list[FileUse]:
    """The account's lines, sorted by name.

    While there are more than MAX_LINES, the ignored files of the fullest folders are merged into
    one line for each folder and reason.
    """
    lines = set(uses)
    while len(lines) > MAX_LINES:
        groups = Counter(group for use in lines if (group := _folder_line_for(use)))
        if not groups:
            break
        fullest = max(groups.values())
        lines = {
            group if (group := _folder_line_for(use)) and 2 * groups[group] > fullest else use
            for use in lines
        }
    return sorted(lines, key=lambda use: (use.name, use.state, use.reason))


def _folder_line_for(use: FileUse) -> FileUse | None:
    """The `folder/*` line that can replace the line of an ignored file in a folder, or None."""
    folder = posixpath.dirname(use.name.removesuffix("/*"))
    if use.state != "ignored" or not folder:
        return None
    return FileUse(folder + "/*", use.state, use.reason)
