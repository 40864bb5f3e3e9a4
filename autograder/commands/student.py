"""`autograder student`: builds the kit from the staff's own engine, without its secrets."""

from pathlib import Path

from autograder import resources, subject
from autograder.assignment import Assignment
from autograder.commands.archive import checks_and_helpers, tree, write_zip
from autograder.given import FINGERPRINT, fingerprint
from autograder.kit.bundle import BUNDLE_FILE, pack_bundle
from autograder.kit.packing.modules import needed
from autograder.kit.packing.packages import packed_packages
from autograder.kit.packing.public_checks import only_public
from autograder.kit.packing.top import top_files
from autograder.prepare import prepare, public_data
from autograder.submissions.entries import KIT_FOLDER


def run(rubric: Path, data: Path | None, out: Path) -> None:
    """Writes student_kit.zip in `out`."""
    assignment = prepare(rubric, data)
    checks = _own_checks(assignment)
    checker = {BUNDLE_FILE: pack_bundle(assignment, public_data(assignment))} | packed_packages()
    for folder, files in {
        "autograder": _engine([code for name, code in checks.items() if name.endswith(".py")]),
        "checks": checks,
        "starter": assignment.starter,
        "given": _given(assignment),
        "templates": tree(assignment.templates, "") if assignment.templates else {},
    }.items():
        checker |= {f"{folder}/{name}": content for name, content in files.items()}
    inside = {f"{KIT_FOLDER}/{name}": content for name, content in checker.items()}
    write_zip(out / "student_kit.zip", top_files(assignment) | inside)
    print(f"Wrote {out / 'student_kit.zip'}.")


def _given(assignment: Assignment) -> dict[str, bytes]:
    """The rubric's `given` files. Their code may solve an earlier assignment, so it stays out."""
    files, built_in = dict[str, bytes](), subject.other_starters()
    for name, content in assignment.other_starters.items():
        if name not in built_in:
            is_code = name.endswith(".py")
            files |= {name + FINGERPRINT: fingerprint(content)} if is_code else {name: content}
    return files


def _own_checks(assignment: Assignment) -> dict[str, bytes]:
    """The instructor's public checks, and the files that they need."""
    if not assignment.rubric.checks:
        return {}
    own, public = assignment.checks[-1], {i.check for i in assignment.rubric.items if i.public}
    files = checks_and_helpers(own, assignment.own_files)
    del files[own.name]
    # Under the rubric's name for it, which today's checks for a released copy may not have.
    return files | {Path(assignment.rubric.checks).name: only_public(own.read_bytes(), public)}


def _engine(checks: list[bytes]) -> dict[str, bytes]:
    """The part of this package that the kit runs."""
    starts = [path.resolve().relative_to(resources.PACKAGE).as_posix() for path in subject.CHECKS]
    return needed(tree(resources.PACKAGE, ""), starts, checks, subject.SECRET)
