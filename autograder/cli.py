"""The command line.

A command's module is imported only when that command is run, since some need heavy libraries that
the others do not, such as Flask for `mark`.
"""

import argparse
import atexit
import gc
import importlib
import io
import signal
import sys
from pathlib import Path
from types import ModuleType

from autograder import resources
from autograder.errors import GraderError


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 up, not {text!r}")
    return int(text)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"give a whole number up to 65535, not {text!r}")
    return int(text)


def _build_parser() -> argparse.ArgumentParser:
    """The parser for every command. Each argument becomes a parameter of the command's `run`."""
    parser = argparse.ArgumentParser(
        "autograder", description="Grades assignments that ask for a classifier."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.add_argument("--rubric", type=_path, help="a rubric.yaml; default: Assignment 3's")
        sub.add_argument(
            "--data", type=_path, help="your copy of the full set: a folder or a tarball"
        )
        return sub

    grade = command("grade", "grade one submission or a class")
    grade.add_argument("path", type=_path, help="a folder, a zip, an export, or a CSV of links")
    grade.add_argument("--out", type=_path, default=Path("out"), help="default: out")
    grade.add_argument(
        "--jobs", type=_positive, default=resources.cores(), help="default: one for each core"
    )
    grade.add_argument("--gradebook", type=_path, help="the gradebook that Canvas exported")
    grade.add_argument("--repos", type=_path, help="a CSV of students' repos, for commit numbers")
    grade.add_argument("--add", action="store_true", help="grade them into the class in --out")
    mark = commands.add_parser("mark", help="open the marking page on a graded class")
    mark.add_argument("--out", type=_path, default=Path("out"), help="default: out")
    mark.add_argument("--port", type=_port, default=0, help="default: any free one")
    mark.add_argument("--no-browser", action="store_true", help="only print the link")
    merge = commands.add_parser("merge", help="take in another TA's marks")
    merge.add_argument("path", type=_path, help="their manual.csv, or their output folder")
    merge.add_argument("--out", type=_path, default=Path("out"), help="default: out")
    rescale = commands.add_parser("rescale", help="scale marks to their items' new worths")
    rescale.add_argument("--out", type=_path, default=Path("out"), help="default: out")
    for name, summary in (("gradescope", "autograder.zip"), ("student", "student_kit.zip")):
        build = command(name, f"build {summary}")
        build.add_argument("--out", type=_path, default=Path("dist"), help="default: dist")
    new = commands.add_parser("new", help="write a small working assignment, to make your own")
    new.add_argument("folder", type=_path, metavar="DIR", help="a new folder")
    command("verify", "prove an assignment here, in its kit and in its Gradescope package")
    command("handout", "print the handout's rules and numbers, and warn of weak sets")
    bench = command("bench", "measure speed against running the same program by hand")
    bench.add_argument("--students", type=_positive, default=16, help="class size; default: 16")
    bench.add_argument(
        "--against", type=_path, metavar="DIR", help="another checkout, to time in turn with this"
    )
    handback = commands.add_parser("handback", help="zip the feedback for Canvas's re-upload")
    handback.add_argument("--out", type=_path, default=Path("out"), help="default: out")
    handback.add_argument(
        "--student", action="append", default=[], help="only this student; may be repeated"
    )
    _add_canvas_commands(commands.add_parser("canvas", help="pull or push through Canvas's API"))
    return parser


def _add_canvas_commands(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        about = f"{summary}. The access token comes from the variable CANVAS_TOKEN."
        sub = commands.add_parser(name, help=summary, description=about)
        sub.add_argument("address", help="the assignment's page: https://.../assignments/456")
        sub.set_defaults(command=f"canvas_{name}")
        return sub

    pull = command("pull", "fetch the submissions, with their true lateness")
    zip_name = "canvas_submissions.zip"
    pull.add_argument("--to", type=_path, default=Path(zip_name), help=f"default: {zip_name}")
    push = command("push", "show the grades and feedback that Canvas would get")
    push.add_argument("--out", type=_path, default=Path("out"), help="default: out")
    push.add_argument("--send", action="store_true", help="send them")
    push.add_argument(
        "--overwrite",
        action="append",
        default=[],
        metavar="STUDENT",
        help="replace their grade though it was changed in Canvas; may be repeated",
    )


def _import_command(name: str) -> ModuleType:
    """Imports one command's module, and has the garbage collector run seldom.

    Nearly every object here is imported code or a set, and searching those for garbage is slow.
    """
    gc.disable()
    module = importlib.import_module(f"autograder.commands.{name}")
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    atexit.register(gc.freeze)
    return module


def _default_rubric() -> Path:
    """Assignment 3's, with a warning for someone who stands beside another."""
    beside = Path("rubric.yaml")
    if beside.is_file() and beside.read_bytes() != resources.RUBRIC.read_bytes():
        print(
            "Warning: this uses Assignment 3's rubric. For the one here, add --rubric rubric.yaml",
            file=sys.stderr,
        )
    return resources.RUBRIC


def main() -> int:
    """Runs one command, and returns the exit code."""
    arguments = vars(_build_parser().parse_args())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # With --add, the rubric is the class's own.
    if "rubric" in arguments and not (arguments["rubric"] or arguments.get("add")):
        arguments["rubric"] = _default_rubric()
    try:
        _import_command(arguments.pop("command")).run(**arguments)
    except (GraderError, OSError) as error:
        print(f"autograder: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nStopped. Run the same command again to carry on from here.", file=sys.stderr)
        return 130
    return 0
