"""Reads a student's code without running it: its text, its imports, and what it contains."""

import ast
import io
import posixpath
import re
import sys
import tokenize
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from textwrap import dedent

from autograder.given import own_lines
from autograder.text import decode, printable, shorten

MAX_BYTES = 200_000
# The program and its helpers, together.
MAX_FILES = 10

# Packages that a student's laptop may have and the grader may lack. Editors add imports of
# them unasked, as in "from turtle import pos".
NOT_EVERYWHERE = frozenset(
    {"numpy", "pandas", "nltk", "sklearn", "scipy", "matplotlib", "seaborn", "spacy", "torch"}
    | {"tqdm", "regex", "bs4", "requests", "sympy", "pytest", "IPython", "pip", "setuptools"}
    | {"google", "textblob", "gensim", "emoji", "transformers", "tensorflow", "PIL", "pyparsing"}
    | {"tkinter", "turtle", "curses", "msilib", "winreg", "cgi", "cgitb", "distutils", "lib2to3"}
)

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
LITERAL = ast.Constant | ast.Tuple | ast.List | ast.Dict | ast.expr_context
# Finds the imports in a file that Python refuses, since a broken draft has helpers too.
IMPORT_STATEMENT = re.compile(
    r"(?m)(?P<start>^|[;:])(?P<indent>[ \t]*)"
    r"(?:from[ \t]+(?P<module>[\w.]+)[ \t]+import[ \t(]+(?P<names>[\w \t,*]*)"
    r"|import[ \t]+(?P<modules>[\w \t,.]+))"
)

# A student's '\s+' must not put a warning on the TA's terminal.
warnings.filterwarnings("ignore", module="<student>")


@dataclass(frozen=True)
class Decoded:
    """The text of a Python file, with "\\n" at the end of every line."""

    text: str
    # The encoding that Python reads the file in. None if Python refuses the file's bytes.
    encoding: str | None
    # Whether no usual encoding fits, so that some characters were replaced.
    is_garbled: bool = False


def decode_source(data: bytes) -> Decoded:
    """Decodes a file as Python would or, failing that, as the student's editor saved it."""
    decoded = _decode_as_python_does(data) or _decode_as_saved(data)
    text = decoded.text.replace("\r\n", "\n").replace("\r", "\n")
    return replace(decoded, text=text if text.endswith("\n") else text + "\n")


def _decode_as_python_does(data: bytes) -> Decoded | None:
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        text = data.decode(encoding)
    except (SyntaxError, ValueError, LookupError):
        return None
    return None if "\0" in text else Decoded(text, encoding)


def _decode_as_saved(data: bytes) -> Decoded:
    text = decode(data)
    if text is None:
        return Decoded(data.decode("utf-8-sig", "replace"), None, is_garbled=True)
    return Decoded(text, None)


@dataclass(frozen=True)
class Import:
    """One thing that an import statement brings in, such as `from os.path import join as j`."""

    # "os.path", without the dots that start a relative import.
    module: str
    # "join". Empty where the module itself is imported.
    member: str
    # "j": the name that the statement gives a value.
    bound_name: str
    # False inside a function, a `try` or any other block.
    is_top_level: bool

    @property
    def package(self) -> str:
        """The first part of the module's name: "os"."""
        return self.module.partition(".")[0]

    @property
    def possible_modules(self) -> list[str]:
        """The dotted names that could be modules. `from a import b` gives both a and a.b."""
        if self.member in ("", "*"):
            return [self.module]
        return [self.module, f"{self.module}.{self.member}"]


def find_imports(text: str) -> list[Import]:
    """Everything that a file's text imports, in order, even if the text has a syntax error."""
    tree = parse(text)
    return list(_imports_in_tree(tree) if tree else _imports_by_pattern(text))


def _imports_in_tree(tree: ast.Module) -> Iterator[Import]:
    statements = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    top_level = set(tree.body)
    for statement in sorted(statements, key=lambda node: (node.lineno, node.col_offset)):
        origin = statement.module if isinstance(statement, ast.ImportFrom) else None
        for alias in statement.names:
            yield _one_import(origin, alias.name, alias.asname, statement in top_level)


def _imports_by_pattern(text: str) -> Iterator[Import]:
    code = "\n".join(line for line in text.split("\n") if not line.lstrip().startswith("#"))
    for match in IMPORT_STATEMENT.finditer(code):
        origin = (match["module"] or "").strip(".")
        is_top_level = not (match["start"] or match["indent"])
        parts = [part.split() for part in (match["names"] or match["modules"] or "").split(",")]
        for words in filter(None, parts):
            alias = words[2] if len(words) > 2 and words[1] == "as" else None
            yield _one_import(origin, words[0].strip("."), alias, is_top_level)
        if origin and not any(parts):  # its names are on the lines below
            yield Import(origin, "", "", is_top_level)


def _one_import(origin: str | None, name: str, alias: str | None, is_top_level: bool) -> Import:
    """The record for `from origin import name as alias`. Only the name must be given."""
    bound_name = alias or name.partition(".")[0]
    if origin:
        return Import(origin, name, bound_name, is_top_level)
    return Import(name, "", bound_name, is_top_level)


@dataclass(frozen=True)
class Source:
    """The program and the helpers that it imports."""

    # The files, with the program first, and the text of each.
    names: list[str]
    texts: list[str]
    # The program's own statements, or None if Python cannot parse the program.
    program: list[ast.stmt] | None
    # The nodes and the imports of all the files that Python can parse.
    nodes: list[ast.AST]
    imports: list[Import]
    # Such as "homework", where `from homework.helper import` means a file beside the program.
    own_packages: set[str]
    # The files that this Python cannot parse.
    unreadable: list[str]

    @cached_property
    def text(self) -> str:
        """The text of all the files, joined."""
        return "".join(self.texts)

    @property
    def has_workers(self) -> bool:
        """Whether the code may start processes of its own."""
        return bool(re.search("multiprocessing|ProcessPool", self.text))

    def lines_not_in(self, given: dict[str, bytes]) -> list[str]:
        """The lines that the student wrote, without their comments."""
        return [line for text in self.texts for line in own_lines(text, given)]

    def constants(self) -> list[object]:
        """Every literal value but the docstrings, which are as good as comments."""
        remarks = {node.value for node in self.nodes if isinstance(node, ast.Expr)}
        return [n.value for n in self.nodes if isinstance(n, ast.Constant) and n not in remarks]

    def quotients(self) -> list[float]:
        """The value of each fraction whose two numbers are typed into the code."""
        found = []
        for node in self.nodes:
            match node:
                case ast.BinOp(
                    ast.Constant(int(top) | float(top)),
                    ast.Div(),
                    ast.Constant(int(bottom) | float(bottom)),
                ) if top < bottom:
                    found.append(top / bottom if bottom < 1e9 else 0)
        return found

    def strings(self) -> list[str]:
        """The constants that are text."""
        return [value for value in self.constants() if isinstance(value, str)]

    def used_names(self) -> set[str]:
        """Every variable and attribute that the code mentions."""
        return {node.id for node in self.nodes if isinstance(node, ast.Name)} | {
            node.attr for node in self.nodes if isinstance(node, ast.Attribute)
        }

    def unused_imports(self) -> list[str]:
        """The unused imports of what only some computers have, such as "os.startfile"."""
        names = self.used_names() | {"*"}
        used = {each.package for each in self.imports if each.bound_name in names}
        unused = {each.package for each in self.imports} - used - {"__future__"}
        for each in self.imports:
            if each.bound_name not in names:
                unused.add(f"{each.package}.{each.bound_name}")
        known = NOT_EVERYWHERE | sys.stdlib_module_names
        return sorted(name for name in unused if name.partition(".")[0] in known)

    def stubs(self) -> list[str]:
        """The functions that are not written yet."""
        functions = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]
        return [function.name for function in functions if is_stub(function)]

    def calls_a_stub(self) -> bool:
        """Whether the code depends on a function that is not written yet."""
        return not (self.used_names() | {"main"}).isdisjoint(self.stubs())

    def opens_without_encoding(self) -> bool:
        """Whether files are opened, and never with an encoding. One call may be just for a log."""
        calls = [
            node
            for node in self.nodes
            if isinstance(node, ast.Call)
            and getattr(node.func, "id", getattr(node.func, "attr", "")) in ("open", "read_text")
        ]
        return bool(calls) and not any(map(_names_an_encoding, calls))


def _names_an_encoding(call: ast.Call) -> bool:
    """Whether a call that opens a file gives an encoding, or asks for bytes."""
    return any(keyword.arg == "encoding" for keyword in call.keywords) or any(
        isinstance(arg, ast.Constant) and str(arg.value).lower().startswith(("utf", "rb"))
        for arg in call.args
    )


def read_source(files: dict[str, bytes], program: str) -> Source:
    """Parses the program, and the files beside it that it imports."""
    names = [program]
    texts: list[str] = []
    trees: dict[str, ast.Module | None] = {}
    imports: list[Import] = []
    packages: set[str] = set()
    for name in names:  # the list grows as helpers are found
        data = files.get(name, b"")
        texts.append(decode_source(data).text)
        trees[name] = parse(data)
        # A file that Python refuses never gets as far as its imports.
        found = find_imports(texts[-1]) if trees[name] else []
        imports += found
        for package, helper in _helpers_among(found, program, files):
            if package:
                packages.add(package)
            if helper not in names and len(names) < MAX_FILES:
                names.append(helper)
    program_tree = trees[program]
    return Source(
        names=names,
        texts=texts,
        program=program_tree.body if program_tree else None,
        nodes=[node for tree in trees.values() if tree for node in ast.walk(tree)],
        imports=imports,
        own_packages=packages,
        unreadable=[name for name, tree in trees.items() if tree is None],
    )


def _helpers_among(
    imports: list[Import], program: str, files: dict[str, bytes]
) -> Iterator[tuple[str, str]]:
    """The files beside the program that these imports mean, each after the package named for it."""
    for each in imports:
        for dotted in each.possible_modules:
            package, _, module = dotted.rpartition(".")
            helper = posixpath.join(posixpath.dirname(program), f"{module}.py")
            if helper in files and not _is_real_package(package, program, files):
                yield package, helper


def _is_real_package(package: str, program: str, files: dict[str, bytes]) -> bool:
    """Whether Python finds the package unaided: in its library, or beside the program."""
    top, last = package.partition(".")[0], package.rpartition(".")[2]
    beside = [posixpath.join(posixpath.dirname(program), end) for end in (f"{top}/", f"{last}.py")]
    return bool(package) and (
        top in NOT_EVERYWHERE | sys.stdlib_module_names
        or any(name.startswith(tuple(beside)) for name in files)
    )


def excerpt(lines: Sequence[str], line: int) -> str:
    """A line with two neighbours on each side, numbered, and with a mark on it."""
    numbers = range(max(line - 2, 1), min(line + 2, len(lines)) + 1)
    texts = dedent("\n".join(shorten(printable(lines[n - 1]).expandtabs(4), 160) for n in numbers))
    return "\n".join(
        f"{'>' if n == line else ' '} {n:>{len(str(numbers[-1]))}}  {text}".rstrip()
        for n, text in zip(numbers, texts.split("\n"), strict=False)
    )


def parse(code: bytes | str) -> ast.Module | None:
    """The code's syntax tree, or None if Python cannot read the code or it is too long."""
    try:
        return ast.parse(code, "<student>") if len(code) <= MAX_BYTES else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def is_stub(function: ast.FunctionDef) -> bool:
    """Whether a function is still unwritten. A starter's may read a file before it raises."""
    match function.body:
        case [*first, ast.With(body=[ast.Assign()]), ast.Raise() as last]:
            return all(map(_is_filler, [*first, last]))
    return all(map(_is_filler, function.body))


def _is_filler(statement: ast.stmt) -> bool:
    """Whether a statement is what a starter puts in a function that is yet to be written."""
    match statement:
        case ast.Raise():
            return "NotImplemented" in ast.unparse(statement)
        case ast.Assign(targets=[ast.Name()], value=value) | ast.Expr(value=value):
            return all(isinstance(node, LITERAL) for node in ast.walk(value))
        case ast.Return():
            parts = list(ast.walk(statement))[1:]
            return all(isinstance(node, LITERAL | ast.Name) for node in parts)
    return isinstance(statement, ast.Pass)
