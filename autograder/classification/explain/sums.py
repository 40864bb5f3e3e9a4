"""Sentences that work a number out of a confusion matrix."""

from autograder.classification.diagnose.facts import SetFacts
from autograder.classification.formulas import RIGHT
from autograder.classification.matrix import Matrices
from autograder.classification.numbers import HALF_A_PLACE, close, value, written
from autograder.classification.task import Output, Task
from autograder.text import listed, with_article

STORIES = {
    "accuracy": "{who} got {top:,} of the {bottom:,} {nouns} right",
    "precision": "{who} called {bottom:,} of the {nouns} {label}, and {top:,} of those really are",
    "recall": "{who} found {top:,} of the {bottom:,} {label} {nouns}",
}
MICRO_STORIES = {
    "precision": "{who} put {bottom:,} {nouns} in a class, and {top:,} of those in the right one",
    "recall": STORIES["accuracy"],
}


def is_same(got: float | None, wanted: float | None, task: Task) -> bool:
    """Whether the two numbers are written alike."""
    alike = written(got, task.places) == written(wanted, task.places)
    return alike or close(got, wanted, min(HALF_A_PLACE, task.half_a_place))


def worked_out(who: str, output: Output, matrices: Matrices, task: Task) -> str:
    """Such as: your classifier found 2 of the 4 spam messages, so recall is 2/4 = 0.5."""
    matrix = matrices[output.split]
    top, bottom = RIGHT.fraction(matrix, output)
    result = written(value((top, bottom)), task.places)
    if output.label == "macro":
        fractions = zip(matrix.labels, RIGHT.for_each_class(matrix, output.metric), strict=True)
        parts = [f"{written(value(each) or 0, task.places)} for {name}" for name, each in fractions]
        metric = with_article(output.metric) if output.metric != "f1" else "an F1"
        return f"{who} has {metric} of {listed(parts)}, so their mean is {result}"
    if output.metric == "f1":
        hits, said = RIGHT.fraction(matrix, output._replace(metric="precision"))
        _, real = RIGHT.fraction(matrix, output._replace(metric="recall"))
        story = f"{who} has a precision of {hits}/{said} and a recall of {hits}/{real}"
    else:
        nouns = f"{output.split} {task.noun}s".strip()
        stories = MICRO_STORIES if output.label == "micro" else STORIES
        story = stories[output.metric].format(
            who=who, top=top, bottom=bottom, label=output.label, nouns=nouns
        )
    name = task.title(output) if output.label == "micro" else output.metric_title
    return f"{story}, so {name} is {top}/{bottom} = {result}"


def wrong_sum(facts: SetFacts, output: Output, task: Task) -> str:
    """The working for a printed number that does not follow from the program's own labels.

    Empty if it follows, or the labels are not known.
    """
    if not (facts.labels and facts.matrices and facts.printed and output.name in facts.printed):
        return ""
    printed = facts.printed[output.name]
    if is_same(printed, value(RIGHT.fraction(facts.matrices[output.split], output)), task):
        return ""
    made = f"you printed {written(printed, task.places)}"
    if facts.fractions and output.name in facts.fractions and output.is_one_fraction:
        top, bottom = facts.fractions[output.name]
        made = f"you computed {top}/{bottom} = {written(printed, task.places)}"
    return f"{worked_out('your classifier', output, facts.matrices, task)}; {made}."
