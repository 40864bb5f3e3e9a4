"""A rubric file that can point at its own lines."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml

from autograder.errors import GraderError
from autograder.resources import HOME
from autograder.text import decode

Place = tuple[str | int, ...]

MAX_BYTES = 200_000


class RubricFile:
    """A rubric's YAML content, with the line on which each key stands."""

    def __init__(self, path: Path) -> None:
        # Once installed, the assignments that come with the grader keep their short names.
        path = path / "rubric.yaml" if path.is_dir() else path
        self.path = path = HOME / path if not path.exists() and (HOME / path).is_file() else path
        self.lines: dict[Place, int] = {(): 1}
        self.walked: set[int] = set()
        if not path.is_file():
            raise GraderError(f"There is no rubric at {path}.")
        text = decode(path.read_bytes()) if path.stat().st_size <= MAX_BYTES else None
        if text is None:
            raise GraderError(f"{path} is not a rubric: that is a YAML text file under 200 kB.")
        try:
            loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
            self.note_lines(yaml.compose(text, loader), ())
            self.content: Any = yaml.load(text, loader)
        except (yaml.YAMLError, ValueError) as error:
            mark = getattr(error, "problem_mark", None)
            where = f"{path}, line {mark.line + 1}" if mark else path
            raise GraderError(
                f"{where}: this is not valid YAML ({getattr(error, 'problem', error)}). "
                "Indent with spaces, and put quotes around text that holds a colon."
            ) from None

    def note_lines(self, node: yaml.Node | None, place: Place) -> None:
        """Records the line of each key under this node, and refuses a key that is set twice."""
        if id(node) in self.walked:  # an alias
            return
        self.walked.add(id(node))
        if isinstance(node, yaml.SequenceNode):
            for index, child in enumerate(node.value):
                self.lines[(*place, index)] = child.start_mark.line + 1
                self.note_lines(child, (*place, index))
        elif isinstance(node, yaml.MappingNode):
            for key, child in node.value:
                here = (*place, str(key.value))
                earlier = self.lines.get(here)
                self.lines[here] = key.start_mark.line + 1
                if earlier:
                    raise self.error(
                        here, f"`{key.value}` is already set on line {earlier}. Delete one of them."
                    )
                self.note_lines(child, here)

    def error(self, place: Place, message: str) -> GraderError:
        """An error that gives the line of this place, or of the nearest one around it."""
        while place not in self.lines:
            place = place[:-1]
        return GraderError(f"{self.path}, line {self.lines[place]}: {message}")

    def folder(self, name: str, place: Place) -> Path:
        """The folder that the rubric names at this place."""
        return self.find(name, place, "folder")

    def file(self, name: str, place: Place) -> Path:
        """The file that the rubric names at this place."""
        return self.find(name, place, "file")

    def find(self, name: str, place: Place, kind: str) -> Path:
        """Looks beside the rubric, and then among the files that come with the grader."""
        fits = {"folder": Path.is_dir, "file": Path.is_file}.get(kind, Path.exists)
        for base in (self.path.parent, HOME):
            if fits(base / name):
                return (base / name).resolve()
        raise self.error(place, f"there is no {kind} {name}. Give its path from the rubric's own.")


def suggest(word: object, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or all of them."""
    known = list(choices)
    close = get_close_matches(str(word).lower(), known, n=1)
    return f"Did you mean `{close[0]}`?" if close else f"Use one of: {', '.join(known)}."
