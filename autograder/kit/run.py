"""`python check.py`: its command line, and what it does with each choice."""

import argparse
import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from autograder import subject
from autograder.assignment import Assignment
from autograder.errors import GraderError, UnreadableSubmission
from autograder.feedback.result import Finding, Result, Step
from autograder.grading import engine
from autograder.grading.scoring import score
from autograder.kit.bundle import open_bundle
from autograder.kit.folder import CHECKER, KIT, PAGE, Folder, find_file
from autograder.kit.laptop import LaptopRunner
from autograder.runner.records import Run
from autograder.storage import write_atomically
from autograder.text import printable

PASSED, FAILED, COULD_NOT_RUN, STOPPED = 0, 1, 2, 130
OUR_TROUBLE = (GraderError, UnreadableSubmission, OSError)
# Holds the path that --data was last given, for --explain.
LAST_DATA = CHECKER / "last-data"
WATCH_SECONDS = 0.3
NOT_HANDED_IN = (
    "{} is on your computer, but your program will be graded without it. Use only the paths that "
    "come from the command line, and take out any line that you added to try something."
)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python check.py", description="Checks your work, and gives you one next step."
    )
    add = parser.add_argument
    add("file", metavar="FILE", nargs="?", type=Path, help="your program, if you have several")
    add("--watch", action="store_true", help="check again each time that you save")
    add("--explain", metavar="EXAMPLE", help="follow one example, if README.md lists this")
    add("--data", metavar="PATH", help="your copy of the full set, if README.md lists this")
    return parser.parse_args()


def main() -> int:
    """The exit code says whether the checks passed, failed, or could not run."""
    options = parse_arguments()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        return attempt(partial(start, options))
    except KeyboardInterrupt:
        return STOPPED


def attempt(action: Callable[[], int]) -> int:
    try:
        return action()
    except OUR_TROUBLE as error:
        print(f"The checks could not run, so this says nothing about your code.\n{error}")
        return COULD_NOT_RUN


def start(options: argparse.Namespace) -> int:
    data = Path(os.path.expanduser(options.data)) if options.data else None
    explains = options.explain is not None
    with nullcontext() if explains else no_stale_page():
        copy = data or (last_data() if explains else None)
        assignment, hidden_points = open_bundle(CHECKER, copy)
        folder = Folder(assignment, options.file)
        runner = LaptopRunner(assignment.rubric)
    if data:
        with suppress(OSError):
            LAST_DATA.write_bytes(os.fsencode(data.resolve()))
    with closing(runner):
        once = partial(check, assignment, runner, folder, hidden_points)
        if explains:
            once = partial(explain, assignment, runner, folder, options.explain)
        while options.watch:
            watch(once, folder)
        return once()


@contextmanager
def no_stale_page() -> Iterator[None]:
    """If the run fails or is stopped, the page says so in place of the last run's result."""
    try:
        yield
    except BaseException as error:
        trouble = "" if isinstance(error, KeyboardInterrupt) else str(error) or repr(error)
        with suppress(*OUR_TROUBLE):
            (KIT / PAGE).unlink(missing_ok=True)  # in case no new page can be written
            page = subject.renderer_for().render("not_checked.html", trouble=trouble)
            write_atomically(KIT / PAGE, page)
        raise


def last_data() -> Path | None:
    path = Path(os.fsdecode(LAST_DATA.read_bytes())) if LAST_DATA.exists() else None
    return path if path and path.exists() else None


def watch(once: Callable[[], int], folder: Folder) -> None:
    """Runs once, and returns when a file has been saved since it began."""
    state = folder.state()
    print(f"\n{time.strftime(' Checking at %H:%M:%S '):=^78}\n", flush=True)
    attempt(once)
    print("\nWatching: save a file to check again, or press Ctrl-C to stop.", flush=True)
    while folder.state() == state:
        time.sleep(WATCH_SECONDS)
    time.sleep(WATCH_SECONDS)  # an editor saves in several steps


@no_stale_page()
def check(
    assignment: Assignment, runner: LaptopRunner, folder: Folder, hidden_points: float
) -> int:
    runner.begin_check()
    work = folder.work()
    result = score(assignment.rubric, "you", engine.check(assignment, runner, work)[0])
    result.hidden_points = hidden_points
    if trouble := runner.how_to_install() or result.error:
        raise GraderError(trouble)
    steps = subject.steps(engine.submission_of(assignment, runner, work), result)
    put_steps_first(result, steps)
    result.findings = [with_local_path(f, runner.runs, folder.root) for f in result.findings]
    result.advice += name_advice(result)
    result.advice += runner.own_packages.advice(work) if runner.own_packages else []
    renderer = subject.renderer_for(assignment.templates, assignment.rubric)
    code_items = {item.id for item in assignment.rubric.items if item.check != "write_up"}
    failed = {item.id for item in result.automatic if item.state == "failed"}
    values = {
        "result": result,
        "steps": steps,
        "code_is_done": not (result.slips or failed & code_items),
        "data_help": assignment.large_data_help,
    }
    print(renderer.render("terminal.txt", **values), end="", flush=True)
    write_atomically(KIT / PAGE, renderer.render(PAGE, **values))
    return FAILED if result.points_in("failed") or result.slips else PASSED


def put_steps_first(result: Result, steps: list[Step]) -> None:
    """Makes the next step the result's first finding, and lists each mistake once."""
    first = next((step.finding for step in steps if step.finding), None)
    if not first:
        return
    faults = [step.finding for step in steps if step.state == "failed" and step.finding]
    # What follows from unwritten code can wait.
    later = [f for f in result.findings if not f.blocks and (f.id or f.items != first.items)]
    distinct: dict[object, Finding] = {}
    for finding in [first, *faults, *later]:
        mistake = finding.id or (finding.title, finding.location)
        known = distinct.setdefault(mistake, finding)
        distinct[mistake] = replace(known, items=[*dict.fromkeys(known.items + finding.items)])
    result.findings = list(distinct.values())
    if any(step.state == "unwritten" for step in steps):
        # The points that are missing are those of unwritten code, and no mistake's cost.
        result.findings = [replace(f, charged_items=[], slip_points=0) for f in result.findings]
    titles = [f'See "{finding.title}".' for finding in result.findings]
    for item in result.items:
        if item.reason.startswith('See "') and item.reason not in titles:
            item.reason = titles[0]


def explain(assignment: Assignment, runner: LaptopRunner, folder: Folder, example: str) -> int:
    runner.begin_check()
    submission = engine.submission_of(assignment, runner, folder.work())
    print(printable(subject.explain(submission, example, find_file(Path(example)))), flush=True)
    return PASSED


def with_local_path(finding: Finding, runs: list[Run], root: Path) -> Finding:
    """A student who can see a file should not be told that there is no such file."""
    for crash in (run.crash for run in runs if run.crash and run.crash.kind == "FileNotFoundError"):
        if crash.name and crash.message in finding.quote and os.path.exists(root / crash.name):
            return replace(finding, message=NOT_HANDED_IN.format(crash.name))
    return finding


def name_advice(result: Result) -> list[str]:
    names = " and ".join(name for name in result.graded if name.lower().startswith("netid_"))
    return [f'Rename {names}, with your own NetID in place of "netid".'] if names else []
