"""`autograder verify`: proves an assignment before it is set."""

from pathlib import Path

from autograder.commands.gradescope import package_files
from autograder.commands.student import kit_files
from autograder.prepare import prepare, warnings_of
from autograder.rubric.source import RubricFile
from autograder.text import counted, points
from autograder.verify.proof import Proof
from autograder.verify.revealed import revealed


def run(rubric: Path, data: Path | None) -> None:
    """Prints each claim and whether it holds. Raises GraderError if any does not."""
    assignment, file = prepare(rubric, data), RubricFile(rubric)
    items = assignment.rubric.items
    print(f"{assignment.rubric.title}: {counted(assignment.rubric.total_points, 'point')}")
    for item in items:
        print(f"  {points(item.points):>6} {item.id}: {item.title}")
    if not assignment.rubric.automatic_items:
        print("\nEvery item is manual, so there is nothing to run. The rubric has no fault.")
        return
    proof = Proof(file, assignment, is_a_build=False)
    proof.here()
    if any(item.public for item in items):
        kit = kit_files(file, assignment)
        proof.in_kit(kit)
        print("  It reveals:", *revealed(assignment, kit), sep="\n    ")
    else:
        print("\nNo item is public, so there is no kit.")
    proof.in_package(package_files(file, assignment))
    for warning in warnings_of(assignment):
        print(f"\nWarning: {warning}")
    proof.require("the assignment is not ready")
    print("\nThe assignment is ready to be set.")
