"""`autograder gradescope`: builds the zip that an instructor uploads."""

from pathlib import Path, PurePosixPath

from autograder import resources
from autograder.assignment import Assignment
from autograder.commands.archive import checks_and_helpers, named_files, write_zip
from autograder.dataset import files_under
from autograder.errors import GraderError
from autograder.feedback.results_json import results_json
from autograder.grading.checked import not_checked
from autograder.grading.scoring import score
from autograder.prepare import large_data, made_reference, prepare
from autograder.rubric.schema import Rubric, total
from autograder.rubric.source import RubricFile
from autograder.subject import renderer_for
from autograder.text import points
from autograder.verify.proof import Proof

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
    """Writes autograder.zip in `out`, once the package has been proved."""
    assignment, file = prepare(rubric, data), RubricFile(rubric)
    proof, files = Proof(file, assignment, is_a_build=True), package_files(file, assignment)
    proof.in_package(files)
    proof.require("no package was written")
    write_zip(out / "autograder.zip", files)

    deadline = _deadline(assignment.rubric)
    print(f"Wrote {out / 'autograder.zip'}. In Gradescope, enter:")
    print(f"  Autograder points: {points(total(assignment.rubric.automatic_items))}")
    for item in assignment.rubric.manual_items:
        print(f"  Manual question, {points(item.points)} points: {item.title}")
    if assignment.rubric.late.charges and assignment.rubric.manual_items:
        print("  Late work: the penalty cannot reach manual points there; take it off by hand")
    if assignment.rubric.resubmissions == "best":
        print("  Resubmissions: there each student chooses which counts; `best` does not apply")
    print(f"  Timeout: longer than the grader's own {deadline} seconds (the default is 600)")
    if container := container_needed(assignment.rubric):
        print(f"  {container}")


def container_needed(rubric: Rubric) -> str:
    """What to choose in Gradescope, if its default machine cannot hold a program at the limit."""
    needed = rubric.limits.memory_mb + OWN_MB
    words = f"Container: one with at least {needed:g} MB of memory (the default has {DEFAULT_MB})"
    return words if needed > DEFAULT_MB else ""


def package_files(file: RubricFile, assignment: Assignment) -> dict[str, bytes]:
    """All that the package holds, by name."""
    rubric = assignment.rubric
    stopped = score(rubric, "you", not_checked(GraderError("It stopped before it finished.")))
    engine = files_under(resources.PACKAGE, "autograder/")
    files = {name: code for name, code in engine.items() if not name.startswith(LEFT_OUT)}
    files |= {
        "setup.sh": (SCRIPTS / "setup.sh").read_bytes(),
        "run_autograder": (SCRIPTS / "run_autograder").read_bytes(),
        "deadline": f"{_deadline(rubric)}\n".encode(),
        "stopped.json": results_json(stopped, renderer_for(None, rubric)).encode(),
        "rubric.yaml": file.path.read_bytes(),
        "requirements.lock": (SCRIPTS / "requirements.lock").read_bytes(),
    }
    for name in rubric.paths:
        files |= named_files(file, name)
    if rubric.checks:
        checks, inside = assignment.checks[-1], PurePosixPath(rubric.checks)
        others = assignment.own_files + assignment.secret_files
        beside = checks_and_helpers(checks, checks.read_bytes(), others)
        files[str(inside)] = beside.pop(checks.name)
        files |= {str(inside.with_name(other)): code for other, code in beside.items()}
    reference = PurePosixPath(rubric.reference)
    files |= {str(reference / name): code for name, code in made_reference(rubric).items()}
    if large := large_data(assignment):
        files[DATA_FILE] = large
    return files


def _deadline(rubric: Rubric) -> int:
    """The seconds after which the grader stops itself."""
    return round(rubric.limits.total_seconds / CPU_SHARE + OWN_SECONDS)
