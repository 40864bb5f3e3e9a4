"""Their numbers beside the expected ones, with the working for each that differs."""

from autograder.assignment import Assignment
from autograder.diagnose.numbers import SetFacts
from autograder.feedback.result import NumberLine, SetReport
from autograder.reviews.dataset import Dataset
from autograder.reviews.metrics import NUMBER_NAMES, Fraction, close, values
from autograder.text import number

STORIES = (
    "{who} got {top:,} of the {bottom:,} reviews right",
    "{who} called {bottom:,} of the reviews good, and {top:,} of those really are",
    "{who} found {top:,} of the {bottom:,} good reviews",
    "{who} called {bottom:,} of the reviews bad, and {top:,} of those really are",
    "{who} found {top:,} of the {bottom:,} bad reviews",
)


def set_report(assignment: Assignment, dataset: Dataset, facts: SetFacts) -> SetReport | None:
    theirs = facts.printed or (facts.matrix.numbers() if facts.matrix else None)
    if theirs is None:
        return None
    expected = assignment.expected(dataset.id)
    reference = dataset.matrix(assignment.key.sets[dataset.id].labels())
    lines = []
    for position, name in enumerate(NUMBER_NAMES):
        right = close(theirs[position], expected[position])
        working = (
            ""
            if right
            else arithmetic(facts, position)
            or labelling(facts, position, reference.fractions()[position])
        )
        lines.append(
            NumberLine(name, number(theirs[position]), number(expected[position]), right, working)
        )
    matrix = facts.matrix if facts.labels else None
    return SetReport(dataset.id, dataset.spec.title, bool(facts.printed), lines, matrix, reference)


def worked(who: str, position: int, fraction: Fraction) -> str:
    top, bottom = fraction
    story = STORIES[position].format(who=who, top=top, bottom=bottom)
    metric = NUMBER_NAMES[position].split()[0]
    return f"{story}, so {metric} is {top}/{bottom} = {number(values([fraction])[0])}"


def arithmetic(facts: SetFacts, position: int) -> str:
    """Empty unless the printed number does not follow from the student's own labels."""
    if not (facts.labels and facts.matrix and facts.printed):
        return ""
    printed = facts.printed[position]
    if close(printed, facts.matrix.numbers()[position]):
        return ""
    made = f"you printed {number(printed)}"
    if facts.fractions:
        top, bottom = facts.fractions[position]
        made = f"you computed {top}/{bottom} = {number(printed)}"
    return f"{worked('your classifier', position, facts.matrix.fractions()[position])}; {made}."


def labelling(facts: SetFacts, position: int, expected: Fraction) -> str:
    text = worked("the handout's classifier", position, expected)
    if facts.labels and facts.matrix:
        top, bottom = facts.matrix.fractions()[position]
        return f"{text}; your labels give {top}/{bottom}."
    return f"{text}."
