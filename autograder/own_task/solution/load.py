"""From a rubric with `task.labels` to its assignment. What the reference gives is cached."""

import sys
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from autograder.classification.formula_mistakes import acceptable_ids
from autograder.classification.item_rules import check_expected, check_items
from autograder.dataset import LARGE, files_under
from autograder.own_task.assignment import OwnTaskAssignment, from_data
from autograder.own_task.rubric import OwnSpec, OwnTaskRubric
from autograder.own_task.solution.build_key import check_defined, plain_texts, stored_set
from autograder.own_task.solution.data_files import MOST_BYTES, files_of_folder, read_sets
from autograder.own_task.solution.items import usual_items
from autograder.own_task.solution.mistakes import WrongVersion, read_mistakes
from autograder.own_task.solution.reference import OUTPUT_MB, SECONDS, Reference
from autograder.own_task.solution.rubric_rules import checked
from autograder.own_task.solution.samples import with_samples
from autograder.own_task.task import classification_task
from autograder.rubric.convert import convert
from autograder.rubric.load import check_rubric
from autograder.rubric.schema import total
from autograder.rubric.source import RubricFile
from autograder.runner.runner import Runner
from autograder.sandbox.sandbox import Sandbox, wanted_layers
from autograder.storage import cached, code_digest, digest

USUAL_POINTS = 100


def read_rubric(file: RubricFile, built_in: list[Path]) -> OwnTaskRubric:
    """The rubric as it is typed. `built_in` are the files of built-in checks."""
    rubric = checked(file, convert(file, OwnTaskRubric))
    own = [each.mistake.id for each in read_mistakes(file, rubric)]
    acceptable = [*own, *acceptable_ids(classification_task(rubric))]
    typed = rubric if _checks_the_program(rubric) else replace(rubric, total_points=0)
    check_rubric(file, typed, built_in, acceptable)
    check_items(file, rubric)
    return rubric


def load(file: RubricFile, rubric: OwnTaskRubric, **fields: Any) -> OwnTaskAssignment:
    """The assignment, with its samples, keys and items. `fields` are its other fields."""
    reference = files_under(file.folder(rubric.reference, ("reference",)))
    mistakes = read_mistakes(file, rubric)
    # The points play no part, so a new weight needs no new key.
    name = (
        (rubric.task, rubric.datasets, rubric.packages, rubric.files.program, rubric.limits),
        (reference, mistakes, _data_of(file, rubric), code_digest("own_task", "classification")),
    )
    data = cached(name, lambda: _run_reference(file, rubric, reference, mistakes, fields))
    for warning in data["warnings"]:
        print(f"Warning: {warning}", file=sys.stderr)
    rubric = _with_samples(rubric, data)
    assignment = from_data(_with_items(file, rubric), data, **fields)
    for at, dataset in enumerate(assignment.datasets.values()):
        check_expected(file, assignment.rubric, dataset, ("datasets", at))
    return assignment


def _data_of(file: RubricFile, rubric: OwnTaskRubric) -> list[object]:
    """A value that changes whenever one of the sets' files does."""
    found: list[object] = []
    for at, spec in enumerate(rubric.datasets):
        for name in spec.paths:
            path = file.find(name, ("datasets", at), "file" if spec.csv else "folder")
            paths = [path] if spec.csv else files_of_folder(path)
            sizes = [each.stat().st_size for each in paths]
            are_read = sum(sizes) <= MOST_BYTES  # else they are refused
            found += [(p.name, digest(p.read_bytes())) for p in paths if are_read and p.is_file()]
            found.append(sizes)
    return found


def _run_reference(
    file: RubricFile,
    rubric: OwnTaskRubric,
    files: dict[str, bytes],
    mistakes: list[WrongVersion],
    fields: dict[str, Any],
) -> dict[str, Any]:
    """The sets and their keys as plain values, which ../assignment.py reads."""
    task, saved = classification_task(rubric), read_sets(file, rubric)
    with closing(Runner(Sandbox(1, wanted_layers()), rubric)) as runner:
        reference = Reference(rubric, files, runner)
        labelled = [reference.labelled(each, task, mistakes) for each in saved]
        for at, each in enumerate(labelled):
            check_defined(file, each, task, ("datasets", at))
        sets = with_samples(list(zip(rubric.datasets, labelled, strict=True)), task)
        ids = [each.mistake.id for each in mistakes]
        data = {
            "sets": {spec.id: stored_set(each, task, ids) for spec, each in sets},
            "samples": [(s.id, s.title, s.hidden) for s, _ in sets[len(rubric.datasets) :]],
            "mistakes": [asdict(each.mistake) for each in mistakes],
            "plain_texts": plain_texts([each for spec, each in sets if not spec.hidden], task),
            "warnings": [each.warning for each in saved if each.warning],
        }
        assignment = from_data(_with_samples(rubric, data), data, **fields)
        reference.check_output(assignment.public_sets[0])
    return data


def _with_samples(rubric: OwnTaskRubric, data: dict[str, Any]) -> OwnTaskRubric:
    """The rubric with the samples among its sets, and room for a run on any large set."""

    def with_room(spec: OwnSpec) -> OwnSpec:
        if len(data["sets"][spec.id]["key"]["groups"]) <= LARGE:
            return spec
        seconds = spec.seconds or max(SECONDS, rubric.limits.seconds)
        return replace(spec, seconds=seconds, output_mb=spec.output_mb or OUTPUT_MB)

    samples = [
        OwnSpec(id=id_, title=title, hidden=hidden) for id_, title, hidden in data["samples"]
    ]
    return replace(rubric, datasets=[*map(with_room, rubric.datasets), *samples])


def _checks_the_program(rubric: OwnTaskRubric) -> bool:
    """Whether the rubric's own items do, and so take the place of the usual ones."""
    return any(item.check not in ("manual", "write_up") for item in rubric.items)


def _with_items(file: RubricFile, rubric: OwnTaskRubric) -> OwnTaskRubric:
    """The rubric with the usual items before its own, unless those check the program."""
    task, items = classification_task(rubric), list(rubric.items)
    if not _checks_the_program(rubric):
        points = rubric.total_points - total(items) if rubric.total_points else USUAL_POINTS
        if points < 1:
            raise file.error(("total_points",), "these items leave no points for the program.")
        usual = usual_items(task, list(rubric.datasets), points)
        for at, item in enumerate(items):
            if item.id.lower() in {each.id.lower() for each in usual}:
                raise file.error(("items", at, "id"), f"a usual item has the id `{item.id}`.")
        items = [*usual, *items]
    defaults = rubric.defaults
    if "tolerance" not in (file.content.get("defaults") or ()):
        defaults = replace(defaults, tolerance=task.half_a_place)
    return replace(rubric, items=items, total_points=total(items), defaults=defaults)
