"""python -m autograder.gradescope (verify | grade) ROOT, where ROOT is normally /autograder."""

import json
import os
import sys
import time
from contextlib import closing
from pathlib import Path

from autograder import resources
from autograder.assignment import Assignment
from autograder.commands.gradescope import CORPUS_FILE
from autograder.feedback.render import Renderer
from autograder.feedback.result import Result
from autograder.feedback.results_json import results_json
from autograder.gradebook.lateness import mark_lateness
from autograder.grading import engine
from autograder.prepare import prepare
from autograder.runner.stage import Stage
from autograder.sandbox.sandbox import Sandbox, wanted_layers
from autograder.storage import write_atomically
from autograder.submissions.entries import folder_entries
from autograder.submissions.exports import timestamp
from autograder.submissions.upload import Person, Upload


def grade_folder(assignment: Assignment, folder: Path) -> Result:
    submission = Upload("you", Person("you"), folder_entries(folder))
    # The container may see many cores, but it has half of one.
    with closing(Stage(Sandbox(1, wanted_layers()), assignment)) as stage:
        case = engine.observe(assignment, stage, submission)
        layers = stage.sandbox.layers
    print(f"Student code ran with: {layers.describe()}.")
    if layers.warning():
        print(f"Warning: {layers.warning()}")
    return engine.judge(assignment, submission.student, case)


def load() -> Assignment:
    corpus = resources.HOME / CORPUS_FILE
    return prepare(resources.RUBRIC, corpus if corpus.exists() else None)


def verify() -> None:
    """Also fills every cache, so that a grading run has nothing to set up."""
    assignment = load()
    result = grade_folder(assignment, resources.REFERENCE_SOLUTION)
    results_json(result, Renderer(assignment.templates))  # a faulty template fails the build
    print(f"The reference solution scores {result.auto_score} of {result.auto_max}.")
    failed = [f"{item.id}: {item.reason}" for item in result.automatic if item.state != "passed"]
    if failed:
        sys.exit("\n".join(["The build fails, since that is not full marks.", *failed]))


def grade(root: Path) -> None:
    started = time.monotonic()
    # Should this raise, the message that run_autograder wrote stands.
    assignment = load()
    try:
        result = grade_folder(assignment, root / "submission")
        mark_lateness(result, dates(root / "submission_metadata.json"), assignment.rubric.late)
        text = results_json(result, Renderer(assignment.templates), time.monotonic() - started)
    except Exception as error:
        text = results_json(engine.not_graded(assignment.rubric, "you", error), Renderer())
    write_atomically(root / "results" / "results.json", text)


def dates(path: Path) -> Upload:
    submission = Upload("you", Person("you"))
    try:
        metadata = json.loads(path.read_bytes())
        # A student with an extension has dates of their own.
        owners = [*(metadata.get("users") or []), metadata]
        due = next(filter(None, ((o.get("assignment") or {}).get("due_date") for o in owners)), "")
        submission.submitted = timestamp(metadata.get("created_at") or "")
        submission.due = timestamp(due)
    except (OSError, ValueError, AttributeError, TypeError):
        print("The submission's metadata is empty or absent, so lateness is unknown.")
    return submission


if __name__ == "__main__":
    command, root = sys.argv[1], Path(sys.argv[2])
    # Beside the source folder, not in it, since student code must be able to reach the corpus.
    os.environ["AUTOGRADER_CACHE"] = str(root / "cache")
    if command == "verify":
        verify()
    else:
        grade(root)
