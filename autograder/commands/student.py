"""`autograder student`: builds the kit from the staff's own engine, without its secrets."""

import re
from pathlib import Path

from autograder import resources
from autograder.commands.archive import checks_and_helpers, tree, write_zip
from autograder.kit.bundle import BUNDLE_FILE, pack_bundle
from autograder.kit.public_checks import only_public
from autograder.prepare import prepare
from autograder.subject import subject
from autograder.submissions.entries import KIT_FOLDER

# Of the core, only staff need these.
LEFT_OUT = ("bundled/", "canvas/", "commands/", "gradebook/", "gradescope/", "kit/top/")
STAFF_PACKAGES = re.compile(r"(?m)^(gradescope-utils|landlockpy|seccompy|pyyaml|tqdm)==.*\n")


def run(rubric: Path, data: Path | None, out: Path) -> None:
    assignment = prepare(rubric, data)
    files = tree(resources.PACKAGE / "kit" / "top", "") | assignment.starter
    for dataset in assignment.datasets.values():
        if not dataset.spec.unseen:
            files |= {f"{dataset.id}-test/{path}": text for path, text in dataset.contents.items()}
    checker = {
        f"autograder/{name}": content
        for name, content in tree(resources.PACKAGE, "").items()
        if not name.startswith((*LEFT_OUT, *subject().secret))
    }
    checker[BUNDLE_FILE] = pack_bundle(assignment)
    checker["requirements.lock"] = STAFF_PACKAGES.sub("", resources.LOCK_FILE.read_text()).encode()
    checker |= {f"starter/{name}": content for name, content in assignment.starter.items()}
    if assignment.rubric.checks:
        own, public = assignment.checks[-1], {i.check for i in assignment.rubric.items if i.public}
        checker |= {f"checks/{name}": code for name, code in checks_and_helpers(own).items()}
        checker[f"checks/{own.name}"] = only_public(own.read_bytes(), public)
    if assignment.templates:
        checker |= tree(assignment.templates, "templates/")
    files |= {f"{KIT_FOLDER}/{name}": content for name, content in checker.items()}
    write_zip(out / "student_kit.zip", files)
    print(f"Wrote {out / 'student_kit.zip'}.")
