"""What became of each file that was handed in."""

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
    # Reads on from "since", as in "it is hidden".
    reason: str

    def covers(self, path: str) -> bool:
        """Whether a program that asks for this path, from whichever folder, may mean this."""
        ours = self.name.lower().split("/")
        asked = [part for part in path.lower().replace("\\", "/").split("/") if part.strip(".")]
        if not asked:
            return False
        if not ours[-1].endswith("*"):
            return ours[-1] in asked or asked[-1] in ours[:-1]
        if ours[-1] != "*" and asked[-1][0].isdigit() and len(asked) == 1:
            return True
        return not set(ours[:-1]).isdisjoint(asked[-2:])


def shortened(uses: Iterable[FileUse]) -> list[FileUse]:
    """In order. In a long account, the fullest folders get one line for each reason."""
    lines = set(uses)
    while len(lines) > MAX_LINES:
        groups = Counter(group for use in lines if (group := group_of(use)))
        if not groups:
            break
        fullest = max(groups.values())
        lines = {
            group if (group := group_of(use)) and 2 * groups[group] > fullest else use
            for use in lines
        }
    return sorted(lines, key=lambda use: (use.name, use.state, use.reason))


def group_of(use: FileUse) -> FileUse | None:
    folder = posixpath.dirname(use.name.removesuffix("/*"))
    if use.state != "ignored" or not folder:
        return None
    return FileUse(folder + "/*", use.state, use.reason)
