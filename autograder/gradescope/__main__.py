"""python -m autograder.gradescope (verify | grade) ROOT [CACHE]. ROOT is normally /autograder."""

import os
import sys
import time
from contextlib import closing
from pathlib import Path

from autograder import resources
from autograder.assignment import Assignment
from autograder.commands.gradescope import DATA_FILE, container_needed
from autograder.feedback.result import Result
from autograder.feedback.results_json import results_json
from autograder.gradebook.lateness import lateness
from autograder.gradescope.metadata import dates
from autograder.grading import engine
from autograder.grading.checked import Checked, Decisions, not_checked
from autograder.grading.scoring import score
from autograder.prepare import prepare
from autograder.runner.runner import Runner
from autograder.sandbox.sandbox import Sandbox, wanted_layers
from autograder.storage import write_atomically
from autograder.subject import renderer_for
from autograder.submissions.entries import folder_entries
from autograder.text import points


def check_folder(assignment: Assignment, folder: Path) -> Checked:
    work = engine.work_in(assignment, folder_entries(folder))
    # The container may see many cores, but it has half of one.
    with closing(Runner(Sandbox(1, wanted_layers()), assignment.rubric)) as runner:
        checked, _ = engine.check(assignment, runner, work)
    print(f"Student code ran with: {checked.containment}.")
    if checked.containment_warning:
        print(f"Warning: {checked.containment_warning}")
    return checked


def load() -> Assignment:
    data = resources.HOME / DATA_FILE
    return prepare(resources.RUBRIC, data if data.exists() else None)


def verify() -> None:
    """Also fills every cache, so that a grading run has nothing to set up."""
    assignment = load()
    # First, since a machine that is too small may end the build below.
    if container := container_needed(assignment.rubric):
        print(container, flush=True)
    checked = check_folder(assignment, resources.HOME / assignment.rubric.reference)
    result = score(assignment.rubric, "the reference", checked)
    # A faulty template fails the build.
    results_json(result, renderer_for(assignment.templates, assignment.rubric))
    print(f"The reference solution scores {result.auto_score} of {result.auto_max}.")
    failed = [f"{item.id}: {item.reason}" for item in result.automatic if item.state != "passed"]
    if failed:
        sys.exit("\n".join(["The build fails, since that is not full marks.", *failed]))


def grade(root: Path) -> None:
    started = time.monotonic()
    # Should this raise, the message that run_autograder wrote stands.
    assignment = load()
    try:
        checked = check_folder(assignment, root / "submission")
        late = lateness(dates(root / "submission_metadata.json"), assignment.rubric.late)
        decisions = Decisions(days_late=late.days, late=late.words)
        result = score(assignment.rubric, "you", checked, decisions)
        note = left_to_staff(result)
        result.flags += filter(None, [late.flag, note])
        seconds = time.monotonic() - started
        renderer = renderer_for(assignment.templates, assignment.rubric)
        text = results_json(result, renderer, seconds, note)
    except Exception as error:
        failed = score(assignment.rubric, "you", not_checked(error))
        text = results_json(failed, renderer_for(None, assignment.rubric))
    write_atomically(root / "results" / "results.json", text)


def left_to_staff(result: Result) -> str:
    """Gradescope adds the manual points after we have run, so our penalty cannot reach them."""
    if not (result.penalty_percent and result.manual_max):
        return ""
    share = result.penalty_percent
    return (
        f"The late penalty here is taken from the automatic points only. The same {points(share)}% "
        f"of the manual points, up to {points(result.manual_max * share / 100)}, is for the staff "
        "to take off when they give them."
    )


if __name__ == "__main__":
    command, root = sys.argv[1], Path(sys.argv[2])
    # Beside the source folder, not in it, since student code must be able to reach the corpus.
    os.environ["AUTOGRADER_CACHE"] = sys.argv[3] if sys.argv[3:] else str(root / "cache")
    if command == "verify":
        verify()
    else:
        grade(root)
