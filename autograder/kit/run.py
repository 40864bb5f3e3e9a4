"""What `python check.py` does once it is set up."""

import argparse
import io
import sys
from contextlib import closing
from pathlib import Path

from autograder.assignment import Assignment
from autograder.errors import GraderError, UnreadableSubmission
from autograder.feedback.render import Renderer
from autograder.grading import engine
from autograder.grading.scoring import score
from autograder.kit.bundle import open_bundle
from autograder.kit.install import CHECKER
from autograder.runner.runner import Runner
from autograder.sandbox.sandbox import Sandbox
from autograder.storage import write_atomically
from autograder.submissions.entries import folder_entries
from autograder.submissions.work import Work

KIT = CHECKER.parent
KIT_FILES = ("check.py", "conftest.py", "test_public.py", "pytest.ini", "README.md")


def own_work(assignment: Assignment) -> Work:
    """The student's files in the kit's folder."""
    entries = [entry for entry in folder_entries(KIT) if entry.name not in KIT_FILES]
    return engine.work_in(assignment, entries)


def own_runner(assignment: Assignment) -> Runner:
    """It is the student's own code on their own laptop, so the limits are all that it needs."""
    return Runner(Sandbox(1, ()), assignment.rubric)


def main() -> int:
    parser = argparse.ArgumentParser(description="Runs the public checks on the files beside it.")
    parser.add_argument(
        "--data", type=Path, help="your copy of the full set: its folder, or its .tar.gz"
    )
    data = parser.parse_args().data
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        assignment, hidden_points = open_bundle(CHECKER, data and data.expanduser())
        with closing(own_runner(assignment)) as runner:
            checked, _ = engine.check(assignment, runner, own_work(assignment))
        result = score(assignment.rubric, "you", checked)
        result.hidden_points = hidden_points
        renderer = Renderer(assignment.templates)
        print(renderer.render("terminal.txt", result=result), end="")
        write_atomically(KIT / "feedback.html", renderer.render("feedback.html", result=result))
    except (GraderError, UnreadableSubmission, OSError) as error:
        print(f"The checks could not run, so this says nothing about your code.\n{error}")
        return 2
    except KeyboardInterrupt:
        return 130
    if result.error:
        return 2
    return 1 if result.points_in("failed") or result.slips else 0
