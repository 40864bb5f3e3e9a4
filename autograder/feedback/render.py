"""Jinja2, set up so that students' text stays text in HTML and in Markdown."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from autograder.errors import GraderError
from autograder.feedback.code_lines import breakable, changed_indentation, indented_lines
from autograder.feedback.glossary import Glossary
from autograder.feedback.result import Result
from autograder.feedback.sums import last_rows
from autograder.storage import cache_folder, code_digest, write_atomically
from autograder.text import counted, points, printable

TEMPLATES = Path(__file__).with_name("templates")
# Feedback files are handed back after the deadline.
ALL_BUT_HIDDEN = ("visible", "after_due_date", "after_published")
NO_BREAK_SPACE = "\u00a0"
MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|^[#>+-]|(?<=\w):(?=//)")


class Renderer:
    def __init__(self, folders: Sequence[Path], filters: Mapping[str, Callable[..., Any]]) -> None:
        """A template is looked for in these folders, in order, and then among the core's own."""
        compiled = cache_folder() / "templates"
        compiled.mkdir(mode=0o700, parents=True, exist_ok=True)

        def cache(kind: str) -> jinja2.BytecodeCache:
            pattern = f"{code_digest('feedback')}-{kind}-%s"
            return jinja2.FileSystemBytecodeCache(str(compiled), pattern)

        self.folders = [*folders, TEMPLATES]
        self.environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(self.folders, "utf-8-sig"),
            finalize=escape_for_page,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            bytecode_cache=cache("text"),
        )
        self.environment.globals["Glossary"] = Glossary
        self.environment.filters.update(FILTERS)
        self.environment.filters.update(filters)
        # Escaping goes by the page and not by each template, since words.txt is part of both kinds.
        self.for_html = self.environment.overlay(autoescape=True, bytecode_cache=cache("html"))

    def render(self, name: str, **values: Any) -> str:
        return "".join(self.stream(name, **values))

    def stream(self, name: str, **values: Any) -> Iterator[str]:
        environment = self.for_html if name.endswith(".html") else self.environment
        try:
            yield from environment.get_template(name).generate(values)
        except jinja2.TemplateError as error:
            line = f", line {error.lineno}" if isinstance(error, jinja2.TemplateSyntaxError) else ""
            raise GraderError(f"The template {name}{line} has a fault: {error}") from None

    def sources(self) -> list[bytes]:
        """The name and the content of every template, to tell when one has changed."""
        paths = [path for folder in self.folders for path in sorted(folder.rglob("[!.]*"))]
        return [path.name.encode() + path.read_bytes() for path in paths if path.is_file()]

    def write_feedback(self, result: Result, folder: Path) -> None:
        seen = result.as_seen(ALL_BUT_HIDDEN)
        for name in ("feedback.html", "feedback.md"):
            write_atomically(folder / name, self.render(name, result=seen))


@jinja2.pass_context
def escape_for_page(context: jinja2.runtime.Context, value: object) -> object:
    """Makes a value safe to show. Jinja2 calls this for everything that a template prints."""
    if isinstance(value, Markup) or not isinstance(value, str):
        return value
    return for_markdown(value) if (context.name or "").endswith(".md") else printable(value)


def for_markdown(text: str) -> str:
    text = MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(printable(text).split()))
    return text.replace("&", "&amp;").replace("<", "&lt;")


def fenced(text: str) -> Markup:
    """A Markdown code block that nothing inside it can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return Markup(f"{fence}text\n{printable(text)}\n{fence}")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_code(text: str) -> Markup:
    """HTML in which what stood between backticks is code."""
    # As a plain string, since Markup would escape the tags that are put into it.
    escaped = str(escape(printable(text)))
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", escaped))


def typed_lines(text: str) -> list[str]:
    """A text's lines, with an indentation that neither HTML nor Markdown takes away."""
    lines = printable(text).expandtabs(4).strip("\n").split("\n")
    return [NO_BREAK_SPACE * (len(line) - len(line.lstrip(" "))) + line.strip() for line in lines]


def as_typed(text: str) -> Markup:
    """HTML that keeps the lines even where there is no style sheet."""
    return Markup("<br>").join(typed_lines(text))


def quoted_as_typed(text: str) -> Markup:
    """A Markdown quotation that keeps the lines."""
    lines = [
        NO_BREAK_SPACE * (len(t) - len(t.lstrip())) + for_markdown(t) for t in typed_lines(text)
    ]
    return Markup("  \n".join(f"> {line}" for line in lines))


def quoted_with_marks(pieces: list[str]) -> Markup:
    """A Markdown quotation in which every second piece is bold, and in brackets for plain text."""
    parts = []
    for number, piece in enumerate(pieces):
        before, after = (" " if end.isspace() else "" for end in (piece[:1], piece[-1:]))
        text = for_markdown(piece)
        parts.append(f"\\[**{text}**\\]" if number % 2 else before + text + after)
    return Markup("> " + " ".join("".join(parts).split()))


FILTERS: dict[str, Callable[..., object]] = {
    each.__name__: each
    for each in (
        *(points, counted, sentence, last_rows),
        *(with_code, as_typed, breakable, changed_indentation, indented_lines),
        *(fenced, quoted_as_typed, quoted_with_marks),
    )
}
