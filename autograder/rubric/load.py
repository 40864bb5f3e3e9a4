"""Refuses a bad rubric, with the line and the mend, before anyone is graded."""

import ast
from pathlib import Path

from autograder.errors import GraderError
from autograder.resources import CORE_CHECKS
from autograder.rubric.convert import convert
from autograder.rubric.schema import Item, Rubric, total
from autograder.rubric.source import Place, RubricFile, suggest
from autograder.subject import subject


def load_rubric(file: RubricFile) -> Rubric:
    """The rubric in this file. Raises GraderError if it has a fault."""
    if isinstance(file.content, dict) and file.content.get("version", 1) not in (1, "1"):
        raise file.error(("version",), "this grader reads version 1 only. Update the grader.")
    rubric = convert(file, subject().rubric)
    check_ids(file, "datasets", [spec.id for spec in rubric.datasets])
    check_ids(file, "items", [item.id for item in rubric.items])
    code = [node for path in check_files(file, rubric) for node in read_checks(path)]
    checks = [
        node.name.removeprefix("test_")
        for node in code
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
    ]
    for index, item in enumerate(rubric.items):
        check_item(file, rubric, item, ("items", index), ["manual", *checks])
    check_accepted(file, rubric)
    if rubric.late.steps and rubric.late.percent_per_day:
        raise file.error(("late", "steps"), "give `steps` or `percent_per_day`, not both.")
    if total(rubric.items) != rubric.total_points:
        raise file.error(
            ("total_points",),
            f"the items add up to {total(rubric.items):g} points, not {rubric.total_points:g}. "
            "Change an item's points, or total_points.",
        )
    return rubric


def check_files(file: RubricFile, rubric: Rubric) -> list[Path]:
    """Where the checks are. Of two with one name, the later counts."""
    own = [file.file(rubric.checks, ("checks",))] if rubric.checks else []
    return [CORE_CHECKS, subject().checks, *own]


def read_checks(path: Path) -> list[ast.stmt]:
    try:
        return ast.parse(path.read_bytes(), str(path)).body
    except (SyntaxError, ValueError) as error:
        line, problem = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise GraderError(f"{path}, line {line}: Python cannot read this: {problem}.") from None


def check_ids(file: RubricFile, section: str, ids: list[str]) -> None:
    folded = [name.lower() for name in ids]
    for index, name in enumerate(folded):
        if name in folded[:index]:
            raise file.error((section, index, "id"), f"the id `{name}` is taken. Rename one.")


def check_item(
    file: RubricFile, rubric: Rubric, item: Item, place: Place, checks: list[str]
) -> None:
    datasets = {spec.id: spec for spec in rubric.datasets}
    if item.check not in checks:
        own = "" if rubric.checks else " For one of your own, name its file under `checks:`."
        problem = f"unknown check `{item.check}`. {suggest(item.check, checks)}{own}"
        raise file.error((*place, "check"), problem)
    if item.dataset and item.dataset not in datasets:
        raise file.error(
            (*place, "dataset"),
            f"unknown dataset `{item.dataset}`. {suggest(item.dataset, datasets)}",
        )
    if item.public and item.dataset and datasets[item.dataset].unseen:
        raise file.error(
            (*place, "public"), "this would put an unseen set in the student kit. Delete `public`."
        )


def check_accepted(file: RubricFile, rubric: Rubric) -> None:
    """An instructor's checks may name mistakes of their own."""
    known = subject().acceptable()
    beside = file.file(rubric.checks, ()).parent.glob("*.py") if rubric.checks else ()
    own = b"".join(path.read_bytes() for path in beside)
    for mistake in rubric.accept:
        if mistake not in known and not any(f"{q}{mistake}{q}".encode() in own for q in "'\""):
            raise file.error(
                ("accept", mistake),
                f"`{mistake}` is no mistake that can be accepted. {suggest(mistake, known)}",
            )
