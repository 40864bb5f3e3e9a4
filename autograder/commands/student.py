"""`autograder student`: builds the kit from the staff's own engine, without its secrets."""

import ast
from pathlib import Path, PurePosixPath

from autograder import resources, subject
from autograder.assignment import Assignment
from autograder.commands.archive import checks_and_helpers, named_files, write_zip
from autograder.dataset import files_under
from autograder.errors import GraderError
from autograder.given import FINGERPRINT, fingerprint
from autograder.kit.bundle import BUNDLE_FILE, pack_bundle
from autograder.kit.packing.modules import needed
from autograder.kit.packing.packages import packed_packages
from autograder.kit.packing.public_checks import is_named_in, only_public
from autograder.kit.packing.top import top_files
from autograder.prepare import prepare, public_data
from autograder.rubric.schema import Rubric
from autograder.rubric.source import RubricFile
from autograder.submissions.entries import KIT_FOLDER
from autograder.verify.proof import Proof


def run(rubric: Path, data: Path | None, out: Path) -> None:
    """Writes student_kit.zip in `out`, once the kit has been proved."""
    assignment, file = prepare(rubric, data), RubricFile(rubric)
    kit = kit_files(file, assignment)
    proof = Proof(file, assignment, is_a_build=True)
    proof.in_kit(kit)
    proof.require("no kit was written")
    write_zip(out / "student_kit.zip", kit)
    print(f"Wrote {out / 'student_kit.zip'}.")


def kit_files(file: RubricFile, assignment: Assignment) -> dict[str, bytes]:
    """All that the kit holds, by name."""
    checker = {BUNDLE_FILE: pack_bundle(assignment, public_data(assignment))} | packed_packages()
    checks = _own_checks(assignment)
    code = [content for name, content in checks.items() if name.endswith(".py")]
    for folder, files in {
        "autograder": _engine(assignment.rubric, code),
        "checks": checks | _support(file, assignment.rubric, code),
        "starter": assignment.starter,
        "given": _given(assignment),
        "templates": files_under(assignment.templates) if assignment.templates else {},
    }.items():
        checker |= {f"{folder}/{name}": content for name, content in files.items()}
    inside = {f"{KIT_FOLDER}/{name}": content for name, content in checker.items()}
    return top_files(assignment) | inside


def _given(assignment: Assignment) -> dict[str, bytes]:
    """The rubric's `given` files. Their code may solve an earlier assignment, so it stays out."""
    files, built_in = dict[str, bytes](), subject.other_starters(assignment.rubric)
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
    files = checks_and_helpers(own, only_public(own.read_bytes(), public), assignment.own_files)
    # Under the rubric's name for it, which today's checks for a released copy may not have.
    files[Path(assignment.rubric.checks).name] = files.pop(own.name)
    return files


def _support(file: RubricFile, rubric: Rubric, checks: list[bytes]) -> dict[str, bytes]:
    """The `support` files that the public checks or their items name, by their paths from the
    checks' folder. Any other may hold a hidden item's answers."""
    options = [str(item.options) for item in rubric.items if item.public]
    public = "\n".join([*(ast.unparse(ast.parse(code)) for code in checks), *options])
    home, files = PurePosixPath(rubric.checks).parent, {}
    for name in (name for name in rubric.support if is_named_in(public, name)):
        for path, content in named_files(file, name).items():
            if not PurePosixPath(path).is_relative_to(home):
                raise GraderError(f"{name} cannot go in the kit. Move it beside {rubric.checks}.")
            files[str(PurePosixPath(path).relative_to(home))] = content
    return files


def _engine(rubric: Rubric, checks: list[bytes]) -> dict[str, bytes]:
    """The part of this package that the kit runs."""
    built_in = subject.CHECKS[type(rubric)]
    starts = [path.resolve().relative_to(resources.PACKAGE).as_posix() for path in built_in]
    return needed(files_under(resources.PACKAGE), starts, checks, subject.SECRET)
