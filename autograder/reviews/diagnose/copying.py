"""Tells numbers that were worked out from numbers that were copied from the handout."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.diagnose.facts import Facts, gather_facts
from autograder.reviews.diagnose.printed import readings
from autograder.reviews.metrics import Numbers, agree, agreeing
from autograder.reviews.observe import Observations
from autograder.runner.child.program import ENOUGH_OPENS
from autograder.source import Source

# On how many other sets a short output must be a published one.
BEYOND_CHANCE = 3


class Copying(NamedTuple):
    # The output on published sets is no evidence of working code.
    unproven: bool = False
    # There is direct evidence that the numbers are typed in.
    typed_in: bool = False


def look_for_copying(
    assignment: ReviewAssignment, facts: Facts, seen: Observations, source: Source
) -> Copying:
    """It looks at the numbers alone, so no other fault of the program can hide it."""
    if facts.reproduced:
        return Copying()
    sets, task = assignment.datasets, assignment.rubric.task
    same = partial(agree, tolerance=task.half_a_place)
    printed = {name: each.printed for name, each in facts.sets.items() if each.printed}
    public = {dataset.id: dataset.expected for dataset in assignment.public_sets}
    right_on = [name for name in public if name in printed and same(printed[name], public[name])]
    # What it printed before a crash earns nothing, but can still show copying.
    outputs = {name: run.stdout for name, run in seen.runs.items()}
    reading = facts.reading or next(readings(outputs, task), None)
    shown = {name: reading.numbers(name) for name in reading.tokens} | printed if reading else {}
    misplaced = [
        sum(same(got, published) and not same(got, sets[n].expected) for n, got in shown.items())
        for published in public.values()
    ]
    if max(misplaced) >= (BEYOND_CHANCE if task.is_coarse else 1) or any(
        contradicts(assignment, seen, name, source) for name in right_on if sets[name].large
    ):
        return Copying(unproven=True, typed_in=True)

    proof = assignment.unpublished
    works_unseen = any(
        len(agreeing(printed[name], sets[name].expected, task.half_a_place))
        >= min(2, len(printed[name]))
        for name in proof
        if name in printed
    )
    if works_unseen or not proof:
        return Copying()
    typed_in = any(
        seen.runs[name].opened < min(len(sets[name].reviews), ENOUGH_OPENS)
        or spells_out(source, public[name], task.places)
        for name in right_on
    )
    # An honest mistake can hide on a small set, but hardly on 25,000 reviews.
    unlikely = not task.is_coarse and any(sets[name].large for name in right_on)
    return Copying(typed_in or unlikely, typed_in)


def contradicts(
    assignment: ReviewAssignment, seen: Observations, large: str, source: Source
) -> bool:
    """Whether the rest of what the program does could not give the large set's right numbers."""
    dataset, task = assignment.datasets[large], assignment.rubric.task
    same = partial(agree, tolerance=task.half_a_place)
    if seen.runs[large].opened < ENOUGH_OPENS:
        return True
    small = {name: run for name, run in seen.runs.items() if name != large}
    elsewhere = gather_facts(assignment, replace(seen, runs=small))
    if task.is_coarse and not spells_out(source, dataset.expected, task.places):
        return False
    if elsewhere.reproduced:
        return not same(dataset.numbers(assignment.key.rows[elsewhere.mix]), dataset.expected)
    # The control set holds nothing that the large one lacks.
    controls = [s.id for s in assignment.rubric.datasets if s.generate and s.generate.control]
    wrong_on_control = any(
        not same(printed, assignment.datasets[name].expected)
        for name in controls
        if (printed := elsewhere.sets[name].printed)
    )
    return wrong_on_control and spells_out(source, dataset.expected, task.places)


def spells_out(source: Source, numbers: Numbers, places: int) -> bool:
    """Only numbers with all their digits count, since 0.5 and 1.0 turn up in any program."""
    written = [str(round(value or 0, places))[2:] for value in numbers.values()]
    digits = [text for text in written if len(text) == places]
    constants = " ".join(map(str, source.constants()))
    # Fewer than four digits could be part of any number.
    return bool(digits) and all("." * (places < 4) + text in constants for text in digits)
