"""What to tell the student, most pressing first. With no known mistake, only the evidence."""

from collections.abc import Iterator

from autograder.feedback.result import Finding
from autograder.grading.feedback import Feedback
from autograder.grading.submission import Submission
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.diagnose import default_edition
from autograder.reviews.diagnose.diagnosis import Diagnosis
from autograder.reviews.diagnose.failures import COPIED
from autograder.reviews.diagnose.format import FORMAT_MISTAKES
from autograder.reviews.explain.advice import advice, flags, is_another_assignment
from autograder.reviews.explain.details import review_details
from autograder.reviews.explain.examples import (
    Evidence,
    disagreement_by_running,
    example_of_mistake,
    shortest_disagreement,
)
from autograder.reviews.explain.tables import arithmetic
from autograder.reviews.explain.working import example_of_format, example_of_number_mistake
from autograder.reviews.key import Mistake
from autograder.reviews.metrics import LABEL_NAMES, METRICS, metric_of, written
from autograder.reviews.wording import reword
from autograder.text import last_lines, one_line

WHAT_REACHES_THE_FORMULAS = (
    "Print your predictions and the true labels side by side for the tiny set. There should be one "
    "pair for each review, with both spelt alike; a function that only prints its label gives "
    "back None. Last, check the order in which you print the five numbers."
)


def explain(
    assignment: ReviewAssignment, submission: Submission, found: Diagnosis, feedback: Feedback
) -> None:
    """Gives the feedback all that the diagnosis has to say. Scoring picks what is shown."""
    rubric, facts = assignment.rubric, found.facts
    labels = {name: each.labels for name, each in facts.sets.items() if each.labels}
    known = labels if facts.labels_sure else {}
    classifier_items = rubric.items_of("classifier")
    by_running = None if known else disagreement_by_running(assignment, submission, found)
    for finding in (
        *of_failure(found, rubric.items_of("runs", "classifier", "metric", "program", "format")),
        *of_classifier(assignment, facts.mix, facts.ids, known, classifier_items),
        *of_disagreement(by_running, classifier_items),
        *of_numbers(assignment, found, rubric.items_of("metric", "program")),
        *of_format(assignment, found, rubric.items_of("format")),
    ):
        feedback.explain(finding)
    details = review_details(assignment, submission, found, known)
    for text in advice(assignment, submission, found, details.cited):
        feedback.advice(text)
    for text in flags(found):
        feedback.flag(text)
    if is_another_assignment(assignment, submission, found):
        feedback.checked.attempted = False
    feedback.show(details)


def of_failure(found: Diagnosis, items: list[str]) -> Iterator[Finding]:
    if found.failed:
        yield found.failed.finding
    if found.solves_default:
        yield default_edition.finding(found.task, items)
    if found.copying.typed_in:
        yield Finding(COPIED.title, COPIED.message, items, id=COPIED.id)


def of_classifier(
    assignment: ReviewAssignment, mix: str, ids: list[str], labels: dict[str, str], items: list[str]
) -> Iterator[Finding]:
    """The classifier's named mistakes, each with a review; or just a review."""
    for mistake in (assignment.key.mistakes[name] for name in ids):
        if mistake.stage == "classifier":
            yield named(mistake, items, example_of_mistake(assignment, mix, mistake.id, labels))
    yield from of_disagreement(shortest_disagreement(assignment, labels), items)


def named(mistake: Mistake, items: list[str], example: Evidence) -> Finding:
    dataset, sentence, quote = example
    return Finding(mistake.title, mistake.message, items, sentence, dataset, quote, mistake.id)


def of_disagreement(shown: Evidence | None, items: list[str]) -> Iterator[Finding]:
    if shown:
        yield Finding(
            "Your classifier and the handout's disagree",
            "Here is a short review on which they do. Follow it through your program, "
            "and print what you have after cleaning, after splitting and after counting.",
            items,
            shown.sentence,
            shown.dataset,
            shown.quote,
        )


def of_numbers(
    assignment: ReviewAssignment, found: Diagnosis, items: list[str]
) -> Iterator[Finding]:
    mistakes = [assignment.key.mistakes[name] for name in found.facts.ids]
    mistakes = [mistake for mistake in mistakes if mistake.stage != "classifier"]
    for mistake in mistakes:
        shown, _ = example_of_number_mistake(assignment, found.facts.mix, mistake.id)
        yield named(mistake, items, shown)
    if mistakes:
        return
    dataset, example = next(wrong_sums(assignment, found), ("", ""))
    if evidence := list(wrong_functions(found, items)):
        yield from evidence
    elif example:
        functions = found.functions
        formulas_right = len(functions) == len(METRICS) and all(f.right for f in functions.values())
        message = (
            "Your formulas are right when we call them, so look at what reaches them."
            if formulas_right
            else "Compare your formula with the working here, then look at what reaches it."
        ) + f" {reword(WHAT_REACHES_THE_FORMULAS, found.task)}"
        yield Finding(
            "Your numbers do not follow from your labels", message, items, example, dataset
        )


def wrong_sums(assignment: ReviewAssignment, found: Diagnosis) -> Iterator[tuple[str, str]]:
    for dataset in assignment.public_sets:
        for name in assignment.rubric.task.outputs:
            if working := arithmetic(found.facts.sets[dataset.id], name, found.task):
                yield dataset.id, f"On {dataset.title}, {working}"


def wrong_functions(found: Diagnosis, items: list[str]) -> Iterator[Finding]:
    for metric, function in found.functions.items():
        misses = function.short_misses or function.lecture_misses
        if not (function.sure and misses) or len(misses[0].example.gold) > 10:
            continue
        example, got, (top, bottom) = misses[0]
        lists = {"true labels:": example.gold, "predictions:": example.predicted}
        subject = f" for {LABEL_NAMES[example.relevant]} reviews" * (metric != "accuracy")
        yield Finding(
            f"Your function gives the wrong {metric} on a short list",
            f"Call {one_line(function.name, 60)} on these lists, and follow it by hand.",
            items,
            f"Here {metric}{subject} is {top}/{bottom}. "
            f"Your function gives {got if isinstance(got, str) else written(got)}.",
            quote="\n".join(
                f"{name} {', '.join(LABEL_NAMES[label] for label in labels)}"
                for name, labels in lists.items()
            ),
        )


def of_format(
    assignment: ReviewAssignment, found: Diagnosis, items: list[str]
) -> Iterator[Finding]:
    for name in found.format_mistakes:
        mistake = FORMAT_MISTAKES[name]
        dataset, example, quote = example_of_format(assignment, found, name)
        title, message = reword(mistake.title, found.task), reword(mistake.message, found.task)
        yield Finding(title, message, items, example, dataset, quote, name)


def beyond_the_lecture(assignment: ReviewAssignment, found: Diagnosis, metric: str) -> str:
    """Why a formula's check passes though a finding says that the number is wrong."""
    rubric = assignment.rubric
    for mistake in (assignment.key.mistakes[name] for name in found.facts.ids):
        if mistake.stage == "metrics":
            shown, changed = example_of_number_mistake(assignment, found.facts.mix, mistake.id)
            # The title must not give away a finding that the student may not see yet.
            is_seen = {
                (item.visibility or rubric.defaults.visibility) == "visible"
                for item in rubric.items
                if item.check == "program" and item.dataset == shown.dataset
            }
            if metric in map(metric_of, changed) and any(is_seen):
                return (
                    f' The mistake "{mistake.title}" does not show there, so it costs nothing here.'
                )
    return ""


def first_output(assignment: ReviewAssignment, found: Diagnosis) -> str:
    """The end of what the program printed for the smallest set."""
    run = found.seen.runs.get(assignment.public_sets[0].id)
    return last_lines(run.stdout) if run else ""
