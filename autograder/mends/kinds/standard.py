"""The names that Python and its standard library offer."""

import builtins
import importlib
import io
import pathlib
import sys

# A student's text never chooses what the grader imports, so these are listed.
COMMON = (
    *("sys", "os", "os.path", "string", "re", "glob", "pathlib", "collections", "math", "csv"),
    *("itertools", "statistics", "json", "argparse", "fnmatch", "operator", "typing", "random"),
)
MODULES = frozenset(name for name in sys.stdlib_module_names if not name.startswith("_"))
BUILTINS = (*(n for n in dir(builtins) if n[0] != "_"), "__name__", "__file__", "exit", "quit")
TYPES: dict[str, type] = {
    **{each.__name__: each for each in (str, list, dict, set, tuple, int, float, bytes)},
    **dict.fromkeys(("PosixPath", "WindowsPath", "Path"), pathlib.Path),
    **dict.fromkeys(("Counter", "collections.defaultdict"), dict),
    "_io.TextIOWrapper": io.TextIOWrapper,
}
METHODS = frozenset(name for each in (str, list, dict) for name in dir(each) if name[0] != "_")


def public(thing: object) -> list[str]:
    """The names of a thing's attributes that have no underscore in front."""
    return [name for name in dir(thing) if not name.startswith("_")]


def names_in(module: str) -> list[str]:
    """The names that a common standard module offers. Any other module gives none."""
    module = "os.path" if module in ("posixpath", "ntpath") else module
    if module not in COMMON:
        return []
    loaded = importlib.import_module(module)
    return list(getattr(loaded, "__all__", public(loaded)))
