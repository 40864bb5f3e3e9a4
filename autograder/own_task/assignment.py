"""Puts an assignment together from its sets and keys as plain values, for staff and kit alike.

solution/load.py makes those values.
"""

from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from autograder.classification.assignment import ClassificationAssignment, Conventions
from autograder.classification.csv_set import CsvSet
from autograder.classification.dataset import LabelledSet
from autograder.classification.key import Key
from autograder.classification.task import Task
from autograder.grading.mistake import Mistake
from autograder.own_task.rubric import OwnSpec, OwnTaskRubric
from autograder.own_task.task import as_identifier, classification_task
from autograder.submissions.names import is_code, is_program


@dataclass(frozen=True, kw_only=True)
class OwnTaskAssignment(ClassificationAssignment):
    rubric: OwnTaskRubric


def from_data(rubric: OwnTaskRubric, data: dict[str, Any], **fields: Any) -> OwnTaskAssignment:
    """The assignment. `fields` are those that any assignment has."""
    stored = {spec.id: data["sets"][spec.id] for spec in rubric.datasets}
    public = [stored[spec.id] for spec in rubric.datasets if not spec.unseen]
    task = classification_task(rubric, tuple(len(each["key"]["groups"]) for each in public))
    assignment = OwnTaskAssignment(
        rubric=rubric,
        task=task,
        datasets={spec.id: _set(rubric, task, spec, stored[spec.id]) for spec in rubric.datasets},
        own_mistakes={words["id"]: Mistake(**words) for words in data["mistakes"]},
        **fields,
    )
    first = assignment.public_sets[0]
    folder_words = [
        list(dict.fromkeys([as_identifier(folder), as_identifier(label.name)]))
        for folder, label in zip(first.folder_names, task.labels, strict=True)
    ]
    conventions = Conventions(
        samples=data["plain_texts"],
        folder_words=[] if isinstance(first, CsvSet) else folder_words,
        classifier_words=[rubric.task.classifier],
        text_classifier=rubric.task.classifier,
        helpers=[name.removesuffix(".py") for name in _helpers(assignment)],
    )
    return replace(assignment, conventions=conventions, example_arguments=first.arguments)


def public_data(assignment: OwnTaskAssignment) -> dict[str, object]:
    """What the kit carries: the public sets with their keys, and the words for the mistakes."""
    sets = {
        dataset.id: {
            "folders": dataset.folder_names,
            "contents": {path: content.decode() for path, content in dataset.contents.items()},
            "key": asdict(dataset.key),
        }
        for dataset in assignment.public_sets
    }
    return {
        "sets": sets,
        "mistakes": list(map(asdict, assignment.own_mistakes.values())),
        "plain_texts": assignment.conventions.samples,
    }


def _helpers(assignment: OwnTaskAssignment) -> list[str]:
    """The starter's modules besides the program."""
    patterns = assignment.rubric.files.program
    return [name for name in assignment.starter if is_code(name) and not is_program(name, patterns)]


def _set(rubric: OwnTaskRubric, task: Task, spec: OwnSpec, stored: dict[str, Any]) -> LabelledSet:
    contents = {path: text.encode() for path, text in stored["contents"].items()}
    dataset = LabelledSet(spec, tuple(stored["folders"]), list(contents), contents, task=task)
    if (first := rubric.datasets[0]).csv:
        [(name, content)] = contents.items()
        columns = first.columns.text, first.columns.label
        dataset = CsvSet(spec, (), [], task=task, columns=columns).holding(name, content)
    return replace(dataset, load_key=partial(_stored_key, stored["key"]))


def _stored_key(stored: dict[str, Any], _: LabelledSet) -> Key:
    return Key(**stored)
