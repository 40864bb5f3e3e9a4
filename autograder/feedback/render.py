"""Jinja2, set up so that students' text stays text in HTML and in Markdown."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from autograder.errors import GraderError
from autograder.feedback.result import Result
from autograder.storage import cache_folder, code_digest, write_atomically
from autograder.subject import subject
from autograder.text import points, printable

TEMPLATES = Path(__file__).with_name("templates")
# Feedback files are handed back after the deadline.
ALL_BUT_HIDDEN = ("visible", "after_due_date", "after_published")
MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|^[#>+-]|(?<=\w):(?=//)")


class Renderer:
    def __init__(self, overrides: Path | None = None) -> None:
        compiled = cache_folder() / "templates"
        compiled.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folders = [*filter(None, [overrides]), subject().templates, TEMPLATES]
        self.environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(self.folders, "utf-8-sig"),
            autoescape=jinja2.select_autoescape(["html"]),
            finalize=escape_for_page,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            bytecode_cache=jinja2.FileSystemBytecodeCache(
                str(compiled), f"{code_digest('feedback')}-%s"
            ),
        )
        self.environment.filters.update(points=points, fenced=fenced, sentence=sentence)
        self.environment.filters.update(subject().filters)

    def render(self, name: str, **values: Any) -> str:
        return "".join(self.stream(name, **values))

    def stream(self, name: str, **values: Any) -> Iterator[str]:
        try:
            yield from self.environment.get_template(name).generate(values)
        except jinja2.TemplateError as error:
            line = f", line {error.lineno}" if isinstance(error, jinja2.TemplateSyntaxError) else ""
            raise GraderError(f"The template {name}{line} has a fault: {error}") from None

    def sources(self) -> list[bytes]:
        """Changes whenever a template does."""
        paths = [path for folder in self.folders for path in sorted(folder.rglob("[!.]*"))]
        return [path.name.encode() + path.read_bytes() for path in paths if path.is_file()]

    def write_feedback(self, result: Result, folder: Path) -> None:
        for name in ("feedback.html", "feedback.md"):
            write_atomically(
                folder / name, self.render(name, result=result.as_seen(ALL_BUT_HIDDEN))
            )


@jinja2.pass_context
def escape_for_page(context: jinja2.runtime.Context, value: object) -> object:
    if isinstance(value, Markup) or not isinstance(value, str):
        return value
    text = printable(value)
    if not (context.name or "").endswith(".md"):
        return text
    text = MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(text.split()))
    return text.replace("&", "&amp;").replace("<", "&lt;")


def fenced(text: str) -> Markup:
    """A Markdown code block that nothing inside it can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return Markup(f"{fence}text\n{printable(text)}\n{fence}")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
