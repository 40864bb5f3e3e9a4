"""The one record of a mistake: its id, its stage, how to recognise it, and the words for it.

The words are in .ini files beside the code that recognises them. They may hold Jinja2's
placeholders, such as {{ noun }}, which a task's terms fill in.
"""

import configparser
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import jinja2

from autograder.errors import GraderError
from autograder.feedback.result import Finding
from autograder.text import decode, one_line

# The value of each placeholder, by name.
Terms = Mapping[str, object]
# The steps of a right program that a mistake replaces, by name.
Steps = dict[str, Any]
STAGES = ("files", "classifier", "metrics", "printing", "format", "running", "table")
INI_KEYS = {"id", "stage", "title", "message", "for_staff", "error"}


@dataclass(frozen=True)
class Mistake:
    # Its name in grades.csv and in `accept`. Empty for a crash that is described but not named.
    id: str
    # The part of the work that it is in: see the glossary in docs/architecture.md.
    stage: str
    title: str
    # It explains the idea, and gives no code.
    message: str
    # Why staff should look at a program that has it.
    for_staff: str = ""
    # A mistake that shows in how a run went is recognised by this test of the run.
    fits: Callable[[Any], object] | None = None
    # One that changes the answers is recognised by reproducing it, in each of these ways.
    ways: Sequence[Steps] = ()

    def shown_by(self, fits: Callable[[Any], object]) -> "Mistake":
        """The same mistake, recognised by this test."""
        return replace(self, fits=fits)

    def made_by(self, *ways: Steps) -> "Mistake":
        """The same mistake, reproduced in these ways."""
        return replace(self, ways=ways)

    def worded(self, terms: Terms) -> "Mistake":
        """The same mistake, with its placeholders filled in."""
        title, message = (_filled(text, terms) for text in (self.title, self.message))
        return replace(self, title=title, message=message)

    def finding(self, terms: Terms, **details: Any) -> Finding:
        """What the student is told of it. `details` are other fields of the finding."""
        worded = self.worded(terms)
        return Finding(worded.title, worded.message, id=self.id, **details)

    @property
    def flag(self) -> str:
        """What staff are told of it."""
        return self.for_staff or f'"{self.title}" may hide working code.'


def read_mistakes(path: Path) -> dict[str, Mistake]:
    """The mistakes in an .ini file, by the names of their sections.

    A section has a `stage`, a `title` and a `message`. Its name is its `id`, unless it gives one.
    For a crash, `error` is a regular expression that matches Python's "KeyError: 0".
    """
    sections = configparser.ConfigParser(interpolation=None)
    try:
        sections.read_file((decode(path.read_bytes()) or "").splitlines(), str(path))
    except configparser.Error as error:
        raise GraderError(one_line(str(error), 400)) from None
    mistakes = {}
    for name in sections.sections():
        values: dict[str, Any] = {k: " ".join(text.split()) for k, text in sections[name].items()}
        if not {"stage", "title", "message"} <= values.keys() <= INI_KEYS:
            raise GraderError(
                f"In {path}, [{name}] needs a stage, a title and a message. "
                f"It has: {', '.join(values) or 'nothing'}."
            )
        if values["stage"] not in STAGES:
            raise GraderError(
                f"In {path}, the stage of [{name}] must be one of: {', '.join(STAGES)}."
            )
        values.setdefault("id", name)
        if pattern := values.pop("error", ""):
            values["fits"] = partial(_is_error, pattern)
        mistakes[name] = Mistake(**values)
    return mistakes


def _is_error(pattern: str, symptoms: Any) -> object:
    return re.match(pattern, f"{symptoms.crash.kind}: {symptoms.crash.message}")


def first_that_fits(mistakes: Iterable[Mistake], symptoms: object) -> Mistake | None:
    """The first of these mistakes whose test the symptoms pass."""
    return next((each for each in mistakes if each.fits and each.fits(symptoms)), None)


def _filled(text: str, terms: Terms) -> str:
    return " ".join(_template(text).render(terms).split()) if "{" in text else text


@cache
def _template(text: str) -> jinja2.Template:
    template: jinja2.Template = jinja2.Template(text, undefined=jinja2.StrictUndefined)
    return template
