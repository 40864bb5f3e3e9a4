"""The script that a server is started with. In a warm child, it goes on to the job's entry."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Most runs import these. pathlib and glob are left out, though what they need is here: they keep
# hold of functions in os that the child replaces.
PRELOADED = (
    *("ast", "collections.abc", "contextlib", "errno", "fnmatch", "importlib", "json", "ntpath"),
    *("numbers", "re", "signal", "string", "typing", "urllib.parse", "warnings"),
)


def _serve() -> "Callable[[object], None]":
    """Runs the server. This returns only in a warm child, with the function that ends it."""
    del sys.path[0]
    for name in PRELOADED:
        __import__(name)
    modules, path = set(sys.modules), list(sys.path)
    settings = sys.modules["json"].loads(sys.argv[1])
    sys.path += settings["path"]
    sys.dont_write_bytecode = False  # the grader imports few of the server's modules
    from autograder.sandbox import server, warm  # these can be found only on the path just set

    sys.dont_write_bytecode = True
    server.serve(settings["layers"], settings["warm"], modules, path)
    return warm.exit_early


if __name__ == "__main__":
    exit_early = _serve()
    try:
        sys.modules["_child.main"].main()
    except BaseException as ending:
        exit_early(ending.code if isinstance(ending, SystemExit) else ending)
        raise
    exit_early(0)
