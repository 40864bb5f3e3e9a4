"""Tries evaluation.py's two functions, on the lecture's examples and then on lists with NONE."""

from typing import Any

from autograder.classification.lecture import LECTURE, SHORT_LISTS, LabelLists, labels_in
from autograder.classification.numbers import close, written
from autograder.feedback.result import Finding
from autograder.grading.submission import Submission
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.task import NONE
from autograder.reviews.tutor.classifier import side_by_side, wrong_kind
from autograder.reviews.tutor.functions import ACCURACY, call_on_values

MEANINGS = {
    "accuracy": "Accuracy is the share of all the reviews that got the right label.",
    "precision": "Precision asks: of the reviews that were predicted to be in this class, what "
    "share really are?",
    "recall": "Recall asks: of the reviews that really are in this class, what share were "
    "predicted to be?",
}
WITH_NONE = {
    "accuracy": "A prediction of NONE is a mistake like any other.",
    "precision": "A prediction of NONE is in neither class, so it does not enter precision.",
    "recall": "A review that got NONE was missed, so it still counts among those to be found.",
}
LONGEST_TO_SHOW = 10


def try_measures(
    assignment: ReviewAssignment, submission: Submission, name: str, passes_lecture: bool
) -> Finding | None:
    """What is wrong with this function. The rubric's checks say if it `passes_lecture`."""
    lecture = [example for example in LECTURE if len(example.gold) <= LONGEST_TO_SHOW]
    if wrong := _try_examples(assignment, submission, name, lecture):
        # The checks know more ways to call a function, so their word stands.
        return None if passes_lecture else wrong
    mistakes = assignment.mistakes
    if any(mistakes[id_].stage == "metrics" for id_ in assignment.rubric.accept if id_ in mistakes):
        return None
    return _try_examples(assignment, submission, name, SHORT_LISTS)


def _try_examples(
    assignment: ReviewAssignment, submission: Submission, name: str, examples: list[LabelLists]
) -> Finding | None:
    metrics = ["accuracy"] if name == ACCURACY else ["precision", "recall"]
    # The handout does not ask for a guard against dividing by zero, even for the other class.
    usable = [e for e in examples if all(e.fraction(m)[1] for m in ("precision", "recall"))]
    calls = [_arguments(assignment, example)[: len(metrics) + 1] for example in usable]
    returned, trouble = call_on_values(submission, name, calls)
    for example, call, pair in zip(usable, calls, returned, strict=False):
        is_pair = isinstance(pair, list) and len(pair) == 2
        if not (is_pair and all(isinstance(n, int | float) for n in pair[: len(metrics)])):
            second = "a list of the mistakes' positions" if name == ACCURACY else "the recall"
            wanted = f"two things, as in `return a, b`: the {metrics[0]}, and then {second}"
            return wrong_kind(name, call, pair, wanted)
        for metric, got in zip(metrics, pair, strict=False):
            top, bottom = example.fraction(metric)
            if not close(got, top / bottom, assignment.task.half_a_place):
                message = MEANINGS[metric]
                if NONE in example.predicted:
                    message += f" {WITH_NONE[metric]}"
                verdict = f"{metric} is {top}/{bottom}, which is {written(top / bottom)}"
                return _wrong_value(name, metric, message, example, call, verdict, written(got))
        wanted_positions = [at for at, said in enumerate(call[0]) if said != call[1][at]]
        if name == ACCURACY and example not in LECTURE and pair[1] != wanted_positions:
            message = "The accuracy is right. The list is of where the two lists differ, from 0."
            verdict = f"the list is {wanted_positions}"
            return _wrong_value(name, "positions", message, example, call, verdict, str(pair[1]))
    return trouble


def _arguments(assignment: ReviewAssignment, example: LabelLists) -> list[Any]:
    said, gold, [relevant] = (
        [label.word for label in labels_in(assignment.task, letters)]
        for letters in (example.predicted, example.gold, example.relevant)
    )
    return [said, gold, relevant]


def _wrong_value(
    name: str, what: str, message: str, example: LabelLists, call: list[Any], verdict: str, got: str
) -> Finding:
    where = f"On the lecture's {example.name}" if example.name else "On these lists"
    rows = zip(["prediction", *call[0]], ["gold label", *call[1]], strict=True)
    table = [f"{said:12}{true}" for said, true in rows]
    table += ["", side_by_side({"relevant_class": call[2]})] if call[2:] else []
    return Finding(
        f"{name} gives the wrong {what}",
        message,
        example=f"{where}, {verdict}. Your function gives {got[:200]}.",
        quote="\n".join(table),
    )
