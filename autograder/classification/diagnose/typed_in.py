"""Tells answers that were worked out from answers that were typed into the program."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose.facts import Facts, gather_facts
from autograder.classification.diagnose.printed import readings
from autograder.classification.numbers import Numbers, agree, agreeing
from autograder.classification.observations import Observations
from autograder.runner.records import Run
from autograder.source import Source

# On how many other sets a short output must be a published one.
BEYOND_CHANCE = 3


class Suspicion(NamedTuple):
    # Whether the output on published sets is no evidence of working code.
    unproven: bool = False
    # Whether there is direct evidence that the answers are typed in.
    typed_in: bool = False


def of_labels(labels: Collection[str], runs: Collection[Run], example: str) -> Suspicion:
    """For a program that labels one example. `example` is the file that the handout names."""
    names_the_example = bool(example) and all(example in run.stdout for run in runs)
    reads_nothing = not any(run.opened for run in runs)
    typed_in = len(set(labels)) == 1 and (names_the_example or reads_nothing)
    return Suspicion(typed_in, typed_in)


def of_numbers(
    assignment: ClassificationAssignment, facts: Facts, seen: Observations, source: Source
) -> Suspicion:
    """For a program that prints numbers. It looks at those alone, so no other fault can hide it."""
    if facts.reproduced:
        return Suspicion()
    task = assignment.task
    printed = {name: each.printed for name, each in facts.sets.items() if each.printed}
    right_on = [
        dataset
        for dataset in assignment.public_sets
        if dataset.id in printed and agree(printed[dataset.id], dataset.expected, task.half_a_place)
    ]
    if _prints_another_sets_numbers(assignment, facts, seen) or any(
        _could_not_give(assignment, seen, dataset, source) for dataset in right_on if dataset.large
    ):
        return Suspicion(unproven=True, typed_in=True)

    proof = [assignment.datasets[name] for name in assignment.unpublished]
    works_unseen = any(
        len(agreeing(printed[each.id], each.expected, task.half_a_place))
        >= min(2, len(printed[each.id]))
        for each in proof
        if each.id in printed
    )
    if works_unseen or not proof:
        return Suspicion()
    typed_in = any(
        dataset.id in seen.unread or _spells_out(source, dataset.expected, task.places)
        for dataset in right_on
    )
    # An honest mistake can hide on a small set, but hardly on a large one.
    is_unlikely = not task.is_coarse and any(dataset.large for dataset in right_on)
    return Suspicion(typed_in or is_unlikely, typed_in)


def _prints_another_sets_numbers(
    assignment: ClassificationAssignment, facts: Facts, seen: Observations
) -> bool:
    """Whether it prints one set's published numbers for a set that has others."""
    task, sets = assignment.task, assignment.datasets
    same = partial(agree, tolerance=task.half_a_place)
    # What it printed before a crash earns nothing, but can still show that it was typed in.
    reading = facts.reading or next(readings(seen.outputs, task), None)
    shown = {name: reading.numbers(name) for name in reading.tokens} if reading else {}
    shown |= {name: each.printed for name, each in facts.sets.items() if each.printed}
    shown = {name: got for name, got in shown.items() if 2 * len(got) >= len(task.outputs)}
    # The rubric has the numbers of a set that the kit has not been given, too.
    published = [dataset.expected for dataset in assignment.public_sets] + [
        dict(zip(task.by_name, spec.expected, strict=True))
        for spec in assignment.rubric.datasets
        if spec.expected and spec.id not in sets and not spec.unseen
    ]
    if task.handout_numbers:
        published.append(dict(zip(task.by_name, task.handout_numbers, strict=True)))
    misplaced = [
        sum(same(got, numbers) and not same(got, sets[n].expected) for n, got in shown.items())
        for numbers in published
    ]
    return max(misplaced) >= (BEYOND_CHANCE if task.is_coarse else 1)


def _could_not_give(
    assignment: ClassificationAssignment, seen: Observations, large: LabelledSet, source: Source
) -> bool:
    """Whether the rest of what the program does could not give a large set's right numbers."""
    task = assignment.task
    same = partial(agree, tolerance=task.half_a_place)
    if large.id in seen.unread:
        return True
    has_the_digits = _spells_out(source, large.expected, task.places)
    if task.is_coarse and not has_the_digits:
        return False
    other_runs = {name: run for name, run in seen.runs.items() if name != large.id}
    elsewhere = gather_facts(assignment, replace(seen, runs=other_runs))
    if elsewhere.reproduced and large.load_key:
        return not same(large.numbers(elsewhere.mix), large.expected)
    wrong_on_control = any(
        not same(printed, dataset.expected)
        for name, dataset in assignment.datasets.items()
        if dataset.is_control and (printed := elsewhere.sets[name].printed)
    )
    return wrong_on_control and has_the_digits


def _spells_out(source: Source, numbers: Numbers, places: int) -> bool:
    """Whether the code holds these numbers. Short ones, like 0.5, turn up in any program."""
    decimals = [str(round(number or 0, places))[2:] for number in numbers.values()]
    # Without the point before them, fewer than four digits could be part of any number.
    wanted = [text if places >= 4 else f".{text}" for text in decimals if len(text) == places]
    constants = " ".join(map(str, source.constants()))
    return bool(wanted) and all(text in constants for text in wanted)
