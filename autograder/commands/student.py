"""`autograder student`: builds the kit from the staff's own engine, without its secrets."""

from pathlib import Path

from autograder import resources
from autograder.assignment import Assignment
from autograder.commands.archive import checks_and_helpers, tree, write_zip
from autograder.kit.bundle import BUNDLE_FILE, pack_bundle
from autograder.kit.packing.modules import needed
from autograder.kit.packing.packages import packed_packages
from autograder.kit.packing.public_checks import only_public
from autograder.kit.packing.top import top_files
from autograder.prepare import prepare
from autograder.subject import MODULE, subject
from autograder.submissions.entries import KIT_FOLDER


def run(rubric: Path, data: Path | None, out: Path) -> None:
    """Writes student_kit.zip in `out`."""
    assignment = prepare(rubric, data)
    checks = own_checks(assignment)
    checker = {BUNDLE_FILE: pack_bundle(assignment)} | packed_packages()
    for folder, files in {
        "autograder": engine(list(checks.values())),
        "checks": checks,
        "starter": assignment.starter,
        "templates": tree(assignment.templates, "") if assignment.templates else {},
    }.items():
        checker |= {f"{folder}/{name}": content for name, content in files.items()}
    inside = {f"{KIT_FOLDER}/{name}": content for name, content in checker.items()}
    write_zip(out / "student_kit.zip", top_files(assignment) | inside)
    print(f"Wrote {out / 'student_kit.zip'}.")


def own_checks(assignment: Assignment) -> dict[str, bytes]:
    """The instructor's public checks, and the files that they import."""
    if not assignment.rubric.checks:
        return {}
    own, public = assignment.checks[-1], {i.check for i in assignment.rubric.items if i.public}
    return checks_and_helpers(own) | {own.name: only_public(own.read_bytes(), public)}


def engine(checks: list[bytes]) -> dict[str, bytes]:
    """The part of this package that the kit runs."""
    built_in = (resources.CORE_CHECKS, subject().checks)
    starts = [path.resolve().relative_to(resources.PACKAGE).as_posix() for path in built_in]
    starts.append("/".join(MODULE.split(".")[1:]) + ".py")
    return needed(tree(resources.PACKAGE, ""), starts, checks, subject().secret)
