"""What can be read off a student's code without running it."""

import ast
import posixpath
import re
import warnings
from dataclasses import dataclass

MAX_BYTES = 200_000

# Packages that a student's laptop may have and the grader may lack. Editors add imports of
# them unasked, as in "from turtle import pos".
NOT_EVERYWHERE = frozenset(
    {"numpy", "pandas", "nltk", "sklearn", "scipy", "matplotlib", "seaborn", "spacy", "torch"}
    | {"tqdm", "regex", "bs4", "requests", "sympy", "pytest", "IPython", "pip", "setuptools"}
    | {"tkinter", "turtle", "curses", "msilib", "winreg", "cgi", "cgitb", "distutils", "lib2to3"}
)

CLASS_FOLDER = re.compile(r"(?<![A-Za-z])[Pp]os(itive)?(?![A-Za-z])")
LITERAL = ast.Constant | ast.Tuple | ast.List | ast.Dict | ast.expr_context

# A student's '\s+' must not put a warning on the TA's terminal.
warnings.filterwarnings("ignore", module="<student>")


@dataclass(frozen=True)
class Source:
    """The program and the helpers that it imports."""

    text: str
    program: list[ast.stmt] | None
    nodes: list[ast.AST]

    def constants(self) -> list[object]:
        """Without docstrings, which are as good as comments."""
        remarks = {node.value for node in self.nodes if isinstance(node, ast.Expr)}
        return [n.value for n in self.nodes if isinstance(n, ast.Constant) and n not in remarks]

    def names_a_class_folder(self) -> bool:
        return any(CLASS_FOLDER.search(c) for c in self.constants() if isinstance(c, str))

    def used_names(self) -> set[str]:
        return {node.id for node in self.nodes if isinstance(node, ast.Name)} | {
            node.attr for node in self.nodes if isinstance(node, ast.Attribute)
        }

    def needless_imports(self) -> list[str]:
        names = self.used_names() | {"*"}
        bindings = [binding for node in self.nodes for binding in imports(node)]
        used = {module for module, name in bindings if name in names}
        return sorted(({module for module, _ in bindings} - used) & NOT_EVERYWHERE)

    def stubs(self) -> list[str]:
        functions = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]
        return [function.name for function in functions if all(map(is_filler, function.body))]

    def calls_a_stub(self) -> bool:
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
    names, nodes = [program], list[ast.AST]()
    bodies = []
    for name in names:
        tree = parse(files.get(name, b""))
        bodies.append(tree.body if tree else None)
        for node in ast.walk(tree) if tree else ():
            nodes.append(node)
            for module, _ in imports(node):
                helper = posixpath.join(posixpath.dirname(program), f"{module}.py")
                if helper in files and helper not in names and len(names) < 10:
                    names.append(helper)
    text = b"\n".join(files.get(name, b"") for name in names).decode(errors="replace")
    return Source(text, bodies[0], nodes)


def parse(code: bytes) -> ast.Module | None:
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
