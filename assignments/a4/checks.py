"""The checks for Assignment 4: a table of the reviews, then naive Bayes on that table.

docs/assignments.md says how it is graded, and docs/checks.md explains the fixtures.
"""

import pytest
from part_one import PartOne
from part_two import PartTwo
from sets import LINE_LABELS

from autograder.checks import check_format, check_metric, check_numbers

# A student may mean something by these that we did not see.
DOUBTFUL = {"no-table", "no-label-column", "no-split-column", "other-cleaning"}


@pytest.fixture(scope="session")
def part_one(submission):
    return PartOne(submission)


@pytest.fixture(scope="session")
def part_two(submission, part_one):
    return PartTwo(submission, part_one)


def test_runs(part_one, part_two, submission, feedback):
    practice = part_one.practice
    run = part_two.run(practice)
    second_runs = submission.file_name and not run.went_wrong(part_two.has_all_numbers(run))
    feedback.credit((part_one.runs_to_the_end(practice) + bool(second_runs)) / 2)
    part_one.require_end(practice)
    part_two.require_end()


def test_rows(part_one, item, feedback):
    table = part_one.require_table(item.dataset, or_held=True)
    faults = dict(table.row_faults)
    if "wrong-rows" in faults and not part_one.table(item.dataset):
        part_one.require_end(item.dataset)  # it may not have got to the other rows
    feedback.credit(1 - len(faults) / 3)
    # With a folder left out, its label or its split may simply not be there to see.
    if "wrong-rows" in faults and not all(table.folders[f] for f in item.dataset.folder_names):
        faults = {"wrong-rows": faults["wrong-rows"]}
    assert not faults, explain_table(part_one, faults, item.dataset)


def test_text(part_one, item, feedback):
    faults = part_one.require_table(item.dataset, or_held=True).text_faults
    if "other-cleaning" not in faults:
        feedback.credit(max(0, 1 - len(faults) / 2))
        for accepted in faults:
            feedback.credit(max(0, 1 - (len(faults) - 1) / 2), if_accepted=[accepted])
    assert not faults, explain_table(part_one, faults, item.dataset)


def test_whole_table(part_one, item, feedback):
    table = part_one.require_table(item.dataset)
    earlier = part_one.table(part_one.practice)
    # What the practice set showed is charged there, unless it leaves no work to give points for.
    faults = {} if earlier.row_faults and table.has_reviews else dict(table.row_faults)
    faults |= {} if earlier.text_faults and table.has_reviews else table.text_faults
    if not table.is_right:
        feedback.note("It has no fault but those that the practice set showed.")
    assert not faults, explain_table(part_one, faults, item.dataset)
    if part_one.runs_to_the_end(part_one.practice):
        part_one.require_end(item.dataset)


def test_format(part_two, feedback):
    part_two.require_work()
    if not part_two.has_all_numbers(part_two.run(part_two.practice)):
        part_two.require_end()
    if part_two.diagnosis.suspicion.typed_in:  # the ten lines can be pasted from the handout
        part_two.give_up()
    check_format(part_two, feedback)


def test_model(part_two, assignment, feedback):
    feedback.stage = "classifier"
    part_two.require_work()
    diagnosis, practice = part_two.diagnosis, part_two.practice
    knows_model = diagnosis.knows_classifier(part_two.tolerance)
    if not all(diagnosis.printed(dataset.id) for dataset in part_two.made_up):
        if not knows_model or diagnosis.suspicion.unproven:
            part_two.give_up()
        feedback.note("Judged by the predictions that your program held.")
    if knows_model:
        mistakes = part_two.model_mistakes()
        for mistake in mistakes:
            feedback.explain(assignment.finding(mistake))
        reason = " ".join(f"{assignment.finding(mistake).title}." for mistake in mistakes)
    else:
        part_two.flag_if_unexplained()
        difference = first_difference(diagnosis.printed(practice.id), practice)
        reason = f"{difference} Its predictions are not the handout's."
    # As a credit's reason it is shown even after a run on an unseen set, of which it tells nothing.
    feedback.credit(0, reason)
    assert not reason, reason


def test_metric(part_two, item, feedback):
    part_two.require_work()
    check_metric(part_two, item, feedback)


def test_numbers(part_two, item, feedback):
    part_two.require_work()
    check_numbers(part_two, item, feedback)


def explain_table(part_one, faults, dataset):
    """Explains a table's faults, each with its example and its line. Gives the item's reason."""
    assignment, feedback = part_one.program.assignment, part_one.program.feedback
    for mistake, example in faults.items():
        finding = assignment.finding(
            mistake,
            example="" if dataset.unseen else example,
            dataset=dataset.id,
            location=part_one.place_of(mistake),
        )
        feedback.explain(finding)
        if mistake in DOUBTFUL:
            feedback.flag(f"Part 1: {finding.title}. Check that the score is fair.")
    feedback.credit(1, if_accepted=faults)
    return " ".join(f"{assignment.finding(mistake).title}." for mistake in faults)


def first_difference(printed, dataset):
    """A sentence about the first printed number that is not the right one."""
    for label, (name, right) in zip(LINE_LABELS, dataset.expected.items(), strict=True):
        if (got := printed.get(name)) is not None and round(got, 4) != round(right, 4):
            return f"On {dataset.title}, your {label} is {round(got, 4)}, not {round(right, 4)}."
    return "It is right on the practice set only."
