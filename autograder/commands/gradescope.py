"""`autograder gradescope`: builds the zip that an instructor uploads."""

from pathlib import Path, PurePosixPath

from autograder import resources
from autograder.assignment import Assignment
from autograder.commands.archive import checks_and_helpers, tree, write_zip
from autograder.errors import GraderError
from autograder.feedback.results_json import results_json
from autograder.grading.checked import not_checked
from autograder.grading.scoring import score
from autograder.prepare import large_data, made_reference, prepare
from autograder.rubric.schema import Rubric, total
from autograder.rubric.source import RubricFile
from autograder.subject import renderer_for
from autograder.text import points

SCRIPTS = resources.PACKAGE / "gradescope"
LEFT_OUT = (
    "autograder/bundled/",
    "autograder/bench/",
    "autograder/marking/",
    "autograder/commands/mark.py",
)
DATA_FILE = "data.tar.gz"
# Beyond the students' share, for starting up and writing the results.
OWN_SECONDS = 20
# Limits count a program's own time, and Gradescope's default machine has half a core.
CPU_SHARE = 0.5
DEFAULT_MB, OWN_MB = 768, 150


def run(rubric: Path, data: Path | None, out: Path) -> None:
    assignment, file = prepare(rubric, data), RubricFile(rubric)
    deadline = round(assignment.rubric.limits.total_seconds / CPU_SHARE + OWN_SECONDS)
    stopped = score(
        assignment.rubric, "you", not_checked(GraderError("It stopped before it finished."))
    )
    engine = tree(resources.PACKAGE, "autograder/")
    files = {name: code for name, code in engine.items() if not name.startswith(LEFT_OUT)}
    files |= {
        "setup.sh": (SCRIPTS / "setup.sh").read_bytes(),
        "run_autograder": (SCRIPTS / "run_autograder").read_bytes(),
        "deadline": f"{deadline}\n".encode(),
        "stopped.json": results_json(stopped, renderer_for()).encode(),
        "rubric.yaml": file.path.read_bytes(),
        "requirements.lock": (SCRIPTS / "requirements.lock").read_bytes(),
    }
    files |= _named_files(file, assignment)
    reference = PurePosixPath(assignment.rubric.reference)
    files |= {str(reference / name): code for name, code in made_reference(assignment).items()}
    if large := large_data(assignment):
        files[DATA_FILE] = large
    write_zip(out / "autograder.zip", files)

    print(f"Wrote {out / 'autograder.zip'}. In Gradescope, enter:")
    print(f"  Autograder points: {points(total(assignment.rubric.automatic_items))}")
    for item in assignment.rubric.manual_items:
        print(f"  Manual question, {points(item.points)} points: {item.title}")
    if assignment.rubric.late.charges and assignment.rubric.manual_items:
        print("  Late work: the penalty cannot reach manual points there; take it off by hand")
    print(f"  Timeout: longer than the grader's own {deadline} seconds (the default is 600)")
    if container := container_needed(assignment.rubric):
        print(f"  {container}")


def container_needed(rubric: Rubric) -> str:
    """What to choose in Gradescope, if its default machine cannot hold a program at the limit."""
    needed = rubric.limits.memory_mb + OWN_MB
    words = f"Container: one with at least {needed:g} MB of memory (the default has {DEFAULT_MB})"
    return words if needed > DEFAULT_MB else ""


def _named_files(file: RubricFile, assignment: Assignment) -> dict[str, bytes]:
    """The files that the rubric names, each under the name by which the rubric finds it."""
    rubric, files = assignment.rubric, {}
    for name in rubric.paths:
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise GraderError(f"{name} cannot go in the zip. Move it below the rubric's folder.")
        inside = PurePosixPath(name)
        if name == rubric.checks:
            checks, others = assignment.checks[-1], assignment.own_files + assignment.secret_files
            beside = checks_and_helpers(checks, others)
            files[str(inside)] = beside.pop(checks.name)
            files |= {str(inside.with_name(other)): code for other, code in beside.items()}
        elif (path := file.find(name, (), "file or folder")).is_file():
            files[str(inside)] = path.read_bytes()
        else:
            files |= tree(path, f"{inside}/")
    return files
