"""The checks. A rubric item with `check: program` is judged by `test_program`, and so on."""

from collections.abc import Callable

import pytest

from autograder.assignment import Assignment
from autograder.diagnose.diagnosis import Diagnosis
from autograder.diagnose.reproduce import unpublished
from autograder.diagnose.slips import SLIPS
from autograder.grading.plugin import Shortfall
from autograder.reviews.metrics import NUMBER_NAMES, POSITIONS, Numbers, agreeing
from autograder.rubric.schema import Item
from autograder.text import number

Note = Callable[[str], None]

WRITE_UP_PROBLEMS = {
    "missing": "We found no file with a name like yourNetID_EA_assignment3.txt.",
    "empty": "{file} is empty.",
    "template": "{file} still holds only the template's questions.",
}


@pytest.fixture
def note(request: pytest.FixtureRequest) -> Note:
    """Says why a check passed, where that is not obvious."""
    return lambda text: request.node.user_properties.append(("note", text))


def test_runs(item: Item, diagnosis: Diagnosis) -> None:
    trouble = diagnosis.trouble
    # Silence that is vouched for is a slip of format, and is charged there.
    if trouble and (trouble.dataset or not diagnosis.vouched):
        raise blocked(diagnosis)


def test_classifier(item: Item, assignment: Assignment, diagnosis: Diagnosis, note: Note) -> None:
    facts = diagnosis.account.sets[item.dataset]
    if not facts.imported and output_shows_right_labels(assignment, diagnosis):
        note("Judged by your program's output.")
        return
    numbers = facts.matrix.numbers() if facts.matrix else believed(diagnosis, item.dataset)
    if numbers is None:
        raise blocked(diagnosis)
    expected = assignment.expected(item.dataset)
    right = right_numbers(assignment, item, numbers, [expected, facts.accepted])
    if not all(right):
        source = "Your classifier's labels give" if facts.matrix else "Your program prints"
        raise wrong(assignment, item, right, source, numbers, expected)
    if not facts.imported:
        note("Judged by your program's output.")


def test_metric(item: Item, assignment: Assignment, diagnosis: Diagnosis, note: Note) -> None:
    assert item.metric
    function = diagnosis.functions.get(item.metric)
    if function and not function.lecture_misses:
        note("Your function is right on the lecture's examples.")
    elif output_shows_right_metric(assignment, diagnosis, item):
        note("Judged by your program's output, leaving NONE aside as the lecture's examples do.")
    elif function and function.sure:
        example, got, (top, bottom) = function.lecture_misses[0]
        raise Shortfall(
            f"For the lecture's {example.name}, {item.metric} is {top}/{bottom}. "
            f"Your function gives {got if isinstance(got, str) else number(got)}."
        )
    elif any(believed(diagnosis, dataset) for dataset in assignment.datasets):
        raise Shortfall(f"The {item.metric} that you print does not follow from your labels.")
    else:
        raise blocked(diagnosis)


def test_program(item: Item, assignment: Assignment, diagnosis: Diagnosis, note: Note) -> None:
    if diagnosis.redirected:
        raise blocked(diagnosis)
    facts = diagnosis.account.sets[item.dataset]
    printed = believed(diagnosis, item.dataset)
    if printed is None:
        vouched = diagnosis.vouched.get(item.dataset, [False] * 5)
        if not all(vouched) and item.dataset in diagnosis.excused:
            reason = "On this set your program divides by zero, so it does not print all five."
            raise Shortfall(reason, sum(vouched) / 5)
        if not all(vouched):
            raise blocked(diagnosis, sum(vouched) / 5)
        note("No numbers were printed, but your own code works them out rightly from your labels.")
        return
    expected = assignment.expected(item.dataset)
    # Wrong labels are charged to the classifier, so numbers that follow from them are right.
    right = right_numbers(assignment, item, printed, [expected, facts.follows])
    if not all(right):
        raise wrong(
            assignment, item, right, "Your program prints", printed, facts.follows or expected
        )
    if not all(right_numbers(assignment, item, printed, [expected])):
        note("Your numbers differ from the expected ones, but follow from your own labels.")


def test_format(item: Item, assignment: Assignment, diagnosis: Diagnosis) -> None:
    if diagnosis.account.reading is None:
        raise blocked(diagnosis)
    slips = [SLIPS[name].title for name in diagnosis.slips if name not in assignment.rubric.accept]
    if slips:
        raise Shortfall(". ".join(slips) + ".")


def test_write_up(item: Item, diagnosis: Diagnosis, note: Note) -> None:
    write_up = diagnosis.write_up
    if write_up.state in WRITE_UP_PROBLEMS:
        raise Shortfall(WRITE_UP_PROBLEMS[write_up.state].format(file=write_up.file))
    note(f"We found {write_up.file}. What it says is for a TA to grade.")


def believed(diagnosis: Diagnosis, dataset: str) -> Numbers | None:
    return None if diagnosis.unproven else diagnosis.account.sets[dataset].printed


def right_numbers(
    assignment: Assignment, item: Item, got: Numbers, targets: list[Numbers | None]
) -> list[bool]:
    tolerance = assignment.rubric.tolerance(item)
    matches = [agreeing(rounded(got), rounded(target), tolerance) for target in targets if target]
    return [any(column) for column in zip(*matches, strict=True)]


def rounded(numbers: Numbers) -> Numbers:
    return [None if value is None else round(value, 4) for value in numbers]


def output_shows_right_labels(assignment: Assignment, diagnosis: Diagnosis) -> bool:
    """With arithmetic that is wrong in an unknown way, other numbers can vouch for the labels."""
    if any(facts.matrix for facts in diagnosis.account.sets.values()):
        return False
    agreement = {
        name: agreeing(printed, assignment.numbers(name))
        for name in assignment.datasets
        if (printed := believed(diagnosis, name))
    }
    proof = [name for name in unpublished(assignment) if name in agreement]
    one_always_right = any(map(all, zip(*agreement.values(), strict=True)))
    return bool(proof) and (one_always_right or any(all(agreement[name]) for name in proof))


def output_shows_right_metric(assignment: Assignment, diagnosis: Diagnosis, item: Item) -> bool:
    assert item.metric
    account = diagnosis.account
    if account.reproduced:
        return item.metric not in account.spoils
    results = [
        right_numbers(assignment, item, printed, [assignment.expected(name), facts.follows])
        for name, facts in account.sets.items()
        if (printed := believed(diagnosis, name))
    ]
    return bool(results) and all(right[at] for right in results for at in POSITIONS[item.metric])


def wrong(
    assignment: Assignment,
    item: Item,
    right: list[bool],
    source: str,
    got: Numbers,
    wanted: Numbers,
) -> Shortfall:
    share = sum(right) / 5
    if assignment.datasets[item.dataset].spec.unseen:
        return Shortfall("Not all five numbers are right. This set's values stay hidden.", share)
    differences = [
        f"{name} {number(got[at])}, not {number(wanted[at])}"
        for at, name in enumerate(NUMBER_NAMES)
        if not right[at]
    ]
    return Shortfall(f"{source} {'; '.join(differences)}.", share)


def blocked(diagnosis: Diagnosis, share: float = 0) -> Shortfall:
    if diagnosis.trouble:
        return Shortfall(f'See "{diagnosis.trouble.failure.title}".', share, blocked=True)
    if diagnosis.unproven:
        return Shortfall("Numbers count only if the program also works on other reviews.", share)
    return Shortfall("We could not find the five numbers in your program's output.", share)
