"""Reads a student's code from .py files, notebooks and misnamed files, without running it."""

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
    """A Python file, with the entry that its code was taken from."""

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
        """The lines that are neither blank nor comments, for comparing two copies of a file."""
        lines = map(str.rstrip, self.text.splitlines())
        return tuple(line for line in lines if line and not line.lstrip().startswith("#"))

    @property
    def folder(self) -> str:
        """The path of the file's folder, which is empty at the top."""
        return posixpath.dirname(self.name)

    @cached_property
    def module(self) -> str:
        """The name that imports the file, once copy marks such as " (1)" are taken off."""
        return posixpath.basename(original_name(self.name))[:-3]

    @property
    def from_notebook(self) -> bool:
        """Whether the code was put together from a notebook's cells."""
        return is_notebook(self.entry.name)

    @cached_property
    def imports(self) -> list[str]:
        """The dotted names that the file imports. `from a import b` gives both a and a.b."""
        names = [name for each in find_imports(self.text) for name in each.possible_modules]
        return list(dict.fromkeys(names))


def read_code(files: dict[str, Entry], rules: Files) -> list[PythonFile]:
    """Every Python file, with notebooks and doubled extensions turned into plain .py files."""
    named = [entry for name, entry in files.items() if is_code(name)]
    notebook_entries = [entry for entry in named if is_notebook(entry.name)]
    plain = [entry for entry in named if not is_notebook(entry.name)]
    if len(named) > MAX_CODE_FILES or sum(entry.size for entry in plain) > MAX_CODE_BYTES:
        raise UnreadableSubmission(f"It holds more than {MAX_CODE_FILES:,} Python files or 20 MB.")
    code: dict[str, PythonFile] = {}
    # The shortest names go first, so that a.py keeps its name when there is an a.py.txt too.
    for entry in sorted(plain, key=lambda entry: len(entry.name)):
        _add_file(code, split_extension(entry.base)[0], entry.read(), entry)
    _add_notebooks(code, notebook_entries, rules)
    _add_code_saved_as_text(code, files, rules)
    return list(code.values())


def _add_file(code: dict[str, PythonFile], stem: str, content: bytes, entry: Entry) -> None:
    """Adds the content as <stem>.py or, if that name is taken, as the entry's name plus .py."""
    name = posixpath.join(entry.folder, stem + ".py")
    if name in code:
        name = entry.name + ".py"
    code[name] = PythonFile(name, content, entry)


def _add_notebooks(code: dict[str, PythonFile], entries: list[Entry], rules: Files) -> None:
    """Adds the code of the notebooks that fit the size limit, those named as programs first."""
    room = MAX_NOTEBOOK_BYTES
    for entry in sorted(entries, key=lambda e: (not is_program(e.name, rules.program), e.size)):
        if entry.size <= room:
            room -= entry.size
            for name, content in (notebooks.code_files(entry.read()) or {}).items():
                _add_file(code, name[:-3] or split_extension(entry.base)[0], content, entry)


def _add_code_saved_as_text(
    code: dict[str, PythonFile], files: dict[str, Entry], rules: Files
) -> None:
    """Adds code that lost its .py extension, but only as a missing program or a missing import."""
    texts = [e for e in files.values() if posixpath.splitext(e.base)[1].lower() in ("", ".txt")]
    if not texts:
        return

    def add_if_code(stem: str, entry: Entry) -> None:
        if not is_code(entry.name) and _looks_like_code(entry):
            _add_file(code, stem, entry.read(), entry)

    stems = [(posixpath.splitext(entry.base)[0], entry) for entry in texts]
    modules = {each.module for each in code.values()}
    if not any(is_program(name, rules.program) for name in code):
        for stem, entry in stems:
            if is_program(stem + ".py", rules.program):
                add_if_code(stem, entry)
    # Helpers come second, so that the imports of a program added above count too.
    if missing := {name for each in code.values() for name in each.imports} - modules:
        for stem, entry in stems:
            if original_name(stem + ".py")[:-3] in missing:
                add_if_code(stem, entry)


def _looks_like_code(entry: Entry) -> bool:
    """Whether a small text file starts like Python code and has an import or a function."""
    if entry.size > MAX_TEXT_AS_CODE_BYTES:
        return False
    content = entry.read()
    # A write-up may quote code, but does not start with it.
    starts_like_code = re.match(rb"\W*(?:import |from |def )|\s*(?:#|\"\"\"|''')", content)
    return bool(starts_like_code and STATEMENT.search(content) and b"```" not in content)
