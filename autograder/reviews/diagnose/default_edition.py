"""Recognises a program that solves the default task, where the rubric sets another."""

from collections.abc import Iterator

from autograder.feedback.result import Finding
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.diagnose.format import format_mistakes
from autograder.reviews.diagnose.printed import readings
from autograder.reviews.key import variants_of
from autograder.reviews.metrics import NUMBER_NAMES, values
from autograder.reviews.task import DEFAULT, Task
from autograder.reviews.wording import SPELT, listed, quoted, tie_label
from autograder.runner.records import Run

FLAG = (
    "It follows the default edition, wholly or in part, and not this one. The student may have "
    "had an older handout. Check that the score is fair."
)


def solves_default(assignment: ReviewAssignment, run: Run | None, mistakes: int | None) -> bool:
    """Whether fewer mistakes explain it as a solution to the default task than to this one.

    `run` is on the default set. `mistakes` is None if no mix explains it for this task.
    """
    dataset = assignment.default_set
    if not (dataset and run and run.stdout) or mistakes == 0:
        return False
    key, mixes = dataset.key, assignment.default_mixes
    for reading in readings({dataset.id: run.stdout}, DEFAULT):
        got = reading.numbers(dataset.id)
        # Zeros and ones fit too much.
        if reading.fewest_places < 2 or set(got.values()) <= {None, 0, 0.5, 1}:
            continue
        for outcome in range(len(key.outcomes)):
            if reading.agree(got, values(key.fractions(outcome))):
                mix = mixes[key.outcome_of_row.index(outcome)]
                slips = format_mistakes(reading, {dataset.id: run}, DEFAULT)
                return mistakes is None or len(variants_of(mix) + slips) < mistakes
    return False


def finding(task: Task, items: list[str]) -> Finding:
    """It says what differs, and nothing of why."""
    return Finding(
        "Your program follows another version of this assignment",
        f"In this version you {'; '.join(differences(task))}. Read this year's handout again.",
        items,
        id="default-edition",
    )


def differences(task: Task) -> Iterator[str]:
    if task.words != DEFAULT.words:
        yield f"count {quoted(task.words.good)} against {quoted(task.words.bad)}"
    if task.lowercase:
        yield "change capitals to lower case"
    if task.tie != DEFAULT.tie:
        yield f"call a tie {tie_label(task)}"
    if task.outputs != DEFAULT.outputs:
        yield f"print {listed([NUMBER_NAMES[name] for name in task.outputs])}"
    if task.places != DEFAULT.places:
        yield f"round to {SPELT[task.places]} places"
