"""Tells numbers that were worked out from numbers that were copied from the handout."""

from typing import NamedTuple

from autograder.assignment import Assignment
from autograder.diagnose.numbers import Account
from autograder.diagnose.reproduce import unpublished
from autograder.reviews.metrics import Numbers, agreeing
from autograder.runner.records import Observations
from autograder.source import Source


class Copying(NamedTuple):
    # The output on published sets is no evidence of working code.
    unproven: bool = False
    # There is direct evidence that the numbers are typed in.
    shown: bool = False


def look_for_copying(
    assignment: Assignment, account: Account, seen: Observations, source: Source
) -> Copying:
    if account.reproduced:
        return Copying()
    printed = {name: facts.printed for name, facts in account.sets.items() if facts.printed}
    public = {dataset.id: assignment.expected(dataset.id) for dataset in assignment.public_sets}

    def is_row(numbers: Numbers, dataset: str) -> bool:
        return all(agreeing(numbers, assignment.expected(dataset)))

    right_on = [name for name in public if name in printed and is_row(printed[name], name)]
    if any(
        is_row(numbers, other) and not is_row(numbers, name)
        for name, numbers in printed.items()
        for other in public
    ):
        return Copying(unproven=True, shown=True)

    proof = unpublished(assignment)
    works_unseen = any(
        sum(agreeing(printed[name], assignment.expected(name))) >= 2
        for name in proof
        if name in printed
    )
    if works_unseen or not proof:
        return Copying()
    typed_in = any(
        not seen.runs[name].report.opened or spells_out(source, public[name]) for name in right_on
    )
    # An honest mistake can hide on a small set, but hardly on 25,000 reviews.
    return Copying(typed_in or any(assignment.datasets[n].large for n in right_on), typed_in)


def spells_out(source: Source, numbers: Numbers) -> bool:
    """Only numbers with four digits count, since 0.5 and 1.0 turn up in any program."""
    digits = [text for value in numbers if len(text := str(round(value or 0, 4))[2:]) == 4]
    constants = " ".join(map(str, source.constants()))
    return bool(digits) and all(text in constants for text in digits)
