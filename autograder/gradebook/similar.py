"""Finds programs that are the same apart from names and comments. It never moves a score."""

import ast
import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import PurePosixPath

from autograder.source import FUNCTIONS, parse
from autograder.text import one_line

# Nodes of syntax in one file, beyond the starter's. A few short functions can agree by chance.
MIN_SIZE = 120
# A function is an idiom if this many other students have it too. So is a whole program that
# more than MAX_COPIES have.
IDIOM_STUDENTS, MAX_COPIES = 3, 10
# Nodes of syntax that copies must share outside idioms.
MIN_RARE_SIZE = 40
# Functions of one file that are compared singly.
MAX_PARTS = 20
NAME_FIELDS = ("id", "arg", "name", "asname", "attr", "module", "names")


def fingerprint(program: str, files: Mapping[str, bytes], starter: Mapping[str, bytes]) -> str:
    """Returns a digest of a student's code, then the digest and size of each of its functions.

    It is the same for two copies, and empty for a program that is short or that Python cannot read.
    """
    given = _starter_statements(
        tuple(code for name, code in starter.items() if name.endswith(".py"))
    )
    modules = {PurePosixPath(name).stem: name for name in files if name.endswith(".py")}
    unread = {module: name for module, name in modules.items() if name != program}
    shapes, parts, largest, names = [], [], 0, [program]
    for name in names:
        tree = parse(files.get(name, b""))
        if tree is None:
            return ""
        shapes.append(_shape(tree, tree.body, modules))
        sizes = [(part, _own_size(part, given)) for part in _parts_of(tree)]
        parts += [f"{_digest(_shape(tree, p, modules))[:8]}:{size}" for p, size in sizes if size]
        largest = max(largest, sum(size for _, size in sizes))
        names += [
            unread.pop(module) for module, _ in _own_imports(tree, unread) if module in unread
        ]
    return " ".join([_digest("\n".join(shapes)), *parts]) if largest >= MIN_SIZE else ""


def _parts_of(tree: ast.Module) -> list[list[ast.stmt]]:
    """Returns each function or class of a file by itself, then its other statements together."""
    defined: list[ast.stmt] = [
        node for node in tree.body if isinstance(node, (*FUNCTIONS, ast.ClassDef))
    ]
    others = [node for node in tree.body if not isinstance(node, (*FUNCTIONS, ast.ClassDef))]
    return [*([node] for node in defined[:MAX_PARTS]), others + defined[MAX_PARTS:]]


def _own_size(part: list[ast.stmt], given: frozenset[str]) -> int:
    """Returns the count of nodes in the statements that the starter lacks."""
    found = _statements(ast.Module(part, []))
    return sum(count for statement, count in found if statement not in given)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def notices(programs: Iterable[tuple[str, str, str]]) -> list[str]:
    """Returns a notice for each set of copies. Takes each student's name, group and fingerprint."""
    same: dict[str, dict[str, str]] = defaultdict(dict)
    for student, group, mark in programs:
        if mark:
            same[mark][student] = group or f"alone: {student}"
    authors = {mark: len(set(groups.values())) for mark, groups in same.items()}
    holders: Counter[str] = Counter()
    for mark, count in authors.items():
        holders.update(dict.fromkeys(mark.split()[1:], count))

    def is_rare(mark: str) -> bool:
        parts = mark.split()[1:]  # an earlier release's fingerprint has none
        rare = [part for part in parts if holders[part] - authors[mark] < IDIOM_STUDENTS]
        return not parts or sum(int(part.partition(":")[2]) for part in rare) >= MIN_RARE_SIZE

    return [
        f"These programs are the same apart from names and comments: "
        f"{'; '.join(map(one_line, groups))}. No score was changed."
        for mark, groups in same.items()
        if 1 < authors[mark] <= MAX_COPIES and is_rare(mark)
    ]


def _is_comment(node: object) -> bool:
    """Whether a node is a docstring, or any other constant that stands alone."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _walk(root: ast.AST, into_statements: bool = True) -> Iterator[tuple[str, object]]:
    """Yields the tree in order, as pairs of a field and a node or value. It needs no deep stack."""
    stack: list[tuple[str, object]] = [("", root)]
    while stack:
        field, value = stack.pop()
        inner = isinstance(value, ast.stmt) and value is not root
        if isinstance(value, ast.expr_context) or (inner and not into_statements):
            continue
        if isinstance(value, list):
            items = [item for item in value if not _is_comment(item)]
            yield "length", len(items) if into_statements else 0
            stack += [(field, item) for item in reversed(items)]
        else:
            yield field, value
            if isinstance(value, ast.keyword):  # it may be the student's name for it, or Python's
                stack.append(("value", value.value))
            elif isinstance(value, ast.AST):
                stack += reversed(list(ast.iter_fields(value)))


def _is_name(field: str, value: object) -> bool:
    return field in NAME_FIELDS and isinstance(value, str)


def _as_text(value: object) -> str:
    """Returns the name of a node's type, or the text of a plain value."""
    if isinstance(value, ast.AST):
        return type(value).__name__
    return hex(value) if isinstance(value, int) else repr(value)  # repr refuses a long int


def _names_bound_in(root: ast.AST) -> set[str]:
    """Returns the names that the code itself defines."""
    names = set()
    for node in ast.walk(root):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, (*FUNCTIONS, ast.ClassDef, ast.ExceptHandler)):
            names.add(node.name or "")
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.alias):
            names.add(node.asname or "")
    return names


def _own_imports(tree: ast.Module, modules: Collection[str]) -> Iterator[tuple[str, list[str]]]:
    """Yields each of the student's own modules that a file imports, with the names it takes."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, []) for alias in node.names if alias.name in modules)
        elif isinstance(node, ast.ImportFrom) and node.module and node.module in modules:
            yield node.module, [alias.name for alias in node.names]


def _own_attributes(tree: ast.Module, modules: Collection[str]) -> set[str]:
    """Returns the names after a dot that the student chose: methods, fields and module members."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            names |= {method.name for method in node.body if isinstance(method, FUNCTIONS)}
        elif isinstance(node, ast.Attribute) and (
            isinstance(node.ctx, ast.Store) or getattr(node.value, "id", None) in modules
        ):
            names.add(node.attr)
    return names


def _shape(tree: ast.Module, part: list[ast.stmt], modules: Collection[str]) -> str:
    """Returns the syntax of part of a file as text, with the student's own names numbered."""
    shared = {name for module, names in _own_imports(tree, modules) for name in (module, *names)}
    for top in tree.body:
        shared |= {top.name} if isinstance(top, FUNCTIONS) else _names_bound_in(top)
    attributes = _own_attributes(tree, modules)
    words: list[str] = []
    numbers: dict[tuple[object, object], int] = {}
    for top in (node for node in part if not _is_comment(node)):
        local = _names_bound_in(top) - {top.name} if isinstance(top, FUNCTIONS) else set()
        for field, value in _walk(top):
            # The `count` of text.count() is Python's, whatever else is so named.
            scope: object = None
            if field == "attr":
                if value in attributes:
                    scope = field
            elif _is_name(field, value):
                if value in local:
                    scope = top
                elif value in shared:
                    scope = tree
            number = numbers.setdefault((scope, value), len(numbers)) if scope else None
            words.append(_as_text(value) if number is None else f"#{number}")
    return " ".join(words)


def _statements(tree: ast.Module) -> Iterator[tuple[str, int]]:
    """Yields each statement's text, without names or inner statements, and its count of nodes."""
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt) and not _is_comment(node):
            parts = list(_walk(node, into_statements=False))
            text = " ".join(_as_text(value) for field, value in parts if not _is_name(field, value))
            yield text, sum(isinstance(value, ast.AST) for _, value in parts)


@lru_cache(maxsize=4)
def _starter_statements(files: tuple[bytes, ...]) -> frozenset[str]:
    """Returns the text of every statement in the starter's files."""
    return frozenset(
        text for tree in filter(None, map(parse, files)) for text, _ in _statements(tree)
    )
