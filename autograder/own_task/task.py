"""From the rubric's `task` to the task as the checks see it."""

import re
import string

from autograder.classification.task import AVERAGES, NO_LABEL, Label, Output, Task, usual_outputs
from autograder.own_task.rubric import OwnTask, OwnTaskRubric

LETTERS = string.ascii_lowercase.replace(NO_LABEL, "")


def possible_outputs(task: OwnTask) -> dict[str, Output]:
    """Every number that this task could ask for, by name."""
    by_class = [
        Output(metric, label)
        for label in (*task.labels, *AVERAGES)
        for metric in ("precision", "recall", "f1")
    ]
    return {output.name: output for output in (Output("accuracy"), *by_class)}


def classification_task(rubric: OwnTaskRubric, totals: tuple[int, ...] = ()) -> Task:
    """The task. `totals` are the sizes of its public sets."""
    task, possible = rubric.task, possible_outputs(rubric.task)
    return Task(
        tuple(map(_label, task.labels, LETTERS)),
        tuple([possible[name] for name in task.outputs] or usual_outputs(task.labels)),
        task.places,
        _label(task.abstain, NO_LABEL) if task.abstain else None,
        right_abstains=bool(task.abstain),
        input="CSV file" if rubric.datasets[0].csv else "folders",
        published_totals=totals,
        cites_lecture=False,
    )


def as_identifier(name: str) -> str:
    """A label as it would stand in a variable's or a folder's name, such as "not_spam"."""
    return re.sub(r"\W+", "_", name.lower())


def _label(name: str, letter: str) -> Label:
    return Label(name, letter, name, (name.lower(), as_identifier(name)))
