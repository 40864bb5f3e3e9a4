"""The checks for a program that prints a classifier's numbers.

A rubric item with `check: program` is judged by `test_program`. The file of checks that imports
these defines the fixture `evidence`, which says how the program is run.
"""

from functools import partial

import pytest

from autograder.classification.compare import Accepted, right_outputs, wrong_numbers
from autograder.classification.diagnose.diagnosis import Diagnosis
from autograder.classification.diagnose.failures import NO_OUTPUT
from autograder.classification.evidence import UNEXPLAINED, Evidence
from autograder.classification.explain.findings import beyond_the_lecture
from autograder.classification.formulas import RIGHT
from autograder.classification.lecture import wrong_in_the_lecture
from autograder.classification.mixes import choices_among, formula_mixes, ids_of
from autograder.classification.numbers import Numbers, written
from autograder.grading.feedback import Feedback
from autograder.grading.fixtures import CheckedItem

PRINTED, HELD = "your program's output", "the values that your program worked out"


def test_runs(evidence: Evidence) -> None:
    """The program ends by itself, with no error, on every set."""
    diagnosis = evidence.diagnosis
    failure = diagnosis.failure
    evidence.explain_failure()
    evidence.require_own_folders()
    # Silence with the work behind it is charged where the numbers are missed.
    is_only_silent = failure and failure.mistake is NO_OUTPUT and diagnosis.facts.held
    if not evidence.submission.file_name or (failure and not is_only_silent):
        evidence.give_up()


def test_classifier(evidence: Evidence, item: CheckedItem, feedback: Feedback) -> None:
    """The classifier's labels give the set's reference values."""
    feedback.stage = "classifier"
    diagnosis, dataset = evidence.diagnosis, item.dataset
    facts = diagnosis.facts.sets[dataset.id]
    sets = diagnosis.facts.sets.values()
    if not any(each.imported for each in sets):
        feedback.note(f"Judged by {HELD if facts.recorded else PRINTED}.")
    if not any(each.matrices for each in sets) and diagnosis.knows_classifier():
        return
    if facts.matrices:
        source = "Your classifier's labels give"
        numbers: Numbers | None = RIGHT.numbers(facts.matrices, evidence.task.outputs)
    else:
        source, numbers = "Your program prints", diagnosis.printed(dataset.id)
    if numbers is None:
        evidence.give_up()

    def targets(accepted: Accepted) -> list[Numbers | None]:
        allowed = _accepted_in_classifier(diagnosis, accepted)
        return [dataset.expected, dataset.numbers(allowed) if facts.matrices else None]

    fault = partial(_fault_behind_right_numbers, diagnosis, item)
    lucky = frozenset(() if facts.matrices else diagnosis.facts.lucky)
    if wrong := wrong_numbers(evidence, item, source, numbers, targets, fault, lucky):
        evidence.explain("labels")
    assert not wrong, wrong


def test_metric(evidence: Evidence, item: CheckedItem, feedback: Feedback) -> None:
    """A metric's function is right on the lecture's examples, or the output shows it to be."""
    feedback.stage = "metrics"
    diagnosis = evidence.diagnosis
    function = diagnosis.functions.get(item.metric)
    beyond = beyond_the_lecture(diagnosis, item.metric)
    whose = "the lecture's" if evidence.task.cites_lecture else "our"
    if function and not function.lecture_misses:
        feedback.note(f"Your function is right on {whose} examples. {beyond}".strip())
        return
    if _output_shows_right_formula(diagnosis, item):
        note = f"Judged by {PRINTED if diagnosis.facts.reading else HELD}"
        abstain = evidence.task.abstain
        if abstain and evidence.task.right_abstains and evidence.task.cites_lecture:
            note += f", leaving {abstain.name} aside as the lecture's examples do"
        feedback.note(f"{note}. {beyond}".strip())
        return
    for accepted in choices_among(diagnosis.facts.mix):
        if accepted and _output_shows_right_formula(diagnosis, item, accepted):
            feedback.credit(1, if_accepted=accepted)
    evidence.flag_if_unexplained()
    if function and function.sure:
        lists, got, (top, bottom) = function.lecture_misses[0]
        name = lists.name if evidence.task.cites_lecture else f"{len(lists.gold):,} examples"
        reason = (
            f"For {whose} {name}, {item.metric} is {top}/{bottom}. "
            f"Your function gives {got if isinstance(got, str) else written(got)}."
        )
    elif diagnosis.holds(item.metric) or _prints(diagnosis, item.metric):
        reason = f"Your {item.metric.replace('f1', 'F1')} does not follow from your labels."
    else:
        evidence.give_up()
    evidence.explain("numbers")
    feedback.credit(0, reason)  # so that it is shown, though unseen sets were run
    pytest.fail(reason)


def test_program(evidence: Evidence, item: CheckedItem, feedback: Feedback) -> None:
    """The program works out the reference values, or those that follow from its own labels."""
    feedback.stage = "metrics"
    diagnosis, dataset = evidence.diagnosis, item.dataset
    if not diagnosis.assignment.rubric.slips:  # else typed-in folders cost what a slip does
        evidence.require_own_folders()
    numbers, is_printed = diagnosis.worked_out(dataset.id), bool(diagnosis.printed(dataset.id))
    if numbers is None:
        evidence.give_up()

    # Wrong labels are charged to the classifier, so numbers that follow from them are right.
    def targets(accepted: Accepted) -> list[Numbers | None]:
        return [diagnosis.follows(dataset, accepted), dataset.expected]

    lucky = frozenset(diagnosis.facts.lucky)
    source = "Your program prints" if is_printed else "Your program works out"
    if dataset.id in diagnosis.undefined_on:
        source = "On this set your program divides by zero. It works out"
    if wrong := wrong_numbers(evidence, item, source, numbers, targets, never_right=lucky):
        evidence.explain("numbers")
        if len(numbers) < len(evidence.task.outputs):
            evidence.give_up()
        # Without a key for this set, a known mistake accounts only for what it spoils elsewhere.
        right = right_outputs(evidence, item, numbers, *targets(()))
        if not dataset.load_key and diagnosis.sound_outputs() - right:
            feedback.flag(UNEXPLAINED)
    assert not wrong, wrong
    if not is_printed:
        feedback.note("It does not print them, but it works them out rightly from your labels.")
    elif len(right_outputs(evidence, item, numbers, dataset.expected)) < len(evidence.task.outputs):
        feedback.note(
            "Your numbers differ from the expected ones, but follow from your own labels."
        )


def test_format(evidence: Evidence, feedback: Feedback) -> None:
    """The program prints the numbers, one a line, as the handout asks."""
    feedback.stage = "format"
    reading = evidence.diagnosis.facts.reading
    if reading is None or len(reading.places) < len(evidence.task.outputs):
        evidence.give_up()
    if mistakes := evidence.diagnosis.format_mistakes:
        evidence.explain("format")
        titles = " ".join(f"{evidence.assignment.finding(name).title}." for name in mistakes)
        feedback.credit(1, if_accepted=mistakes)
        feedback.credit(0, titles)  # so that it is shown, though unseen sets were run
        pytest.fail(titles)


def _accepted_in_classifier(diagnosis: Diagnosis, accepted: Accepted) -> str:
    """The mix of those of the classifier's mistakes that are accepted."""
    assignment = diagnosis.assignment
    return assignment.part(assignment.part(diagnosis.facts.mix, "classifier"), also=accepted)


def _fault_behind_right_numbers(diagnosis: Diagnosis, item: CheckedItem, accepted: Accepted) -> str:
    """What a named mistake does to a classifier whose numbers on the item's set are right."""
    assignment, dataset = diagnosis.assignment, item.dataset
    mix, named = (
        assignment.part(diagnosis.facts.mix, "classifier"),
        diagnosis.mistakes("classifier"),
    )
    for mistake in (name for name in named if name not in accepted):
        alone = assignment.part(mix, also=(mistake,))
        is_harmless_on_all = all(
            each.key.labels(alone) == each.key.labels() for each in assignment.datasets.values()
        )
        if (
            is_harmless_on_all
            and assignment.extra_sets
            and item.id == _main_classifier_item(diagnosis)
        ):
            others = " or ".join(each.title for each in assignment.extra_sets)
            return f"These labels are right, but {others} would go wrong."
    labels = diagnosis.facts.sets[dataset.id].labels
    if not (labels and mix and set(ids_of(mix)) <= set(named)) or dataset.large:
        return ""
    allowed = _accepted_in_classifier(diagnosis, accepted)
    if labels in (dataset.key.labels(), dataset.key.labels(allowed)):
        return ""
    # Numbers that pass only by the rubric's tolerance are what the instructor chose to allow.
    if dataset.numbers(mix) not in (dataset.numbers(), dataset.numbers(allowed)):
        return ""
    return "Some of your labels are not the handout's, though they cancel out in the numbers."


def _main_classifier_item(diagnosis: Diagnosis) -> str:
    """The item of the largest small set, which pays for a mistake that only an extra set shows."""
    sets, merits = diagnosis.assignment.datasets, {}
    for item in diagnosis.assignment.rubric.items:
        if item.check == "classifier" and (dataset := sets.get(item.dataset)):
            merits[item.id] = not (dataset.large or dataset.unseen), len(dataset.examples)
    return max(merits, key=merits.__getitem__)


def _output_shows_right_formula(
    diagnosis: Diagnosis, item: CheckedItem, accepted: Accepted = ()
) -> bool:
    """Whether the output shows this metric's formula to be right, but for these mistakes."""
    facts, task = diagnosis.facts, diagnosis.task
    if facts.reproduced or diagnosis.holds(item.metric):
        of_formulas = diagnosis.assignment.part(facts.mix, "metrics")
        charged = tuple(name for name in ids_of(of_formulas) if name not in accepted)
        formulas = formula_mixes(task).formulas(
            diagnosis.assignment.part(of_formulas, also=charged)
        )
        return item.metric not in wrong_in_the_lecture(formulas)
    names = {output.name for output in task.outputs if output.metric == item.metric}
    names = names or set(task.outputs_using(item.metric))
    return bool(names) and names <= diagnosis.sound_outputs(tolerance=item.tolerance)


def _prints(diagnosis: Diagnosis, metric: str) -> bool:
    """Whether the program prints a number that this metric goes into."""
    names = {*diagnosis.task.outputs_using(metric)}
    return any(names & {*(diagnosis.printed(dataset) or ())} for dataset in diagnosis.facts.sets)
