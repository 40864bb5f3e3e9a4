"""Refuses a bad rubric, with the line and the mend, before anyone is graded."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from autograder.errors import GraderError
from autograder.rubric import released
from autograder.rubric.convert import convert
from autograder.rubric.schema import Item, Rubric, total
from autograder.rubric.source import Place, RubricFile, suggest

R = TypeVar("R", bound=Rubric)


def load_rubric(file: RubricFile, shape: type[R], built_in: list[Path], acceptable: list[str]) -> R:
    """The rubric in this file. Raises GraderError if it has a fault.

    `built_in` are the files of built-in checks, and `acceptable` the ids of their mistakes.
    """
    rubric = convert(file, shape)
    check_rubric(file, rubric, built_in, acceptable)
    return replace(rubric, total_points=total(rubric.items))


def check_rubric(
    file: RubricFile, rubric: Rubric, built_in: list[Path], acceptable: list[str]
) -> None:
    """Raises GraderError if the rubric's keys do not go together."""
    _check_ids(file, "datasets", [spec.id for spec in rubric.datasets])
    _check_ids(file, "items", [item.id for item in rubric.items])
    checks = [name for path in (*built_in, *own_checks(file, rubric)) for name in _checks_in(path)]
    for index, item in enumerate(rubric.items):
        _check_item(file, rubric, item, ("items", index), ["manual", *checks])
    _check_accepted(file, rubric, acceptable)
    _check_files(file, rubric)
    if rubric.late.steps and rubric.late.percent_per_day:
        raise file.error(("late", "steps"), "give `steps` or `percent_per_day`, not both.")
    if rubric.total_points and total(rubric.items) != rubric.total_points:
        raise file.error(
            ("total_points",),
            f"the items add up to {total(rubric.items):g} points, not {rubric.total_points:g}. "
            "Change an item's points, or total_points.",
        )


def _check_files(file: RubricFile, rubric: Rubric) -> None:
    checks = {item.check for item in rubric.items}
    if not rubric.files.program and (rubric.datasets or checks - {"manual", "write_up"}):
        raise file.error(("files",), "`program` is missing here. Add it.")
    if not (rubric.files.program or rubric.files.write_up):
        raise file.error(("files",), "give patterns for the `program`, the `write_up`, or both.")
    for at, name in enumerate(rubric.support):
        file.find(name, ("support", at), "file or folder")


def own_checks(file: RubricFile, rubric: Rubric) -> list[Path]:
    """The instructor's file of checks, if the rubric names one."""
    return [released.todays(file.file(rubric.checks, ("checks",)))] if rubric.checks else []


def _checks_in(path: Path) -> Iterator[str]:
    """The names of the checks that a file defines or imports, without their "test_"."""
    for node in _statements_in(path):
        names = [node.name] if isinstance(node, ast.FunctionDef) else []
        if isinstance(node, ast.ImportFrom):
            names = [alias.name for alias in node.names if not alias.asname]
        yield from (name.removeprefix("test_") for name in names if name.startswith("test_"))


def _statements_in(path: Path) -> list[ast.stmt]:
    try:
        return ast.parse(path.read_bytes(), str(path)).body
    except (SyntaxError, ValueError) as error:
        line, problem = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise GraderError(f"{path}, line {line}: Python cannot read this: {problem}.") from None


def _check_ids(file: RubricFile, section: str, ids: list[str]) -> None:
    folded = [name.lower() for name in ids]
    for index, name in enumerate(folded):
        if name in folded[:index]:
            raise file.error((section, index, "id"), f"the id `{name}` is taken. Rename one.")


def _check_item(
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


def _check_accepted(file: RubricFile, rubric: Rubric, known: list[str]) -> None:
    """An instructor's checks may name mistakes of their own, in their code or in an .ini file."""
    beside = [path for checks in own_checks(file, rubric) for path in checks.parent.glob("*.*")]
    own = b"".join(path.read_bytes() for path in beside if path.suffix in (".py", ".ini"))
    for mistake in rubric.accept:
        forms = (f"'{mistake}'", f'"{mistake}"', f"[{mistake}]")
        if mistake not in known and not any(form.encode() in own for form in forms):
            raise file.error(
                ("accept", mistake),
                f"`{mistake}` is no mistake that can be accepted. {suggest(mistake, known)}",
            )
