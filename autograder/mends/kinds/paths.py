"""Paths that lead somewhere only on the student's own computer, or nowhere."""

import ast
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations

from ..code import Code, called_name, string_value
from ..edits import Edit
from ..fault import NOTHING, Fault, Kind, Proposal, writes
from ..likeness import same_stem, words
from .arguments import is_argv

NOT_THERE = ("FileNotFoundError", "NotADirectoryError", "PermissionError", "OSError")
# A pattern in a folder that is not there finds no files, and the crash comes later.
NO_FILES = ("ZeroDivisionError", "KeyError", "IndexError", "ValueError", NOTHING)
MAX_PATH = 400
TAKE_A_PATH = ("listdir", "scandir", "walk", "Path", "open", "chdir", "iglob")
PATH_WORDS = {"dir", "directory", "folder", "path", "loc", "location"}


@dataclass(frozen=True)
class TypedPath:
    """A path in the code. `node` is all of it that is typed in, which may be a join of parts."""

    code: Code
    node: ast.expr
    # The part that the argument stands for, and what follows it, such as "/*.txt".
    place: str
    rest: str
    variable: str


@lru_cache(maxsize=1000)
def _typed_value(code: Code, node: ast.AST, depth: int = 0) -> str | None:
    """The path that an expression gives, if all of it is typed in."""
    parts: list[ast.expr]
    match node:
        case ast.Constant(value=str(text)):
            # As typed, since "\t" and "\n" in a Windows path were not meant as escapes.
            typed = code.source(node).lstrip("rR")
            plain = typed[1:-1] if "\\" in typed and typed[0] in "'\"" else text
            return re.sub(r"\\+", "/", plain)[:MAX_PATH]
        case ast.Name(id=name) if depth < 5:
            setters = code.assignments(name)
            return _typed_value(code, setters[0].value, depth + 1) if len(setters) == 1 else None
        case ast.FormattedValue(value=inner):
            return _typed_value(code, inner, depth)
        case ast.JoinedStr(values=parts):
            glue = ""
        case ast.BinOp(op=ast.Add() | ast.Div()):
            parts, glue = [node.left, node.right], "/" if isinstance(node.op, ast.Div) else ""
        case ast.Call() if called_name(node) in ("home", "cwd", "getcwd", "dirname"):
            return "."
        case ast.Call(args=[_, *_] as parts) if called_name(node) in ("join", "Path", "expanduser"):
            glue = "/"
        case _:
            return None
    values = [_typed_value(code, part, depth) for part in parts]
    return None if None in values else glue.join(map(str, values))[:MAX_PATH]


def _used_as_a_path(code: Code, node: ast.expr, variable: str) -> bool:
    """Whether the node is passed to a function that takes a path, or is named like a path."""
    parent = code.parents[node]
    if isinstance(parent, ast.Call) and parent.args[:1] == [node]:
        return called_name(parent) in TAKE_A_PATH or "path.join" in code.source(parent.func)
    return bool(PATH_WORDS & set(words(variable)))


def _typed_paths(code: Code, is_folder: bool) -> Iterator[TypedPath]:
    """Yields each path of a folder, or each path of a file, that is typed into the code."""
    taken: set[ast.AST] = set()
    for node in code.find(ast.expr):
        parent = code.parents[node]
        if isinstance(node, ast.Name | ast.FormattedValue) or isinstance(parent, ast.Expr):
            continue
        if taken & set(code.around(node)) or isinstance(parent, ast.JoinedStr):
            continue
        if isinstance(parent, ast.Call) and called_name(parent) == "print":
            continue
        text = _typed_value(code, node)
        if text is None and isinstance(node, ast.JoinedStr) and node.values:
            text = (string_value(node.values[0]) or "").replace("\\", "/")
        if not text or "\n" in text:
            continue
        variable = code.source(parent.targets[0]) if isinstance(parent, ast.Assign) else ""
        place = re.sub(r"/*(/[^/]*(\*[^/]*|\.\w{2,4}))?$" if is_folder else "$", "", text, count=1)
        is_file = bool(re.search(r"\w\.\w{2,4}$", place))
        shaped = bool(re.search(r"[\w.]/+\w|\w/$|^/\w+/", text)) or _used_as_a_path(
            code, node, variable
        )
        if (
            re.search(r"\w", place)
            and "*" not in place
            and is_file != is_folder
            and (shaped or is_file)
        ):
            taken.add(node)
            yield TypedPath(code, node, place, text[len(place) :], variable)


def _argument_meant(fault: Fault, path: TypedPath) -> int | None:
    """The number of the argument that a path's last folders, or its variable, are named after."""
    fitting = dict(enumerate(fault.arguments, 1))
    for name in [*path.place.split("/")[::-1][:2], path.variable]:
        shared = {
            number: sum(any(same_stem(a, b) for a in words(name)) for b in argument.words)
            for number, argument in fitting.items()
        }
        most = max(shared.values())
        fitting = {number: fitting[number] for number in shared if shared[number] == most}
        if most and len(fitting) == 1:
            return next(iter(fitting))
    return None


def _from_argument(path: TypedPath, number: int) -> Edit:
    """The edit that puts one of the program's arguments in place of a typed path."""
    code, node, new = path.code, path.node, f"sys.argv[{number}]"
    if isinstance(node, ast.JoinedStr) and _typed_value(code, node) is None:
        typed = code.source(node)
        return code.replace(
            node, f"f{typed.lstrip('fFrR')[0]}{{{new}}}{path.rest}" + typed[typed.index("{") :]
        )
    new += f' + "{path.rest}"' if path.rest else ""
    makers = [call.func for call in code.find(ast.Call, node) if called_name(call) == "Path"]
    if makers or isinstance(getattr(node, "op", None), ast.Div):
        new = f"{code.source(makers[0]) if makers else 'Path'}({new})"
    return code.replace(node, new)


def _typed_in_paths(fault: Fault) -> Iterator[Proposal]:
    """Proposes the program's arguments in place of the paths that are typed in."""
    if fault.is_refusal:
        return
    numbers = range(1, len(fault.arguments) + 1)
    paths = [
        path
        for code in fault.in_use
        for is_folder in sorted({argument.is_folder for argument in fault.arguments})
        for path in _typed_paths(code, is_folder)
    ]
    # A folder that only leads to the others is not one of the arguments.
    paths = [p for p in paths if not any(o.place.startswith(p.place + "/") for o in paths)]
    # One file in a folder of data is a trial call that was left in.
    paths = [path for path in paths if "*" in path.rest or "." not in path.rest]
    named = [(path, number) for path in paths if (number := _argument_meant(fault, path))]
    choices = [named] if named else []
    places = list(dict.fromkeys(path.place for path in paths))
    code = fault.program
    read = {ast.unparse(n.slice) for n in code.find(ast.Subscript) if is_argv(code, n.value)}
    free = [n for n in numbers if str(n) not in read] or list(numbers)
    if not named and len(places) == len(free) <= 3:
        choices = [
            [(p, order[places.index(p.place)]) for p in paths] for order in permutations(free)
        ]
    for choice in choices:
        moves = [call for call in code.find(ast.Expr) if "chdir(" in code.source(call)]
        moves = [m for m in moves if not any(m in p.code.around(p.node) for p, _ in choice)]
        moves = [
            m
            for m in moves
            if isinstance(m.value, ast.Call)
            and m.value.args
            and _typed_value(code, m.value.args[0])
        ]
        edits = [_from_argument(path, number) for path, number in choice] + code.remove(*moves)
        imports = [edit for path, _ in choice for edit in path.code.needing("sys")]
        yield Proposal(edits + imports)


def _typed_prefix(fault: Fault) -> Iterator[Proposal]:
    """Proposes to drop a folder typed before a whole path, or before a student's own file."""
    code, missing = fault.code, fault.quoted[0].replace("\\\\", "/")
    # A folder inside the student's own may be one that git or a zip file dropped.
    is_own_folder = not re.match(r"[/~]|\w:|\.\.", missing) and any(map(writes, fault.nodes))
    if fault.is_refusal or is_own_folder:
        return
    edits = []
    for node in code.find(ast.expr):
        match node:
            case (
                ast.BinOp(op=ast.Add() | ast.Div(), left=front, right=rest)
                | ast.Call(func=ast.Attribute(attr="join"), args=[front, rest])
            ) if (
                "/" in (_typed_value(code, front) or "").strip("/")
                and _typed_value(code, rest) is None
            ):
                new = code.source(rest)
                divided = isinstance(getattr(node, "op", None), ast.Div)
                edits.append(code.replace(node, f"Path({new})" if divided else new))
            case ast.Constant() if "/" in missing and _typed_value(code, node) == missing:
                name = posixpath.basename(missing)
                written = any(string_value(each) in ("w", "a") for each in fault.nodes)
                if written or name in map(posixpath.basename, fault.files):
                    yield Proposal([code.replace(node, repr(name))])
    yield Proposal(edits, 1)


def _bare_name(fault: Fault) -> Iterator[Proposal]:
    """Proposes to join each name from `os.listdir` to its folder."""
    if (fault.trial.opened and fault.kind != "FileNotFoundError") or "/" in fault.quoted[0]:
        return
    edits = []
    for code in fault.in_use:
        for loop in code.find(ast.For):
            listed: list[ast.expr] = [loop.iter]
            if isinstance(loop.iter, ast.Name):
                setters = code.assignments(loop.iter.id)
                listed = [a.value for a in setters if a.lineno < loop.lineno][-1:]
            calls = [
                c for n in listed for c in code.find(ast.Call, n) if called_name(c) == "listdir"
            ]
            if calls and calls[0].args and isinstance(loop.target, ast.Name):
                name, folder = loop.target.id, code.source(calls[0].args[0])
                given = [
                    node
                    for node in code.reads(name, loop)
                    if isinstance(call := code.parents[node], ast.Call)
                    and called_name(call) not in ("join", "print")
                ]
                edits += [code.replace(node, f"os.path.join({folder}, {name})") for node in given]
                edits += code.needing("os") if given else []
    yield Proposal(edits)


def _text_as_path(fault: Fault) -> Iterator[Proposal]:
    """Proposes `Path(...)` or `str(...)` around a value that is used as the other type."""
    code, method = fault.code, fault.quoted[-1]
    if fault.quoted[0] == "str" and method in ("glob", "rglob", "iterdir", "read_text"):
        owners = [
            node.value
            for node in code.find(ast.Attribute)
            if node.attr == method and not code.source(node.value).startswith(("glob", "Path("))
        ]
        edits = [code.replace(node, f"Path({code.source(node)})") for node in owners]
        known = "Path" in code.bound(code.tree)
        yield Proposal(edits + ([] if known else [code.add_import("from pathlib import Path")]))
    elif fault.quoted[0].endswith("Path") and method in ("endswith", "split", "startswith"):
        owners = [n.value for n in fault.nodes if isinstance(n, ast.Attribute) and n.attr == method]
        same = [n.value for n in code.find(ast.Attribute) if n.attr == method]
        same = [node for node in same if code.source(node) in map(code.source, owners)]
        yield Proposal([code.replace(node, f"str({code.source(node)})") for node in same])


def _part_by_depth(fault: Fault) -> Iterator[Proposal]:
    """Proposes to count a path's parts from its end, where they are counted from its start."""
    code = fault.code
    counted = [
        (node, node.slice.value)
        for node in code.find(ast.Subscript)
        if isinstance(node.slice, ast.Constant) and isinstance(node.slice.value, int)
        if _is_parts_of_a_path(code, node.value)
    ]
    if not any(node in fault.nodes for node, _ in counted):
        return
    depths = {depth for _, depth in counted}
    # The deepest part that it takes is the path's last, or the folder of a file.
    of_a_file = len(depths) < 3 and any(_is_of_a_file(code, node.value) for node, _ in counted)
    for last in (-1, -2):
        edits = [code.replace(node.slice, str(n - max(depths) + last)) for node, n in counted]
        yield Proposal(edits, int(of_a_file != (last == -2)))


def _is_parts_of_a_path(code: Code, node: ast.expr) -> bool:
    values = [each.value for each in code.assignments(getattr(node, "id", ""))] or [node]
    parts = r".*(\.parts|\.split\((r?['\"](/|\\+)['\"]|os\.(path\.)?sep)\))"
    return all(re.fullmatch(parts, code.source(value)) for value in values)


def _is_of_a_file(code: Code, parts: ast.expr) -> bool:
    """Whether the path comes from going through a folder, or is named for a file."""
    values = [each.value for each in code.assignments(getattr(parts, "id", ""))] or [parts]
    names = {node.id for value in values for node in code.find(ast.Name, value)}
    listed = {
        code.source(loop.target)
        for loop in code.find(ast.For)
        if re.search("glob|iterdir|scandir", code.source(loop.iter))
    }
    return any(name in listed or {"f", "file", "filename"} & {*words(name)} for name in names)


TYPED = "This path leads nowhere when your work is graded. Use what the command line gives."

KINDS = [
    Kind("typed-in-path", NOT_THERE + NO_FILES, _typed_in_paths, TYPED, rewrites_lines=True),
    Kind("typed-in-path", NOT_THERE, _typed_prefix, TYPED, rank=1, rewrites_lines=True),
    Kind(
        "typed-in-path",
        ("IndexError",),
        _part_by_depth,
        "A path has this many parts on your own computer only. Count them from the end.",
    ),
    Kind(
        "name-without-folder",
        ("FileNotFoundError", "ZeroDivisionError", NOTHING),
        _bare_name,
        "`os.listdir` gives bare names. To open a file, join its name to its folder.",
    ),
    Kind(
        "text-as-path",
        ("AttributeError",),
        _text_as_path,
        "Text and paths have different methods. `Path(...)` and `str(...)` convert them.",
    ),
]
