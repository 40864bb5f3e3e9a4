"""Their numbers beside the expected ones, with the working for each that differs."""

from autograder.reviews.dataset import Reviews
from autograder.reviews.details import NumberLine, SetReport
from autograder.reviews.diagnose.facts import SetFacts
from autograder.reviews.metrics import NUMBER_NAMES, Fraction, close, value, written

STORIES = {
    "accuracy": "{who} got {top:,} of the {bottom:,} reviews right",
    "precision": "{who} called {bottom:,} of the reviews {kind}, and {top:,} of those really are",
    "recall": "{who} found {top:,} of the {bottom:,} {kind} reviews",
}


def set_report(dataset: Reviews, facts: SetFacts) -> SetReport | None:
    """None if the program has no numbers for this set."""
    theirs = facts.printed or (facts.matrix.numbers() if facts.matrix else None)
    if theirs is None:
        return None
    reference = dataset.matrix(dataset.key.labels())
    lines = []
    for name, expected in dataset.expected.items():
        right = close(theirs[name], expected)
        working = arithmetic(facts, name) or labelling(facts, name, reference.fractions()[name])
        numbers = written(theirs[name]), written(expected)
        lines.append(NumberLine(NUMBER_NAMES[name], *numbers, right, "" if right else working))
    matrix = facts.matrix if facts.labels else None
    return SetReport(dataset.id, dataset.spec.title, bool(facts.printed), lines, matrix, reference)


def worked(who: str, name: str, fraction: Fraction) -> str:
    (top, bottom), (metric, _, kind) = fraction, name.partition("_")
    story = STORIES[metric].format(who=who, top=top, bottom=bottom, kind=kind)
    return f"{story}, so {metric} is {top}/{bottom} = {written(value(fraction))}"


def arithmetic(facts: SetFacts, name: str) -> str:
    """Empty unless the printed number does not follow from the student's own labels."""
    if not (facts.labels and facts.matrix and facts.printed):
        return ""
    printed = facts.printed[name]
    if close(printed, facts.matrix.numbers()[name]):
        return ""
    made = f"you printed {written(printed)}"
    if facts.fractions:
        top, bottom = facts.fractions[name]
        made = f"you computed {top}/{bottom} = {written(printed)}"
    return f"{worked('your classifier', name, facts.matrix.fractions()[name])}; {made}."


def labelling(facts: SetFacts, name: str, expected: Fraction) -> str:
    text = worked("the handout's classifier", name, expected)
    if facts.labels and facts.matrix:
        top, bottom = facts.matrix.fractions()[name]
        return f"{text}; your labels give {top}/{bottom}."
    return f"{text}."
