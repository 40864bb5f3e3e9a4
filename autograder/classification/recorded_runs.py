"""Makes the recorded runs, for a program whose output does not settle everything."""

from collections.abc import Callable

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose.facts import gather_facts
from autograder.classification.observations import Observations
from autograder.classification.record import record_of
from autograder.runner.records import Run


def output_settles(assignment: ClassificationAssignment, runs: dict[str, Run]) -> bool:
    """Whether these runs print every number as a known program would, so no record is needed."""
    if any(run.stopped for run in runs.values()):
        return False
    facts = gather_facts(assignment.with_only(runs), Observations(runs))
    count = len(assignment.task.outputs)
    return facts.reproduced and all(
        len(each.printed or ()) == count for each in facts.sets.values()
    )


def add_records(
    recorded: dict[str, Run], datasets: list[LabelledSet], run_on: Callable[[LabelledSet], Run]
) -> None:
    """Adds a recorded run on each set, unless an earlier one was stopped with nothing to show."""
    for dataset in datasets:
        if not any(map(_is_stuck_at_the_start, recorded.values())):
            recorded[dataset.id] = run_on(dataset)


def _is_stuck_at_the_start(run: Run) -> bool:
    return bool(run.stopped) and run.opened < 2 and not record_of(run).columns
