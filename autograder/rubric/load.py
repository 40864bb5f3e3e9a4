"""Refuses a bad rubric, with the line and the mend, before anyone is graded."""

import re
from collections.abc import Collection
from typing import Any

import msgspec
import msgspec.inspect

from autograder.errors import GraderError
from autograder.rubric.schema import Item, Rubric, total
from autograder.rubric.source import Place, RubricFile, suggest


def load_rubric(file: RubricFile, acceptable: Collection[str]) -> Rubric:
    if isinstance(file.content, dict) and file.content.get("version", 1) not in (1, "1"):
        raise file.error(("version",), "this grader reads version 1 only. Update the grader.")
    try:
        rubric = msgspec.convert(file.content, Rubric, strict=False)
    except msgspec.ValidationError as error:
        raise reworded(file, str(error)) from None
    check_ids(file, "datasets", [spec.id for spec in rubric.datasets])
    check_ids(file, "items", [item.id for item in rubric.items])
    check_datasets(file, rubric)
    for index, item in enumerate(rubric.items):
        check_item(file, rubric, item, ("items", index))
    for mistake in rubric.accept:
        if mistake not in acceptable:
            raise file.error(
                ("accept", mistake),
                f"`{mistake}` is no mistake that can be accepted. {suggest(mistake, acceptable)}",
            )
    if total(rubric.items) != rubric.total_points:
        raise file.error(
            ("total_points",),
            f"the items add up to {total(rubric.items):g} points, not {rubric.total_points:g}. "
            "Change an item's points, or total_points.",
        )
    return rubric


def reworded(file: RubricFile, complaint: str) -> GraderError:
    problem, _, path = complaint.partition(" - at ")
    steps = re.findall(r"\w+", path.rpartition("$")[2])
    place: Place = tuple(int(step) if step.isdigit() else step for step in steps)
    shape = shape_at(place)
    named = problem.rpartition(" ")[2].strip("`'")
    if "unknown field" in problem:
        key = problem.split("`")[1]
        keys = [field.name for field in shape.fields]
        return file.error((*place, key), f"unknown key `{key}`. {suggest(key, keys)}")
    if "missing required field" in problem:
        return file.error(place, f"`{named}` is missing here. Add it.")
    if not place:
        return file.error((), "a rubric is a list of `key: value` lines. Start from rubric.yaml.")
    key = next(step for step in reversed(place) if isinstance(step, str))
    if isinstance(shape, msgspec.inspect.LiteralType):
        choices = map(str, shape.values)
        return file.error(place, f"unknown {key} `{named}`. {suggest(named, choices)}")
    return file.error(place, f"`{key}` has a wrong value. {problem}; see docs/rubric.md.")


def shape_at(place: Place) -> Any:
    shape: Any = msgspec.inspect.type_info(Rubric)
    for step in place:
        if isinstance(step, int):
            shape = getattr(shape, "item_type", shape)
        else:
            shape = next(field.type for field in shape.fields if field.name == step)
        if isinstance(shape, msgspec.inspect.UnionType):
            shape = shape.types[0]
    return shape


def check_ids(file: RubricFile, section: str, ids: list[str]) -> None:
    folded = [name.lower() for name in ids]
    for index, name in enumerate(folded):
        if name in folded[:index]:
            raise file.error((section, index, "id"), f"the id `{name}` is taken. Rename one.")


def check_datasets(file: RubricFile, rubric: Rubric) -> None:
    for index, spec in enumerate(rubric.datasets):
        if sum(map(bool, (spec.folders, spec.corpus, spec.generate))) != 1:
            raise file.error(
                ("datasets", index), "give exactly one of `folders`, `corpus` and `generate`."
            )


def check_item(file: RubricFile, rubric: Rubric, item: Item, place: Place) -> None:
    datasets = {spec.id: spec for spec in rubric.datasets}
    for key, checks in (("dataset", ("classifier", "program")), ("metric", ("metric",))):
        if item.check in checks and not getattr(item, key):
            raise file.error(place, f"a `{item.check}` check needs a `{key}`. Add one.")
        if item.check not in checks and getattr(item, key):
            raise file.error((*place, key), f"a `{item.check}` check has no `{key}`. Delete it.")
    if item.dataset and item.dataset not in datasets:
        raise file.error(
            (*place, "dataset"),
            f"unknown dataset `{item.dataset}`. {suggest(item.dataset, datasets)}",
        )
    if item.public and item.dataset and datasets[item.dataset].unseen:
        raise file.error(
            (*place, "public"), "this would put an unseen set in the student kit. Delete `public`."
        )
