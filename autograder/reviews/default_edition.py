"""Recognises a program that solves the default task, where the rubric sets an edition."""

from collections.abc import Iterator

from autograder.classification.diagnose import reproduce
from autograder.classification.diagnose.diagnosis import Diagnosis
from autograder.classification.diagnose.format import format_mistakes
from autograder.classification.diagnose.printed import readings
from autograder.classification.diagnose.tokens import tokenize
from autograder.classification.formulas import RIGHT
from autograder.classification.mixes import ways_in
from autograder.classification.numbers import TRIVIAL
from autograder.feedback.result import Finding
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.task import DEFAULT, ReviewTask, classification_task
from autograder.reviews.words import WORDS
from autograder.runner.records import Run
from autograder.text import in_words, quoted

MISTAKE = WORDS["default-edition"]
DEFAULT_TASK = classification_task(DEFAULT)


def explains_better(assignment: ReviewAssignment, run: Run | None, diagnosis: Diagnosis) -> bool:
    """Whether fewer mistakes explain the program as a solution to the default task than to this.

    `run` is on the assignment's default set.
    """
    dataset, facts = assignment.default_set, diagnosis.facts
    in_this_task = len(ways_in(facts.mix) + diagnosis.format_mistakes) if facts.reproduced else None
    if not (dataset and run) or in_this_task == 0:
        return False
    for reading in readings({dataset.id: run.stdout}, DEFAULT_TASK):
        # Zeros and ones fit too much.
        if not reading.is_precise or set(reading.numbers(dataset.id).values()) <= set(TRIVIAL):
            continue
        if mixes := reproduce.all_fitting([reproduce.printed_test(dataset, reading)]):
            of_format = format_mistakes(reading, {dataset.id: run}, DEFAULT_TASK)
            return in_this_task is None or len(ways_in(mixes[0]) + of_format) < in_this_task
    return False


def labels_behind_outputs(assignment: ReviewAssignment, outputs: dict[str, str]) -> dict[str, str]:
    """For a program that prints the default task's numbers where the edition asks for others: the
    letters, by set, of a classifier that gives those numbers. Empty for any other program."""
    sets, wanted = assignment.datasets, DEFAULT_TASK.outputs
    if assignment.task.outputs == wanted or not reproduce.is_convincing(assignment, outputs):
        return {}
    # With more numbers, it may be this edition's output that starts with those five.
    if any(len(tokenize(output)) != len(wanted) for output in outputs.values()):
        return {}
    for reading in readings(outputs, DEFAULT_TASK):
        is_whole = reading.tokens.keys() == outputs.keys() and reading.is_precise
        mixes = reproduce.classifier_mixes(assignment) if is_whole and reading.varies else []
        for name in sorted(reading.tokens, key=lambda name: len(sets[name].paths)):
            got, matrices = reading.numbers(name), sets[name].matrices
            mixes = [
                mix for mix in mixes if reading.agree(got, RIGHT.numbers(matrices(mix), wanted))
            ]
        if mixes:
            return {name: sets[name].key.labels(mixes[0]) for name in outputs}
    return {}


def finding(task: ReviewTask) -> Finding:
    """What the student is told: how this task differs from the default one."""
    return MISTAKE.finding({"differences": list(_differences(task))})


def _differences(task: ReviewTask) -> Iterator[str]:
    if task.words != DEFAULT.words:
        yield f"count {quoted(task.words.good)} against {quoted(task.words.bad)}"
    if task.lowercase:
        yield "change capitals to lower case"
    if task.tie != DEFAULT.tie:
        yield f"call a tie {task.tie_label}"
    if task.outputs != DEFAULT.outputs:
        yield f"print {classification_task(task).terms['order']}"
    if task.places != DEFAULT.places:
        yield f"round to {in_words(task.places)} places"
