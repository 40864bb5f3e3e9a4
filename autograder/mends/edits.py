"""Edits to a copy of a student's files, and the way back to the lines as they were handed in."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from autograder.source import decode_source


@dataclass(frozen=True, order=True)
class Edit:
    """Puts `new` in place of the characters from `start` up to `end` of a file's text."""

    file: str
    start: int
    end: int
    new: str


@dataclass(frozen=True)
class Change:
    """Whole lines before and after an edit. `line` is in the file as it was handed in."""

    file: str
    line: int
    before: str
    after: str


@dataclass(frozen=True)
class Draft:
    """A student's files, edited or not. Editing gives a new draft."""

    files: Mapping[str, bytes]
    # For each edited file, the line as handed in that each of its lines comes from.
    origins: Mapping[str, Sequence[int]] = field(default_factory=dict)

    def original_line(self, file: str, line: int) -> int:
        """Where this line was before any edit."""
        origins = self.origins.get(file)
        return origins[min(line, len(origins)) - 1] if origins and line > 0 else line

    def edited(self, edits: Iterable[Edit]) -> tuple["Draft", list[Change]]:
        """The draft after these edits, and what they changed."""
        files, origins, changes = dict(self.files), dict(self.origins), []
        ordered = _without_overlaps(edits)
        for file in dict.fromkeys(edit.file for edit in ordered):
            own = [edit for edit in ordered if edit.file == file]
            text, encoding = read(files[file])
            files[file] = apply(text, own).encode(encoding or "utf-8", "backslashreplace")
            origins[file] = [self.original_line(file, line) for line in _old_lines(text, own)]
            changes += [
                Change(file, self.original_line(file, line), before, after)
                for line, before, after in _changed_lines(text, own)
            ]
        return Draft(files, origins), changes


def read(data: bytes) -> tuple[str, str | None]:
    """The text that edits to a file refer to, and the encoding to save the edited text in.

    A garbled file counts as empty, since saving its text would lose what the student typed.
    """
    decoded = decode_source(data)
    return "\n" if decoded.is_garbled else decoded.text, decoded.encoding


def _without_overlaps(edits: Iterable[Edit]) -> list[Edit]:
    """The edits in order. Of two that overlap, the one that starts first, or is wider, stays."""
    kept: list[Edit] = []
    for edit in sorted(
        dict.fromkeys(edits), key=lambda e: (e.file, e.start, e.end > e.start, -e.end)
    ):
        if not kept or kept[-1].file != edit.file or kept[-1].end <= edit.start:
            kept.append(edit)
    return kept


def apply(text: str, edits: Iterable[Edit]) -> str:
    """The text after the edits, whose positions all refer to the text as given."""
    parts, position = [], 0
    for edit in _without_overlaps(edits):
        parts += [text[position : edit.start], edit.new]
        position = edit.end
    return "".join(parts) + text[position:]


def line_starts(text: str) -> list[int]:
    """The position at which each line starts, and last the length of the text."""
    return [0, *accumulate(len(line) + 1 for line in text.split("\n")[:-1])]


def _old_lines(text: str, edits: Sequence[Edit]) -> list[int]:
    """For each line of the edited text, the line of `text` at which it ends."""
    starts, lines, position = line_starts(text), list[int](), 0
    for edit in [*edits, Edit("", len(text), len(text), "")]:
        line = bisect_right(starts, edit.start)
        lines += range(bisect_right(starts, position), line)
        last = max(line, bisect_right(starts, edit.end - 1))
        lines += [min(line + n, last, len(starts) - 1) for n in range(edit.new.count("\n"))]
        position = edit.end
    return lines


def _changed_lines(text: str, edits: Sequence[Edit]) -> list[tuple[int, str, str]]:
    """The first line's number, the old lines and the new ones, for each place that is edited."""
    starts = line_starts(text)
    places: list[tuple[int, int, list[Edit]]] = []
    for edit in edits:
        start = starts[bisect_right(starts, edit.start) - 1]
        end = text.find("\n", edit.end) + 1 or len(text)
        if places and start < places[-1][1]:
            start, _, earlier = places.pop()
            places.append((start, end, [*earlier, edit]))
        else:
            places.append((start, end, [edit]))
    changes = []
    for start, end, own in places:
        moved = [Edit(e.file, e.start - start, e.end - start, e.new) for e in own]
        old, new = (t.split("\n")[:-1] for t in (text[start:end], apply(text[start:end], moved)))
        line = bisect_right(starts, start)
        while old and new and old[-1] == new[-1]:
            old, new = old[:-1], new[:-1]
        while old and new and old[0] == new[0]:
            old, new, line = old[1:], new[1:], line + 1
        changes.append((min(line, len(starts) - 1), "\n".join(old), "\n".join(new)))
    return changes
