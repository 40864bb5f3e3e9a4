"""The public part of the assignment, as it is stored in the kit."""

import json
from dataclasses import replace
from pathlib import Path

from autograder import subject
from autograder.assignment import Assignment
from autograder.dataset import files_in
from autograder.errors import GraderError
from autograder.records import converter
from autograder.rubric.schema import total

BUNDLE_FILE = "public.json"


def pack_bundle(assignment: Assignment, public_data: object) -> bytes:
    """The public items, the sets that are not unseen, and the answers for those."""
    rubric = assignment.rubric
    public = [item for item in rubric.automatic_items if item.public]
    if not public:
        raise GraderError("No item of the rubric has `public: true`, so the kit would be empty.")
    items = [replace(item, visibility="visible") for item in public] + rubric.manual_items
    specs = [spec for spec in rubric.datasets if not spec.unseen]
    shown = replace(
        rubric,
        datasets=specs,
        items=items,
        link_hosts=[],
        canvas_assignment="",
        given=[],
        support=[],
    )
    bundle = {
        "rubric": converter().unstructure(shown),
        "data": public_data,
        "hidden_points": total(rubric.automatic_items) - total(public),
    }
    return json.dumps(bundle, separators=(",", ":")).encode()


def open_bundle(checker: Path, data: Path | None) -> tuple[Assignment, float]:
    """The assignment, and the points that the kit cannot check.

    The checks use these copies, so editing the visible sets or the starter changes no verdict.
    """
    bundle = json.loads((checker / BUNDLE_FILE).read_bytes())
    rubric = subject.stored_rubric(bundle["rubric"])
    own = [checker / "checks" / Path(rubric.checks).name] if rubric.checks else []
    assignment = subject.from_public_data(
        rubric,
        bundle["data"],
        data,
        checks=[*subject.CHECKS[type(rubric)], *own],
        starter=files_in(checker / "starter"),
        other_starters=files_in(checker / "given") | subject.other_starters(rubric),
        templates=checker / "templates" if rubric.templates else None,
    )
    return assignment, bundle["hidden_points"]
