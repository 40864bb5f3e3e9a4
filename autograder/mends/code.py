"""One of a student's files: its tokens as typed, its tree if it has one, and edits to it.

Nothing here runs the code. parso gives the tokens, since it reads on past any error.
"""

import ast
import keyword
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from parso.python.tokenize import tokenize
from parso.utils import parse_version_string

from autograder.source import FUNCTIONS, find_imports

from .edits import Edit, line_starts, read

MAX_BYTES = 60_000
MAX_LINE = 2_000
# Fixed, so that the tokens are the same under every Python.
GRAMMAR = parse_version_string("3.10")
Node = TypeVar("Node", bound=ast.AST)


@dataclass(frozen=True)
class Token:
    """One word or mark of the code. `kind` is parso's: NAME, OP, STRING, ERRORTOKEN and so on."""

    kind: str
    text: str
    start: int
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_name(self) -> bool:
        """Whether the token is a name that is not a keyword."""
        return self.kind == "NAME" and not keyword.iskeyword(self.text)


@dataclass(frozen=True)
class Refusal:
    """Why Python will not compile a text."""

    message: str
    line: int
    column: int


def refusal(text: str) -> Refusal | None:
    """Why Python will not compile the text, or None if it will."""
    try:
        compile(text, "<student>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return Refusal(error.msg, min(error.lineno or 1, text.count("\n")), error.offset or 0)
    except (ValueError, RecursionError, MemoryError, OverflowError):
        return Refusal("not a program that Python can read", 1, 0)
    return None


class Code:
    """A file's text, taken apart only when asked. A file that is too large counts as empty."""

    def __init__(self, file: str, data: bytes) -> None:
        self.file = file
        self.text, self.encoding = read(data if len(data) <= MAX_BYTES else b"")
        if max(map(len, self.text.split("\n"))) > MAX_LINE:
            self.text = "\n"
        self.lines = self.text.split("\n")[:-1]
        self.starts = line_starts(self.text)
        self._found: dict[object, list[Any]] = {}

    @cached_property
    def refusal(self) -> Refusal | None:
        """Why Python will not compile the file, or None if it will."""
        return refusal(self.text) if self.encoding else Refusal("not saved as UTF-8", 1, 0)

    @cached_property
    def tokens(self) -> list[Token]:
        """The file's tokens, without comments, line ends and indentation."""
        return [
            Token(token.type.name, token.string, self.starts[line - 1] + column, line)
            for token in tokenize(self.text, version_info=GRAMMAR)
            if token.string.strip()
            for line, column in [token.start_pos]
        ]

    def tokens_on(self, line: int) -> list[Token]:
        """The tokens that start on a line."""
        return self._tokens_by_line.get(line, [])

    @cached_property
    def _tokens_by_line(self) -> dict[int, list[Token]]:
        lines: dict[int, list[Token]] = {}
        for token in self.tokens:
            lines.setdefault(token.line, []).append(token)
        return lines

    @cached_property
    def names(self) -> list[str]:
        """Every name in the file, as often as it occurs."""
        return [token.text for token in self.tokens if token.is_name]

    @cached_property
    def imported(self) -> set[str]:
        """Each part of each name that the file imports: `import a.b` gives a and b."""
        names = [name for each in find_imports(self.text) for name in each.possible_modules]
        return {part for name in names for part in name.split(".")}

    @cached_property
    def tree(self) -> ast.Module:
        """The file's syntax tree, which is empty if the file does not compile."""
        try:
            return ast.parse("" if self.refusal else self.text, "<student>")
        except RecursionError:
            return ast.parse("")

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        """For each node, the node that it is directly inside."""
        return {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    def find(self, kind: type[Node], inside: ast.AST | None = None) -> list[Node]:
        """The nodes of a type, in the order of the text."""
        if (kind, inside) not in self._found:
            self._found[kind, inside] = sorted(
                (node for node in ast.walk(inside or self.tree) if isinstance(node, kind)),
                key=lambda node: (getattr(node, "lineno", 0), getattr(node, "col_offset", 0)),
            )
        return list(self._found[kind, inside])

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes that a node is inside, from the nearest outwards."""
        while node in self.parents:
            node = self.parents[node]
            yield node

    def scope(self, node: ast.AST) -> ast.AST:
        """The function that a node is in, or the module."""
        return next((n for n in self.around(node) if isinstance(n, FUNCTIONS)), self.tree)

    def statement_at(self, line: int) -> ast.stmt | None:
        """The innermost statement that covers a line."""
        covering = [s for s in self.find(ast.stmt) if s.lineno <= line <= (s.end_lineno or 0)]
        return covering[-1] if covering else None

    def block(self, statement: ast.stmt) -> list[ast.stmt]:
        """The statements at the same level as this one, itself included."""
        blocks = (getattr(self.parents[statement], f, []) for f in ("body", "orelse", "finalbody"))
        return next(block for block in blocks if statement in block)

    def line_at(self, position: int) -> int:
        """The line that holds a position in the text."""
        return bisect_right(self.starts, position)

    def indent(self, line: int) -> str:
        """The white space that a line starts with."""
        text = self.lines[line - 1]
        return text[: len(text) - len(text.lstrip(" \t"))]

    def span(self, part: Token | ast.expr | ast.stmt) -> tuple[int, int]:
        """Where a token or a node starts and ends in the text."""
        if isinstance(part, Token):
            return part.start, part.end

        def position(line: int, offset: int) -> int:
            before = self.lines[line - 1].encode()[:offset]
            return self.starts[line - 1] + len(before.decode(errors="ignore"))

        end = position(part.end_lineno or part.lineno, part.end_col_offset or 0)
        return position(part.lineno, part.col_offset), end

    def source(self, node: ast.expr | ast.stmt) -> str:
        """A node's text, as it was typed."""
        return self.text[slice(*self.span(node))]

    def replace(self, part: Token | ast.expr | ast.stmt, new: str) -> Edit:
        """An edit that puts other text in place of a token or a node."""
        return Edit(self.file, *self.span(part), new)

    def insert(self, position: int, new: str) -> Edit:
        """An edit that adds text."""
        return Edit(self.file, position, position, new)

    def replace_line(self, line: int, new: str) -> Edit:
        """An edit that puts other text on a line."""
        return Edit(self.file, self.starts[line - 1], self.starts[line] - 1, new)

    def remove_lines(self, first: int, last: int) -> Edit:
        """An edit that takes out whole lines."""
        return Edit(self.file, self.starts[first - 1], self.starts[last], "")

    def insert_before(self, statement: ast.stmt, new: str) -> Edit:
        """An edit that adds a line above a statement, indented like it."""
        line = min(n.lineno for n in [statement, *getattr(statement, "decorator_list", [])])
        return self.insert(self.starts[line - 1], f"{self.indent(line)}{new}\n")

    def remove(self, *statements: ast.stmt) -> list[Edit]:
        """Edits that take out statements, leaving `pass` where Python needs something."""
        edits = []
        for statement in statements:
            block, last = self.block(statement), statement.end_lineno or statement.lineno
            start, end = self.span(statement)
            before = self.text[self.starts[statement.lineno - 1] : start]
            shares_a_line = before.strip() or self.text[end : self.starts[last]].strip()[:1] == ";"
            if shares_a_line or (statement is block[0] and set(block) <= set(statements)):
                edits.append(self.replace(statement, "pass"))
            else:
                edits.append(self.remove_lines(statement.lineno, last))
        return edits

    def rename(self, old: str, new: str, attribute: bool | None = False) -> list[Edit]:
        """Edits for each use of a name: after a dot, not after one, or (None) both."""
        return [
            self.replace(token, new)
            for before, token in zip([None, *self.tokens], self.tokens, strict=False)
            if token.text == old and token.kind == "NAME"
            if attribute in (None, before is not None and before.text == ".")
        ]

    def add_import(self, line: str) -> Edit:
        """An edit that adds an import above the first statement that does anything."""
        for statement in self.tree.body:
            remark = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
            if not remark and getattr(statement, "module", "") != "__future__":
                return self.insert_before(statement, line)
        return self.insert(0, line + "\n")

    def needing(self, module: str) -> list[Edit]:
        """The edit that imports a module. There is none if the file starts by importing it."""
        for statement in self.tree.body:
            if isinstance(statement, ast.Import):
                if any(bound_name(alias) == module for alias in statement.names):
                    return []
            elif not isinstance(statement, ast.ImportFrom | ast.Expr):
                break
        return [self.add_import(f"import {module}")]

    def bound(self, scope: ast.AST) -> list[str]:
        """The names that a function or the module gives a value."""
        names = []
        for node in ast.walk(scope):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                name = node.id
            elif isinstance(node, (*FUNCTIONS, ast.ClassDef)) and node is not scope:
                name = node.name
            elif isinstance(node, ast.arg):
                name = node.arg
            elif isinstance(node, ast.alias):
                name = bound_name(node)
            else:
                continue
            if self.scope(node) is scope:
                names.append(name)
        return list(dict.fromkeys(names))

    def uses(self, name: str, inside: ast.AST | None = None) -> list[ast.Name]:
        """Each place where a name is read or set."""
        if (name, inside) not in self._found:
            self._found[name, inside] = [n for n in self.find(ast.Name, inside) if n.id == name]
        return list(self._found[name, inside])

    def assignments(self, name: str) -> list[ast.Assign]:
        """The statements of the form `name = ...`."""
        parents = (self.parents[use] for use in self.uses(name) if isinstance(use.ctx, ast.Store))
        return [parent for parent in parents if isinstance(parent, ast.Assign)]

    def reads(self, name: str, inside: ast.AST | None = None) -> list[ast.Name]:
        """Each place where a name is read."""
        return [node for node in self.uses(name, inside) if isinstance(node.ctx, ast.Load)]


def bound_name(alias: ast.alias) -> str:
    """The name that an import gives to what it imports."""
    return alias.asname or alias.name.partition(".")[0]


def called_name(call: ast.Call) -> str:
    """The last name before a call's brackets: "join" for os.path.join(...)."""
    return str(getattr(call.func, "id", getattr(call.func, "attr", "")))


def string_value(node: ast.AST) -> str | None:
    """The text of a node that is a plain string."""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None
