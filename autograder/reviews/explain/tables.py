"""Their numbers beside the expected ones, with the working for each that differs."""

from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.dataset import Reviews
from autograder.reviews.details import NumberLine, SetReport
from autograder.reviews.diagnose.facts import Facts, SetFacts
from autograder.reviews.key import choices_among
from autograder.reviews.metrics import HALF_A_PLACE, NUMBER_NAMES, Matrix, close, value, written
from autograder.reviews.task import Task

STORIES = {
    "accuracy": "{who} got {top:,} of the {bottom:,} reviews right",
    "precision": "{who} called {bottom:,} of the reviews {kind}, and {top:,} of those really are",
    "recall": "{who} found {top:,} of the {bottom:,} {kind} reviews",
}


def set_report(assignment: ReviewAssignment, dataset: Reviews, found: Facts) -> SetReport | None:
    """None if the program has no numbers for this set."""
    task, key, facts = dataset.task, assignment.key, found.sets[dataset.id]
    theirs = facts.printed or (facts.matrix.numbers(task.outputs) if facts.matrix else None)
    if theirs is None:
        return None
    reference = dataset.matrix(dataset.key.labels())
    with_only = {
        ids: dataset.numbers(key.rows[key.part(found.mix, also=ids)])
        for ids in choices_among(found.mix)[1:]
    }
    lines = []
    for name, expected in dataset.expected.items():
        right = is_same(theirs[name], expected, task)
        working = arithmetic(facts, name, task) or labelling(facts, name, reference, task)
        numbers = written(theirs[name], task.places), written(expected, task.places)
        but_for = [[*ids] for ids, n in with_only.items() if is_same(theirs[name], n[name], task)]
        lines.append(
            NumberLine(NUMBER_NAMES[name], *numbers, right, working * (not right), but_for)
        )
    matrix = facts.matrix if facts.labels else None
    return SetReport(dataset.id, dataset.title, bool(facts.printed), lines, matrix, reference)


def is_same(got: float | None, wanted: float | None, task: Task) -> bool:
    """Whether the two are written alike."""
    alike = written(got, task.places) == written(wanted, task.places)
    return alike or close(got, wanted, min(HALF_A_PLACE, task.half_a_place))


def worked(who: str, name: str, matrix: Matrix, task: Task) -> str:
    """A sentence that works one number out of the matrix."""
    top, bottom = matrix.fractions([name])[name]
    metric, _, kind = name.partition("_")
    if metric == "f1":
        (hits, said), (_, real) = matrix.fractions([f"precision_{kind}", f"recall_{kind}"]).values()
        story = f"{who} has a precision of {hits}/{said} and a recall of {hits}/{real}"
    else:
        story = STORIES[metric].format(who=who, top=top, bottom=bottom, kind=kind)
    result = written(value((top, bottom)), task.places)
    return f"{story}, so {metric.replace('f1', 'F1')} is {top}/{bottom} = {result}"


def arithmetic(facts: SetFacts, name: str, task: Task) -> str:
    """Empty unless the printed number does not follow from the student's own labels."""
    if not (facts.labels and facts.matrix and facts.printed):
        return ""
    printed = facts.printed[name]
    if is_same(printed, facts.matrix.numbers([name])[name], task):
        return ""
    made = f"you printed {written(printed, task.places)}"
    # No student would know F1 by its one fraction.
    if facts.fractions and not name.startswith("f1"):
        top, bottom = facts.fractions[name]
        made = f"you computed {top}/{bottom} = {written(printed, task.places)}"
    return f"{worked('your classifier', name, facts.matrix, task)}; {made}."


def labelling(facts: SetFacts, name: str, expected: Matrix, task: Task) -> str:
    text = worked("the handout's classifier", name, expected, task)
    if facts.labels and facts.matrix:
        top, bottom = facts.matrix.fractions([name])[name]
        return f"{text}; your labels give {top}/{bottom}."
    return f"{text}."
