"""The records of the search for mends: a failed run, a kind of mend, and its proposals."""

import ast
import posixpath
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from .code import Code, Token, called_name, string_value
from .edits import Edit

# Faults that are not the name of an exception.
SYNTAX = "syntax"
NOTHING = "did nothing"
STOPPED = "stopped"
MAX_FILES = 12


@dataclass(frozen=True)
class Argument:
    """One of the program's arguments. `words` are what a student may call it: "train", "input"."""

    words: tuple[str, ...] = ()
    is_folder: bool = True


@dataclass(frozen=True)
class Trial:
    """How a run went, in the terms that the search for mends needs."""

    stdout: str = ""
    # How many of the given files the program opened.
    opened: int = 0
    # Empty if the program did its work; else an exception's name, NOTHING or STOPPED.
    fault: str = ""
    message: str = ""
    # The file and line of each call in the student's own code, the outermost first.
    frames: tuple[tuple[str, int], ...] = ()
    # How many tries this run counts for.
    cost: int = 1


@dataclass(frozen=True)
class Proposal:
    """Edits that mend one slip. A lower `rank` is likelier; equal ranks are equally likely."""

    edits: Sequence[Edit]
    rank: int = 0
    # What the kind's words call {name}.
    name: str = ""


class Fault:
    """A program that went wrong, the line where it did, and the student's other files."""

    def __init__(
        self,
        files: Mapping[str, bytes],
        program: str,
        arguments: Sequence[Argument],
        trial: Trial,
        parse: Callable[[str, bytes], Code] = Code,
    ) -> None:
        self.files, self.arguments, self.trial, self.parse = files, arguments, trial, parse
        self.kind, self.message = trial.fault, trial.message
        self.program = parse(program, files[program])
        self.frames = [(parse(f, files[f]), line) for f, line in trial.frames if f in files]
        self.code, line = self.frames[-1] if self.frames else (self.program, 1)
        self.line = max(1, min(line, len(self.code.lines)))

    @cached_property
    def quoted(self) -> list[str]:
        """The parts of the error message that are in quotes: a name, a module or a path."""
        return re.findall(r"'([^']*)'", self.message) or [""]

    @property
    def is_refusal(self) -> bool:
        """Whether the sandbox refused a write. That works at home, so it is no slip."""
        is_refused = self.kind == "PermissionError" or "Read-only" in self.message
        return is_refused and any(map(writes, self.nodes))

    @cached_property
    def modules(self) -> dict[str, str]:
        """The student's files that the program could import, by the name to import."""
        folder = posixpath.dirname(self.program.file)
        return {
            name: file
            for file in sorted(self.files)
            if posixpath.dirname(file) == folder and file.endswith(".py")
            if (name := posixpath.basename(file)[:-3]).isidentifier() and file != self.code.file
        }

    def module(self, name: str) -> Code | None:
        """The student's own module of this name."""
        file = self.modules.get(name)
        return self.parse(file, self.files[file]) if file else None

    @cached_property
    def in_use(self) -> list[Code]:
        """The program, the file that failed, and the student's files that those import."""
        found = list(dict.fromkeys([self.program, self.code]))
        for code in found:
            named = (self.module(name) for name in self.modules if name in code.imported)
            found += [c for c in named if c and c not in found][: MAX_FILES - len(found)]
        return found

    @cached_property
    def statement(self) -> ast.stmt | None:
        """The statement that failed."""
        return self.code.statement_at(self.line) if self.frames else None

    @cached_property
    def nodes(self) -> list[ast.expr]:
        """The expressions of the statement that failed, without those of a block under it."""
        if not self.statement:
            return []
        return [
            node
            for node in self.code.find(ast.expr, self.statement)
            if next(n for n in self.code.around(node) if isinstance(n, ast.stmt)) is self.statement
        ]

    @cached_property
    def suspects(self) -> list[list[Token]]:
        """The tokens of the line that Python refused, and of the line of code above it."""
        above = next((n for n in range(self.line - 1, 0, -1) if self.code.tokens_on(n)), 0)
        return [tokens for n in (self.line, above) if (tokens := self.code.tokens_on(n))]


def writes(node: ast.AST) -> bool:
    """Whether the node is a call that makes, changes or deletes a file or a folder."""
    if not isinstance(node, ast.Call):
        return False
    given = [*node.args, *(keyword.value for keyword in node.keywords)]
    modes = [text for each in given if (text := string_value(each))]
    if called_name(node) == "open":
        return any(re.fullmatch(r"[wax][bt+]*|r[bt]?\+b?", mode) for mode in modes)
    return bool(
        re.match(r"write_|to_|mkdir|makedirs|touch|remove|unlink|rename", called_name(node))
    )


@dataclass(frozen=True)
class Kind:
    """A kind of mend: the faults that it may cure, its edits, and what the student is told."""

    id: str
    when: tuple[str, ...]
    propose: Callable[[Fault], Iterable[Proposal]]
    words: str
    # Added to the rank of each proposal.
    rank: int = 0
    # Tried only if nothing else gets further, since taking code out can hide a mistake.
    last_resort: bool = False
    # Whether an earlier mend of the same lines was then needless, and is not charged.
    rewrites_lines: bool = False
    # Whether it comes of not knowing one rule, so that it is one slip however often it occurs.
    is_habit: bool = False
