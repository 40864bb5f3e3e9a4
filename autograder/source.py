"""What can be read off a student's code without running it."""

import ast
import posixpath
import re
import sys
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import dedent

from autograder.text import printable, shorten

MAX_BYTES = 200_000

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

# A student's '\s+' must not put a warning on the TA's terminal.
warnings.filterwarnings("ignore", module="<student>")


@dataclass(frozen=True)
class Source:
    """The program and the helpers that it imports."""

    names: list[str]
    text: str
    program: list[ast.stmt] | None
    nodes: list[ast.AST]
    # Such as "homework", where it says `from homework.helper import` of a file beside it.
    own_packages: set[str]
    # The files that this Python cannot parse.
    unreadable: list[str]

    @property
    def has_workers(self) -> bool:
        """Whether it may start processes of its own."""
        return bool(re.search("multiprocessing|ProcessPool", self.text))

    def lines_not_in(self, starter: dict[str, bytes]) -> list[str]:
        """The student's own code, without comments."""
        given = {line.strip() for data in starter.values() for line in data.splitlines()}
        own = [line for line in self.text.splitlines() if line.strip().encode() not in given]
        return [line.partition("#")[0] for line in own]

    def constants(self) -> list[object]:
        """Without docstrings, which are as good as comments."""
        remarks = {node.value for node in self.nodes if isinstance(node, ast.Expr)}
        return [n.value for n in self.nodes if isinstance(n, ast.Constant) and n not in remarks]

    def strings(self) -> list[str]:
        """The constants that are text."""
        return [value for value in self.constants() if isinstance(value, str)]

    def used_names(self) -> set[str]:
        """Every variable and attribute that it mentions."""
        return {node.id for node in self.nodes if isinstance(node, ast.Name)} | {
            node.attr for node in self.nodes if isinstance(node, ast.Attribute)
        }

    def unused_imports(self) -> list[str]:
        """What it imports and never uses, of what only some computers have: "os.startfile"."""
        names = self.used_names() | {"*"}
        bindings = [binding for node in self.nodes for binding in imports(node)]
        used = {module for module, name in bindings if name in names}
        unused = {module for module, _ in bindings} - used - {"__future__"}
        unused |= {f"{module}.{name}" for module, name in bindings if name not in names}
        known = NOT_EVERYWHERE | sys.stdlib_module_names
        return sorted(name for name in unused if name.partition(".")[0] in known)

    def stubs(self) -> list[str]:
        """The functions that are not written yet."""
        functions = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]
        return [function.name for function in functions if is_stub(function)]

    def calls_a_stub(self) -> bool:
        """Whether it depends on a function that is not written yet."""
        return not (self.used_names() | {"main"}).isdisjoint(self.stubs())

    def opens_without_encoding(self) -> bool:
        """Only if no call names one, since another may be for a log or a cache."""
        calls = [
            node
            for node in self.nodes
            if isinstance(node, ast.Call)
            and getattr(node.func, "id", getattr(node.func, "attr", "")) in ("open", "read_text")
        ]
        return bool(calls) and not any(map(names_an_encoding, calls))


def names_an_encoding(call: ast.Call) -> bool:
    return any(keyword.arg == "encoding" for keyword in call.keywords) or any(
        isinstance(arg, ast.Constant) and str(arg.value).lower().startswith(("utf", "rb"))
        for arg in call.args
    )


def read_source(files: dict[str, bytes], program: str) -> Source:
    """Parses the program, and the files beside it that it imports."""
    names, nodes, packages = [program], list[ast.AST](), set[str]()
    bodies = {}
    for name in names:
        tree = parse(files.get(name, b""))
        bodies[name] = tree.body if tree else None
        for node in ast.walk(tree) if tree else ():
            nodes.append(node)
            for package, _, module in (dotted.rpartition(".") for dotted in modules_in(node)):
                helper = posixpath.join(posixpath.dirname(program), f"{module}.py")
                if helper in files and not is_real_package(package, program, files):
                    packages.update(filter(None, [package]))
                    if helper not in names and len(names) < 10:
                        names.append(helper)
    text = b"\n".join(files.get(name, b"") for name in names).decode(errors="replace")
    unreadable = [name for name, body in bodies.items() if body is None]
    return Source(names, text, bodies[program], nodes, packages, unreadable)


def modules_in(node: ast.AST) -> list[str]:
    """The full name of everything in an import that could be a module."""
    if isinstance(node, ast.ImportFrom) and node.module:
        return [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def is_real_package(package: str, program: str, files: dict[str, bytes]) -> bool:
    """Whether Python finds it unaided: in its library, or beside the program."""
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


def parse(code: bytes) -> ast.Module | None:
    """None if Python cannot read it, or it is too long."""
    try:
        return ast.parse(code, "<student>") if len(code) <= MAX_BYTES else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def imports(node: ast.AST) -> list[tuple[str, str]]:
    """The top-level module, and the name that is bound, for each thing imported."""
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return []
    return [
        (
            (getattr(node, "module", None) or alias.name).partition(".")[0],
            alias.asname or alias.name.partition(".")[0],
        )
        for alias in node.names
    ]


def is_stub(function: ast.FunctionDef) -> bool:
    """A starter may read the function's file before it raises NotImplementedError."""
    match function.body:
        case [*first, ast.With(body=[ast.Assign()]), ast.Raise() as last]:
            return all(map(is_filler, [*first, last]))
    return all(map(is_filler, function.body))


def is_filler(statement: ast.stmt) -> bool:
    """What a starter puts in a function until the student writes it."""
    match statement:
        case ast.Raise():
            return "NotImplemented" in ast.unparse(statement)
        case ast.Assign(targets=[ast.Name()], value=value) | ast.Expr(value=value):
            return all(isinstance(node, LITERAL) for node in ast.walk(value))
        case ast.Return():
            parts = list(ast.walk(statement))[1:]
            return all(isinstance(node, LITERAL | ast.Name) for node in parts)
    return isinstance(statement, ast.Pass)
