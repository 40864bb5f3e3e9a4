"""Refuses an own task that makes no sense, and fills in the names that it leaves out."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from autograder.classification.task import AVERAGES
from autograder.own_task.rubric import OwnSpec, OwnTask, OwnTaskRubric
from autograder.own_task.task import as_identifier, possible_outputs
from autograder.rubric.source import RubricFile, suggest
from autograder.sheets import fold, heading


def checked(file: RubricFile, rubric: OwnTaskRubric) -> OwnTaskRubric:
    """The rubric, with an id and a title for each set, and its outputs spelt as its labels are."""
    _check_labels(file, rubric.task)
    _check_sets(file, rubric)
    specs: list[OwnSpec] = []
    for spec in rubric.datasets:
        taken = {each.id.lower() for each in (*rubric.datasets, *specs)}
        name = spec.id or _id_from_path(spec, taken)
        title = spec.title or ("an unseen set" if spec.hidden else f"the {name} set")
        specs.append(replace(spec, id=name, title=title))
    task = replace(rubric.task, outputs=_outputs(file, rubric.task))
    return replace(rubric, task=task, datasets=specs)


def _check_labels(file: RubricFile, task: OwnTask) -> None:
    place, as_typed = ("task", "labels"), file.content["task"]
    if any(isinstance(each, bool) for each in (*as_typed["labels"], as_typed.get("abstain"))):
        raise file.error(
            place,
            'YAML takes yes, no, true, false, on and off for no words. Write "yes", in quotes.',
        )
    names = [*task.labels, *filter(None, [task.abstain])]
    if len({as_identifier(fold(name)) for name in names}) < len(names):
        raise file.error(
            place, "the labels, and `abstain`, must differ in more than capitals and punctuation."
        )
    if reserved := [name for name in task.labels if fold(name) in AVERAGES]:
        raise file.error(place, f"`{reserved[0]}` stands for an average. Rename this label.")


def _outputs(file: RubricFile, task: OwnTask) -> list[str]:
    possible = {as_identifier(name): name for name in possible_outputs(task)}
    outputs: list[str] = []
    for at, typed in enumerate(task.outputs):
        if (name := possible.get(as_identifier(typed))) is None:
            problem = f"unknown output `{typed}`. {suggest(typed, possible.values())}"
            raise file.error(("task", "outputs", at), problem)
        if name in outputs:
            raise file.error(("task", "outputs", at), f"`{typed}` is there twice.")
        outputs.append(name)
    return outputs


def _check_sets(file: RubricFile, rubric: OwnTaskRubric) -> None:
    for at, spec in enumerate(rubric.datasets):
        place = ("datasets", at)
        if bool(spec.csv) == bool(spec.folders):
            raise file.error(place, "give exactly one of `csv` and `folders`.")
        if bool(spec.csv) != bool(rubric.datasets[0].csv):
            raise file.error(
                place, "one program reads every set, so give all of them `csv`, or all `folders`."
            )
        if heading(spec.columns.text) == heading(spec.columns.label):
            raise file.error((*place, "columns"), "the text and the label need a column each.")
    if all(spec.hidden for spec in rubric.datasets):
        raise file.error(("datasets",), "feedback needs a set that is not hidden. Add one.")


def _id_from_path(spec: OwnSpec, taken: set[str]) -> str:
    """The name of its file, or of the folder that its folders are in."""
    path = PurePosixPath(spec.paths[0])
    stem = path.stem if spec.csv else path.parent.name
    name = re.sub(r"[^A-Za-z0-9]+", "-", stem).strip("-").lower() or "data"
    numbered = (f"{name}-{number}" for number in range(2, len(taken) + 3))
    return next(each for each in (name, *numbered) if each not in taken)
