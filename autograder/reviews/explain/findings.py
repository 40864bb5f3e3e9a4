"""What to tell the student, most pressing first. With no known mistake, only the evidence."""

from collections.abc import Iterator

from autograder.feedback.result import Finding
from autograder.grading.feedback import Feedback
from autograder.grading.submission import Submission
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.details import ReviewDetails
from autograder.reviews.diagnose import default_edition
from autograder.reviews.diagnose.diagnosis import Diagnosis
from autograder.reviews.diagnose.failures import COPIED
from autograder.reviews.diagnose.format import FORMAT_MISTAKES
from autograder.reviews.explain.advice import advice, flags, is_another_assignment
from autograder.reviews.explain.cited import cited_reviews
from autograder.reviews.explain.examples import missed_reviews, shortest_disagreement
from autograder.reviews.explain.tables import arithmetic, set_report
from autograder.reviews.metrics import LABEL_NAMES, METRICS, written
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
    rubric, facts, work = assignment.rubric, found.facts, submission.work
    labels = {name: each.labels for name, each in facts.sets.items() if each.labels}
    known = labels if facts.labels_sure else {}
    for finding in (
        *of_failure(found, rubric.items_of("runs", "classifier", "metric", "program", "format")),
        *of_classifier(assignment, facts.ids, known, rubric.items_of("classifier")),
        *of_numbers(assignment, found, rubric.items_of("metric", "program")),
        *of_format(assignment, found, rubric.items_of("format")),
    ):
        feedback.explain(finding)
    cited = cited_reviews(assignment, feedback.checked.write_up_text, known)
    for text in advice(assignment, submission, found, bool(cited)):
        feedback.advice(text)
    for text in flags(found):
        feedback.flag(text)
    if is_another_assignment(assignment, submission, found):
        feedback.checked.attempted = False
    reports = [set_report(dataset, facts.sets[dataset.id]) for dataset in assignment.public_sets]
    missed = missed_reviews(assignment.public_sets[-1], known, seed=work.program)
    feedback.show(ReviewDetails(list(filter(None, reports)), missed, cited, rubric.task.words.all))


def of_failure(found: Diagnosis, items: list[str]) -> Iterator[Finding]:
    if found.failed:
        yield found.failed.finding
    if found.solves_default:
        yield default_edition.finding(found.task, items)
    if found.copying.shown:
        yield Finding(COPIED.title, COPIED.message, items, id=COPIED.id)


def of_classifier(
    assignment: ReviewAssignment, ids: list[str], labels: dict[str, str], items: list[str]
) -> Iterator[Finding]:
    """The classifier's named mistakes, and a review on which it goes astray."""
    mistakes = [assignment.key.mistakes[name] for name in ids]
    mistakes = [mistake for mistake in mistakes if mistake.stage == "classifier"]
    shown = shortest_disagreement(assignment, labels)
    # With several mistakes, the review would illustrate only one of them.
    dataset, example, quote = shown if shown and len(mistakes) == 1 else ("", "", "")
    for mistake in mistakes:
        yield Finding(mistake.title, mistake.message, items, example, dataset, quote, mistake.id)
    if shown:
        yield Finding(
            "Your classifier and the handout's disagree",
            "Here is the shortest review on which they do. Follow it through your program, "
            "and print what you have after cleaning, after splitting and after counting.",
            items,
            shown.sentence,
            shown.dataset,
            shown.text,
        )


def of_numbers(
    assignment: ReviewAssignment, found: Diagnosis, items: list[str]
) -> Iterator[Finding]:
    mistakes = [assignment.key.mistakes[name] for name in found.facts.ids]
    mistakes = [mistake for mistake in mistakes if mistake.stage != "classifier"]
    dataset, example = next(wrong_sums(assignment, found), ("", ""))
    for mistake in mistakes:
        shown = example if len(mistakes) == 1 and mistake.stage != "files" else ""
        yield Finding(mistake.title, mistake.message, items, shown, dataset, id=mistake.id)
    if mistakes:
        return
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
                yield dataset.id, f"On {dataset.spec.title}, {working}"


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
        quote = first_output(assignment, found) * (name == found.format_mistakes[0])
        example = f"On {assignment.public_sets[0].spec.title} it prints:" * bool(quote)
        title, message = reword(mistake.title, found.task), reword(mistake.message, found.task)
        yield Finding(title, message, items, example, quote=quote, id=name)


def first_output(assignment: ReviewAssignment, found: Diagnosis) -> str:
    """The end of what the program printed for the smallest set."""
    run = found.seen.runs.get(assignment.public_sets[0].id)
    return last_lines(run.stdout) if run else ""
