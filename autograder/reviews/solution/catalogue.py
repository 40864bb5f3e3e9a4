"""The known mistakes that change a task's numbers. To add one, add it to either list."""

from autograder.reviews.metrics import Matrix, Said, values
from autograder.reviews.solution.classifier_mistakes import classifier_mistakes
from autograder.reviews.solution.known_mistake import KnownMistake
from autograder.reviews.solution.number_mistakes import number_mistakes
from autograder.reviews.solution.recipe import Steps, recipe
from autograder.reviews.task import DEFAULT, Task

# Two formulas that agree on both of these are taken to be the same.
MATRICES = [
    Matrix(Said(401, 67, 773), Said(283, 331, 641)),
    Matrix(Said(97, 59, 13), Said(71, 23, 37)),
]


def all_records(task: Task = DEFAULT) -> list[KnownMistake]:
    """Also those that cannot be made in this task."""
    return [*classifier_mistakes(task), *number_mistakes(task)]


def catalogue(task: Task = DEFAULT) -> list[KnownMistake]:
    """Without the formulas that print the right numbers here, or those of an earlier one."""
    seen = {effect(task, {})}
    records = []
    for record in all_records(task):
        ways = []
        for steps in record.ways:
            if record.stage in ("classifier", "files") or effect(task, steps) not in seen:
                seen.add(effect(task, steps))
                ways.append(steps)
        if ways:
            records.append(record._replace(ways=ways))
    return records


def effect(task: Task, steps: Steps) -> tuple[float | None, ...]:
    """What these steps print for a right classifier, which may never say NONE."""
    numbers: list[float | None] = []
    for matrix in MATRICES:
        if task.tie != "none":
            matrix = Matrix(*(said._replace(none=0) for said in matrix))
        numbers += values(recipe(task, steps).printed(matrix, task.outputs)).values()
    return tuple(numbers)
