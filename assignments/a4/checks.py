"""The checks for Assignment 4: a table of the reviews, then naive Bayes on that table.

docs/assignments.md says how it is graded, and docs/checks.md explains the fixtures.
"""

import re
from functools import partial

import pytest
from parts import PartOne, PartTwo, ended_well
from ten_numbers import LABELS, are_typed_in, read_numbers
from words import finding

from autograder.checks import Location
from autograder.reviews.metrics import agreeing, written
from autograder.reviews.splits import OUTPUTS

UNEXPLAINED = "No known mistake explains Part 2's numbers. Check that the score is fair."
WATCHED = ("rounds-the-pair", "series-by-position", "array-not-list", "label-type")
# A student may mean something by these that we did not see.
DOUBTFUL = {"no-table", "no-label-column", "no-split-column", "other-cleaning"}


@pytest.fixture(scope="session")
def part_one(assignment, submission):
    return PartOne(assignment, submission)


@pytest.fixture(scope="session")
def part_two(assignment, submission, part_one):
    return PartTwo(assignment, submission, part_one)


@pytest.fixture
def named(assignment):
    """Gives the finding for a mistake's id."""
    return partial(finding, assignment)


@pytest.fixture
def require(feedback, named):
    """Fails the check unless this run of this program went well."""

    def require(program, run):
        if program.is_starter:
            feedback.flag(f"{program.file_name} is the untouched starter.")
            feedback.stop(named("unfilled-starter", quote=program.file_name))
        program.require(run)

    return require


def test_runs(part_one, part_two, feedback, require, named):
    practice = part_one.practice
    runs = {part_one.program: part_one.run(practice), part_two.program: part_two.run(practice)}
    good = [program for program, run in runs.items() if program.file_name and ended_well(run)]
    feedback.credit(len(good) / len(runs))
    require(part_one.program, runs[part_one.program])
    require_part_two(part_two, runs[part_two.program], feedback, require, named)


def test_rows(part_one, item, feedback, require, named):
    table = table_of(part_one, item.dataset, feedback, require, named)
    faults = dict(table.row_faults)
    feedback.credit(1 - len(faults) / 3)
    # With a folder left out, its label or its split may simply not be there to see.
    if "wrong-rows" in faults and not all(table.folders[f] for f in item.dataset.folder_names):
        faults = {"wrong-rows": faults["wrong-rows"]}
    assert not faults, tell(faults, item, feedback, named)


def test_text(part_one, item, feedback, require, named):
    faults = table_of(part_one, item.dataset, feedback, require, named).text_faults
    if "other-cleaning" not in faults:
        feedback.credit(max(0, 1 - len(faults) / 2))
        for accepted in faults:
            feedback.credit(max(0, 1 - (len(faults) - 1) / 2), if_accepted=[accepted])
    assert not faults, tell(faults, item, feedback, named)


def test_whole_table(part_one, item, feedback, require, named):
    table = table_of(part_one, item.dataset, feedback, require, named)
    earlier = part_one.table(part_one.practice)
    # What the practice set showed is charged there.
    faults = {} if earlier.row_faults else dict(table.row_faults)
    faults |= {} if earlier.text_faults else table.text_faults
    if not table.is_right:
        feedback.note("It has no fault but those that the practice set showed.")
    assert not faults, tell(faults, item, feedback, named)
    if ended_well(part_one.run(part_one.practice)):
        require(part_one.program, part_one.run(item.dataset))


def test_format(part_two, feedback, require, named):
    cause_of(part_two, feedback, require, named)
    mistakes = dict.fromkeys(m for _, each in part_two.readings[:1] for m in each.format_mistakes)
    for mistake in mistakes:
        feedback.explain(named(mistake))
    fail_unless_accepted(mistakes, feedback, named)


def test_model(part_two, feedback, require, named):
    if part_two.program.file_name and not part_two.cause.knows_model:
        has_numbers = len(part_two.readings[-1][1].numbers) == len(OUTPUTS)
        if not has_numbers and part_two.predicts_rightly():
            feedback.note("Your model's predictions are right, though we got no numbers for them.")
            return
    cause = cause_of(part_two, feedback, require, named)
    if not cause.knows_model:
        fail(feedback, f"{differences(part_two, OUTPUTS)} Its predictions are not the handout's.")
    for mistake in cause.model:
        feedback.explain(named(mistake))
    fail_unless_accepted(cause.model, feedback, named)


def test_metric(part_two, item, feedback, require, named):
    names = [name for name in OUTPUTS if item.metric in name]
    cause = cause_of(part_two, feedback, require, named)
    if not set(names) <= cause.sound:
        share = partial(share_of, names)
        fail_by_share(part_two, share, cause.sound, differences(part_two, names), feedback, named)


def test_numbers(part_two, item, feedback, require, named):
    dataset, cause = item.dataset, cause_of(part_two, feedback, require, named)
    if dataset.is_real:
        require_part_two(part_two, part_two.run(part_two.practice), feedback, require, named)
        require(part_two.program, part_two.run(dataset))
    printed = read_numbers(part_two.run(dataset, part_two.driver).stdout)
    right = agreeing(printed.numbers, dataset.expected, max(item.tolerance, printed.error))
    right -= cause.constant
    # A wrong model is charged once, so numbers that follow from its predictions are right.
    if not dataset.is_real or not cause.knows_model or set(cause.model) - {"splits-swapped"}:
        if len(right) < len(OUTPUTS) and dataset.is_real:
            feedback.note("Your numbers are not the handout's, but follow from your own model.")
        right = cause.sound & printed.numbers.keys()
    if cause.sound - right:
        feedback.flag(UNEXPLAINED)
    if len(right) < len(OUTPUTS):
        reason = "Not all ten are right. This set's numbers stay hidden."
        if not dataset.unseen:
            reason = compared(printed, dataset, [name for name in OUTPUTS if name not in right])
        fail_by_share(part_two, partial(share_of, OUTPUTS), right, reason, feedback, named)


def table_of(part_one, dataset, feedback, require, named):
    """Part 1's table for this set. If there is none, the check fails."""
    table = part_one.table(dataset)
    if table is None:
        got_that_far = part_one.table(part_one.practice)
        require(part_one.program, part_one.run(dataset if got_that_far else part_one.practice))
        feedback.flag("Part 1 wrote no table that we could read. Check that the score is fair.")
        feedback.stop(named("no-table"))
    return table


def tell(faults, item, feedback, named):
    """Explains a table's faults, and gives the reason for the item."""
    for mistake, example in faults.items():
        shown = "" if item.dataset.unseen else example
        feedback.explain(named(mistake, example=shown, dataset=item.dataset.id))
        if mistake in DOUBTFUL:
            feedback.flag(f"Part 1: {named(mistake).title}. Check that the score is fair.")
    feedback.credit(1, if_accepted=faults)
    return " ".join(f"{named(mistake).title}." for mistake in faults)


def require_part_two(part_two, run, feedback, require, named):
    """As `require`, but a crash whose cause is known is named."""
    if run.crash and not run.unseen and not part_two.program.is_starter:
        causes = list(part_two.watched)
        # Rounding in a format string is the same mistake, though the watcher cannot get past it.
        if re.search(r"tuple\.__format__", run.crash.message):
            causes.append("rounds-the-pair")
        known = [each for each in causes if each in WATCHED]
        findings = [named(each, location=place_of(part_two, each)) for each in known]
        for each in findings[1:]:
            feedback.explain(each)
        if findings:
            feedback.flag(f"Part 2 crashes: {findings[0].title}. Check that the score is fair.")
            feedback.stop(findings[0])
    require(part_two.program, run)


def place_of(part_two, mistake):
    """A line only where getting past it let the program go on; else the function."""
    place = part_two.watched.get(mistake)
    if not isinstance(place, dict) or str(place.get("file")) not in part_two.program.files:
        return None
    if mistake == "label-type" or not isinstance(place.get("line"), int):
        return Location(place["file"], function=str(place.get("function"))[:60])
    return Location(place["file"], place["line"])


def cause_of(part_two, feedback, require, named):
    """What accounts for Part 2's numbers. If it has none of its own, the check fails."""
    own = part_two.own_table
    if part_two.program.file_name and part_two.layout and not (own and own.is_right):
        feedback.advice("Part 2 was graded on a right table, laid out like yours where we could.")
    for _, run in part_two.runs:
        if len(read_numbers(run.stdout).numbers) < len(OUTPUTS):
            require_part_two(part_two, run, feedback, require, named)
    if not all(printed.numbers for _, printed in part_two.readings):
        feedback.flag("We found no numbers in Part 2's output. Check that the score is fair.")
        feedback.stop(named("no-output"))
    if are_typed_in(part_two.assignment, part_two.readings, part_two.cause):
        feedback.flag("Part 2 prints numbers without working them out. Its score is capped.")
        feedback.stop(named("hard-coded-output"))
    if not (part_two.cause.is_whole or part_two.finds_no_class):
        feedback.flag(UNEXPLAINED)
    return part_two.cause


def share_of(names, right):
    return len(right & set(names)) / len(names)


def fail_by_share(part_two, share, right, reason, feedback, named):
    """Fails the check. It keeps the share of its numbers that are right."""
    cause = part_two.cause
    for mistake in cause.arithmetic:
        feedback.explain(named(mistake))
    if "label-type" in part_two.watched:
        feedback.explain(named("label-type", location=place_of(part_two, "label-type")))
    if cause.arithmetic:
        spoiled = part_two.readings[0][1].numbers.keys() - cause.sound
        feedback.credit(share(right | spoiled), if_accepted=cause.arithmetic)
    fail(feedback, reason, share(right))


def fail_unless_accepted(mistakes, feedback, named):
    if mistakes:
        feedback.credit(1, if_accepted=mistakes)
        fail(feedback, " ".join(f"{named(mistake).title}." for mistake in mistakes))


def fail(feedback, reason, share=0):
    """The reason is shown even after a run on an unseen set, so it must tell nothing of that."""
    feedback.credit(share, reason)
    pytest.fail(reason)


def differences(part_two, names):
    dataset, printed = part_two.readings[0]
    right = agreeing(printed.numbers, dataset.expected, printed.error)
    wrong = [name for name in names if name not in right]
    return compared(printed, dataset, wrong) if wrong else "It is right on the practice set only."


def compared(printed, dataset, names):
    got = {name: written(number) for name, number in printed.numbers.items()}
    parts = [
        f"{LABELS[name]} is {got.get(name, 'missing')}, not {written(dataset.expected[name])}"
        for name in names[-4:]
    ]
    return f"On {dataset.title}, your {'; '.join(parts)}."
