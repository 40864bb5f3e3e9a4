"""`autograder student`: builds the kit from the staff's own engine, without its secrets."""

import re
from pathlib import Path

import msgspec
from msgspec.structs import replace

from autograder import resources
from autograder.assignment import Assignment
from autograder.commands.archive import tree, write_zip
from autograder.errors import GraderError
from autograder.kit.bundle import BUNDLE_FILE, Bundle
from autograder.prepare import prepare
from autograder.reviews.dataset import Dataset
from autograder.reviews.key import Key
from autograder.rubric.schema import total
from autograder.submissions.entries import KIT_FOLDER

# Only what is listed goes in, so a new module is a secret until someone says otherwise.
SHIPPED = (
    *("__init__.py", "assignment.py", "engine.py", "errors.py", "resources.py", "storage.py"),
    *("text.py", "check/", "diagnose/", "explain/", "observe/", "reviews/", "contain/", "kit/"),
    *("rubric/__init__.py", "rubric/schema.py", "publish/__init__.py", "publish/render.py"),
    *("publish/templates/", "find/__init__.py", "find/entries.py", "find/names.py"),
    *("find/source.py", "find/submission.py", "find/work.py"),
)
LEFT_OUT = ("contain/linux.py", "kit/top/")
STAFF_PACKAGES = re.compile(r"(?m)^(gradescope-utils|landlockpy|seccompy|pyyaml|tqdm)==.*\n")


def run(rubric: Path, data: Path | None, out: Path) -> None:
    assignment = prepare(rubric, data)
    bundle = public_part(assignment)
    files = tree(resources.PACKAGE / "kit" / "top", "") | assignment.starter
    for spec in bundle.rubric.datasets:
        contents = assignment.datasets[spec.id].contents
        files |= {f"{spec.id}-test/{path}": content for path, content in contents.items()}
    checker = {
        f"autograder/{name}": content
        for name, content in tree(resources.PACKAGE, "").items()
        if name.startswith(SHIPPED) and not name.startswith(LEFT_OUT)
    }
    checker[BUNDLE_FILE] = msgspec.json.encode(bundle)
    checker["requirements.lock"] = STAFF_PACKAGES.sub("", resources.LOCK_FILE.read_text()).encode()
    if assignment.templates:
        checker |= tree(assignment.templates, "templates/")
    files |= {f"{KIT_FOLDER}/{name}": content for name, content in checker.items()}
    write_zip(out / "student_kit.zip", files)
    print(f"Wrote {out / 'student_kit.zip'}.")


def public_part(assignment: Assignment) -> Bundle:
    rubric, key = assignment.rubric, assignment.key
    public = [item for item in rubric.automatic_items if item.public]
    if not public:
        raise GraderError("No item of the rubric has `public: true`, so the kit would be empty.")
    specs = [spec for spec in rubric.datasets if not spec.unseen]
    items = [replace(item, visibility="visible") for item in public] + rubric.manual_items
    return Bundle(
        replace(rubric, datasets=specs, items=items, link_hosts=[], canvas_assignment=""),
        Key(key.mistakes, key.rows, {spec.id: key.sets[spec.id] for spec in specs}),
        {spec.id: by_folder(assignment.datasets[spec.id]) for spec in specs if not spec.corpus},
        assignment.starter,
        hidden_points=total(rubric.automatic_items) - total(public),
    )


def by_folder(dataset: Dataset) -> dict[str, dict[str, bytes]]:
    folders: dict[str, dict[str, bytes]] = {folder: {} for folder in dataset.folders}
    for path, content in dataset.contents.items():
        folder, _, name = path.partition("/")
        folders[folder][name] = content
    return folders
