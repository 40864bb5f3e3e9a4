"""A student's Python files, out of whatever disguise they came in. Nothing here runs them."""

import posixpath
import re
from dataclasses import dataclass
from functools import cached_property

from autograder.errors import UnreadableSubmission
from autograder.source import decode_source, find_imports
from autograder.submissions import notebooks
from autograder.submissions.entries import Entry
from autograder.submissions.names import (
    Files,
    is_code,
    is_notebook,
    is_program,
    original_name,
    split_extension,
)

MAX_CODE_FILES = 2000
MAX_CODE_BYTES = 20_000_000
MAX_NOTEBOOK_BYTES = 50_000_000
MAX_TEXT_AS_CODE_BYTES = 200_000
STATEMENT = re.compile(rb"(?m)^(?:def \w+\(|import \w[\w, .]*\r?$|from [\w.]+ import )")


@dataclass(frozen=True)
class PythonFile:
    """One Python file."""

    # The name to run it under, which ends in .py.
    name: str
    content: bytes
    entry: Entry

    @cached_property
    def text(self) -> str:
        """The file's text, to search for names in. Python itself decodes what is run."""
        return decode_source(self.content).text.replace("\0", "")

    @cached_property
    def lines(self) -> tuple[str, ...]:
        """The same for two saves of one program, whatever their comments and line ends."""
        lines = map(str.rstrip, self.text.splitlines())
        return tuple(line for line in lines if line and not line.lstrip().startswith("#"))

    @property
    def folder(self) -> str:
        """The folder that it is in."""
        return posixpath.dirname(self.name)

    @cached_property
    def module(self) -> str:
        """The name that it would be imported by, had it no copy marks."""
        return posixpath.basename(original_name(self.name))[:-3]

    @property
    def from_notebook(self) -> bool:
        """Whether it was put together from a notebook's cells."""
        return is_notebook(self.entry.name)

    @cached_property
    def imports(self) -> list[str]:
        """The dotted names that the file imports. `from a import b` gives both a and a.b."""
        names = [name for each in find_imports(self.text) for name in each.possible_modules]
        return list(dict.fromkeys(names))


def read_code(files: dict[str, Entry], rules: Files) -> list[PythonFile]:
    """Every Python file, with notebooks and doubled extensions turned into plain ones."""
    named = [entry for name, entry in files.items() if is_code(name)]
    books = [entry for entry in named if is_notebook(entry.name)]
    plain = [entry for entry in named if not is_notebook(entry.name)]
    if len(named) > MAX_CODE_FILES or sum(entry.size for entry in plain) > MAX_CODE_BYTES:
        raise UnreadableSubmission(f"It holds more than {MAX_CODE_FILES:,} Python files or 20 MB.")
    code: dict[str, PythonFile] = {}

    def add(stem: str, content: bytes, entry: Entry) -> None:
        name = posixpath.join(entry.folder, stem + ".py")
        name = entry.name + ".py" if name in code else name
        code[name] = PythonFile(name, content, entry)

    for entry in sorted(plain, key=lambda entry: len(entry.name)):
        add(split_extension(entry.base)[0], entry.read(), entry)
    room = MAX_NOTEBOOK_BYTES
    for entry in sorted(books, key=lambda e: (not is_program(e.name, rules.program), e.size)):
        if entry.size <= room:
            room -= entry.size
            for name, content in (notebooks.code_files(entry.read()) or {}).items():
                add(name[:-3] or split_extension(entry.base)[0], content, entry)
    # Code that lost its extension counts only where it is missed.
    have = {each.module for each in code.values()}
    lacks_program = not any(is_program(name, rules.program) for name in code)
    texts = [e for e in files.values() if posixpath.splitext(e.base)[1].lower() in ("", ".txt")]
    for wanted in ("program", "helper") if texts else ():
        missed = {name for each in code.values() for name in each.imports} - have
        for entry in texts if missed or lacks_program else ():
            stem = posixpath.splitext(entry.base)[0]
            if wanted == "program":
                fits = lacks_program and is_program(stem + ".py", rules.program)
            else:
                fits = original_name(stem + ".py")[:-3] in missed
            if fits and not is_code(entry.name) and looks_like_code(entry):
                add(stem, entry.read(), entry)
    return list(code.values())


def looks_like_code(entry: Entry) -> bool:
    if entry.size > MAX_TEXT_AS_CODE_BYTES:
        return False
    content = entry.read()
    # A write-up may quote code, but does not start with it.
    starts_so = re.match(rb"\W*(?:import |from |def )|\s*(?:#|\"\"\"|''')", content)
    return bool(starts_so and STATEMENT.search(content) and b"```" not in content)
