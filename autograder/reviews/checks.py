"""The checks for reviews. A rubric item with `check: program` is judged by `test_program`."""

from functools import partial

import pytest

from autograder.grading.feedback import Feedback
from autograder.grading.fixtures import CheckedItem
from autograder.grading.submission import Submission
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.diagnose.diagnosis import Diagnosis, diagnose
from autograder.reviews.diagnose.format import FORMAT_MISTAKES
from autograder.reviews.explain.findings import beyond_the_lecture, explain
from autograder.reviews.judge import Accepted, Judge
from autograder.reviews.key import RARE, ids_of
from autograder.reviews.metrics import Numbers, agreeing, metric_of, written
from autograder.reviews.observe import Observations, Observer
from autograder.reviews.wording import reword
from autograder.rubric.schema import Item

BY_OUTPUT = "Judged by your program's output."


@pytest.fixture(scope="session")
def diagnosis(
    assignment: ReviewAssignment, submission: Submission, feedback: Feedback
) -> Diagnosis:
    """Runs the program on every set, since only all of them together can name a mistake."""
    seen = Observer(assignment, submission).observe() if submission.work.program else Observations()
    found = diagnose(assignment, submission, seen)
    explain(assignment, submission, found, feedback)
    if found.facts.mix or found.format_mistakes or not found.facts.reproduced:
        from autograder.reviews.locate.proofs import Locator  # a right program never pays for it

        Locator(assignment, submission, found).locate_all()
    return found


@pytest.fixture
def judge(
    assignment: ReviewAssignment, submission: Submission, item: CheckedItem, diagnosis: Diagnosis
) -> Judge:
    """The helper for the current item."""
    return Judge(assignment, submission, item, diagnosis)


def test_runs(submission: Submission, diagnosis: Diagnosis, judge: Judge) -> None:
    """The program ends by itself, with no error, on every set."""
    failed = diagnosis.failed
    # Silence with the work behind it is a mistake of format, and is charged there.
    has_numbers = any(diagnosis.unprinted(name) is not None for name in diagnosis.seen.runs)
    if not submission.work.program or (failed and (failed.dataset or not has_numbers)):
        judge.give_up()


def test_classifier(
    item: CheckedItem, diagnosis: Diagnosis, judge: Judge, feedback: Feedback
) -> None:
    """Its labels give the set's reference values."""
    dataset, key = item.dataset, judge.assignment.key
    facts = diagnosis.facts.sets[dataset.id]
    if not facts.imported:
        feedback.note(BY_OUTPUT)
        if output_shows_right_labels(judge.assignment, diagnosis):
            return
    numbers = facts.matrix.numbers(judge.outputs) if facts.matrix else diagnosis.printed(dataset.id)
    if numbers is None:
        judge.give_up()

    def targets(accepted: Accepted) -> list[Numbers | None]:
        mix = key.part(key.part(diagnosis.facts.mix, "classifier"), also=accepted)
        return [dataset.expected, dataset.numbers(key.rows[mix]) if facts.labels else None]

    source = "Your classifier's labels give" if facts.matrix else "Your program prints"
    wrong = judge.compare(source, numbers, targets, partial(fault_in_labels, judge))
    assert not wrong, wrong


def test_metric(item: CheckedItem, diagnosis: Diagnosis, judge: Judge, feedback: Feedback) -> None:
    """Its function is right on the lecture's examples, or its output shows the formula to be."""
    function = diagnosis.functions.get(item.metric)
    beyond = beyond_the_lecture(judge.assignment, diagnosis, item.metric)
    if function and not function.lecture_misses:
        feedback.note(f"Your function is right on the lecture's examples.{beyond}")
        return
    for accepted in judge.choices:
        if output_shows_right_metric(judge, accepted):
            if not accepted:
                aside = ", leaving NONE aside as the lecture's examples do" * (
                    judge.task.tie == "none"
                )
                feedback.note(f"{BY_OUTPUT[:-1]}{aside}.{beyond}")
                return
            feedback.credit(1, if_accepted=accepted)
    judge.flag_if_unexplained()
    if function and function.sure:
        example, got, (top, bottom) = function.lecture_misses[0]
        pytest.fail(
            f"For the lecture's {example.name}, {item.metric} is {top}/{bottom}. "
            f"Your function gives {got if isinstance(got, str) else written(got)}."
        )
    if not any(diagnosis.printed(dataset) for dataset in diagnosis.facts.sets):
        judge.give_up()
    pytest.fail(f"Your {item.metric.replace('f1', 'F1')} does not follow from your labels.")


def test_program(item: CheckedItem, diagnosis: Diagnosis, judge: Judge, feedback: Feedback) -> None:
    """It prints the reference values, or those that follow from its own labels."""
    dataset = item.dataset
    if diagnosis.seen.redirected:
        judge.give_up()
    printed = diagnosis.printed(dataset.id)
    if printed is None:
        judge_unprinted(judge, diagnosis.unprinted(dataset.id) or {})
        feedback.note(
            "No numbers were printed, but your own code works them out rightly from your labels."
        )
        return
    # Wrong labels are charged to the classifier, so numbers that follow from them are right.
    wrong = judge.compare(
        "Your program prints",
        printed,
        lambda ids: [judge.follows(dataset.id, ids), dataset.expected],
    )
    assert not wrong, wrong
    if len(judge.right(printed, dataset.expected)) < len(judge.outputs):
        feedback.note(
            "Your numbers differ from the expected ones, but follow from your own labels."
        )


def test_format(diagnosis: Diagnosis, judge: Judge, feedback: Feedback) -> None:
    """It prints the numbers, one a line, rounded as the handout asks."""
    if diagnosis.facts.reading is None:
        judge.give_up()
    mistakes = diagnosis.format_mistakes
    feedback.credit(1, if_accepted=mistakes)
    titles = " ".join(f"{FORMAT_MISTAKES[name].title}." for name in mistakes)
    assert not mistakes, reword(titles, judge.task)


def fault_in_labels(judge: Judge, accepted: Accepted) -> str:
    """What a named mistake does to a classifier whose numbers on this set are right."""
    facts, key, dataset = judge.found.facts, judge.assignment.key, judge.item.dataset
    if (rare := rare_mistake(judge)) and rare not in accepted:
        return "These labels are right, but a word with a mark or a digit in it would go wrong."
    # The default sets were chosen so that no mistake cancels out. An edition's may let one.
    mix, labels = key.part(facts.mix, "classifier"), facts.sets[dataset.id].labels
    if not (judge.task.is_edition and labels and mix and set(ids_of(mix)) <= set(facts.ids)):
        return ""
    if dataset.large or labels in (
        dataset.key.labels(),
        dataset.key.labels(key.part(mix, also=accepted)),
    ):
        return ""
    return "Some of your labels are not the handout's, though they cancel out in the numbers."


def rare_mistake(judge: Judge) -> str:
    """The program's rare mistake, if this item pays for it: the one on the largest small set."""
    sets = judge.assignment.datasets
    items = [
        i for i in judge.assignment.rubric.items if i.check == "classifier" and i.dataset in sets
    ]

    def merit(item: Item) -> tuple[bool, int]:
        dataset = sets[item.dataset]
        return not (dataset.large or dataset.unseen), len(dataset.reviews)

    named = [mistake for mistake in judge.found.facts.ids if mistake in RARE]
    return named[0] if named and max(items, key=merit).id == judge.item.id else ""


def judge_unprinted(judge: Judge, numbers: Numbers) -> None:
    name, facts = judge.item.dataset.id, judge.found.facts.sets[judge.item.dataset.id]
    undefined = name in judge.found.undefined_on
    reason = (
        "On this set your program divides by zero, so it does not print every number." * undefined
    )
    for accepted in judge.choices:
        target = judge.follows(name, accepted) if facts.fractions else numbers
        share = len(judge.right(numbers, target)) / len(judge.outputs)
        if share == 1 and not accepted:
            return
        judge.feedback.credit(share, reason * (share < 1), accepted)
    if undefined:
        judge.flag_if_unexplained()
    assert not undefined, reason
    judge.give_up()


def output_shows_right_labels(assignment: ReviewAssignment, diagnosis: Diagnosis) -> bool:
    """With arithmetic that is wrong in an unknown way, other numbers can vouch for the labels."""
    if any(facts.matrix for facts in diagnosis.facts.sets.values()):
        return False
    right = {
        name: agreeing(printed, dataset.numbers())
        for name, dataset in assignment.datasets.items()
        if (printed := diagnosis.printed(name))
    }
    proof = [right[name] for name in assignment.unpublished if name in right]
    all_right = set(assignment.rubric.task.outputs)
    return bool(proof) and (bool(set.intersection(*right.values())) or all_right in proof)


def output_shows_right_metric(judge: Judge, accepted: Accepted) -> bool:
    facts, key, metric = judge.found.facts, judge.assignment.key, judge.item.metric
    if facts.reproduced:
        charged = tuple(name for name in ids_of(facts.mix) if name not in accepted)
        return (
            metric not in key.wrong_metrics[key.part(key.part(facts.mix, "metrics"), also=charged)]
        )
    names = {name for name in judge.outputs if metric_of(name) == metric}
    names = names or set(judge.task.numbers_using(metric))
    results = [
        judge.right(printed, judge.assignment.datasets[name].expected, each.follows)
        for name, each in facts.sets.items()
        if (printed := judge.found.printed(name))
    ]
    return bool(results and names) and all(names <= right for right in results)
