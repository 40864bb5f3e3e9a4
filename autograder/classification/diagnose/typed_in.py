"""Tells answers that were worked out from answers that were typed into the program.

The rule, in every assignment: published answers that the program's own work does not give.

The evidence is any of these. It prints one set's published numbers for another set. It prints the
full set's, while its other runs, or the few files that it opened, could not give them. It prints
two or more that its own labels do not give. It is right only on public sets, and has their digits
in its code or opens too few files.
"""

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
from autograder.classification.task import NO_LABEL
from autograder.runner.records import Run
from autograder.source import Source

# On how many other sets a short output must be a published one.
BEYOND_CHANCE = 3
# How many of a set's published numbers must be there that its own work does not give.
FEWEST_TYPED = 2


class Suspicion(NamedTuple):
    # Whether the output on published sets is no evidence of working code.
    unproven: bool = False
    # Whether there is direct evidence that the answers are typed in.
    typed_in: bool = False


def of_labels(
    labels: Collection[str], runs: Collection[Run], example: str, is_an_attempt: bool
) -> Suspicion:
    """For a program that labels one example. `example` is the file that the handout names."""
    names_the_example = bool(example) and all(example in run.stdout for run in runs)
    reads_nothing = not any(run.opened for run in runs)
    # A starter reads its file, and abstains until it is filled in.
    has_no_work = not is_an_attempt and NO_LABEL not in labels
    # Counting the words of a file's name also ends in abstaining.
    is_fixed = reads_nothing and not (is_an_attempt and NO_LABEL in labels)
    typed_in = len(set(labels)) == 1 and (names_the_example or is_fixed or has_no_work)
    return Suspicion(typed_in, typed_in)


def of_numbers(
    assignment: ClassificationAssignment, facts: Facts, seen: Observations, source: Source
) -> Suspicion:
    """For a program that prints numbers. It looks at those alone, so no other fault can hide it."""
    task = assignment.task
    printed = {name: each.printed for name, each in facts.sets.items() if each.printed}
    published = [
        dataset
        for dataset in assignment.public_sets
        if dataset.id in printed and (dataset.large or dataset.spec.expected)
        # A mix that reproduces the output accounts for every set that has a key.
        if not (facts.reproduced and dataset.load_key)
    ]
    if any(
        _are_not_its_own(assignment, seen, each, printed[each.id], source) for each in published
    ):
        return Suspicion(unproven=True, typed_in=True)
    if facts.reproduced and facts.reading:
        return Suspicion()
    if _prints_another_sets_numbers(assignment, facts, seen):
        return Suspicion(unproven=True, typed_in=True)

    right_on = [
        dataset
        for dataset in assignment.public_sets
        if dataset.id in printed and agree(printed[dataset.id], dataset.expected, task.half_a_place)
    ]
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


def _are_not_its_own(
    assignment: ClassificationAssignment,
    seen: Observations,
    dataset: LabelledSet,
    printed: Numbers,
    source: Source,
) -> bool:
    """Whether it prints published numbers for their own set that its work could not give."""
    task = assignment.task
    published = agreeing(printed, dataset.expected, task.half_a_place)
    fewest = min(FEWEST_TYPED, len(task.outputs))
    is_whole = len(published) == len(task.outputs)
    # A small set's numbers are short, so a wrong program often gets some of them.
    if len(published) < fewest or not (dataset.large or is_whole):
        return False
    if dataset.large and is_whole and dataset.id in seen.unread:
        return True
    has_the_digits = _spells_out(source, {n: dataset.expected[n] for n in published}, task.places)
    if task.is_coarse and not has_the_digits:
        return False

    def but_this(runs: dict[str, Run]) -> dict[str, Run]:
        return {name: run for name, run in runs.items() if name != dataset.id}

    others = replace(seen, runs=but_this(seen.runs), recorded=but_this(seen.recorded))
    elsewhere = gather_facts(assignment, others)
    if elsewhere.reproduced and dataset.load_key:
        own = agreeing(dataset.numbers(elsewhere.mix), dataset.expected, task.half_a_place)
        return len(published - own) >= (1 if dataset.large and is_whole else fewest)
    spoilt = _spoilt_by_its_work(assignment, elsewhere, dataset, has_the_digits)
    return dataset.large and len(published & spoilt) >= fewest


def _spoilt_by_its_work(
    assignment: ClassificationAssignment, facts: Facts, large: LabelledSet, has_the_digits: bool
) -> set[str]:
    """The outputs that the program cannot get right on a large set, though no mix explains it."""

    def wrong(numbers: Numbers | None, dataset: LabelledSet) -> set[str]:
        right = agreeing(numbers or {}, dataset.expected, assignment.task.half_a_place)
        return {*(numbers or ())} - right

    # With no key, a mistake that shows on the made-up sets may be harmless here.
    if not large.load_key:
        by_set = [wrong(facts.sets[each.id].follows, each) for each in assignment.quick_sets]
        return set.intersection(*by_set) if has_the_digits else set()
    # Our way of calling its functions counts only where the other sets' output bears it out.
    is_borne_out = facts.held or any(
        each.printed and each.imported and agree(each.printed, each.follows or {})
        for name, each in facts.sets.items()
        if name in assignment.unpublished
    )
    spoilt = wrong(facts.sets[large.id].follows, large) if is_borne_out else set()
    # A formula may suit one size of set only, so wrong numbers count only beside typed digits.
    for control in (each for each in assignment.datasets.values() if each.is_control):
        spoilt |= wrong(facts.sets[control.id].printed, control) if has_the_digits else set()
    return spoilt


def _spells_out(source: Source, numbers: Numbers, places: int) -> bool:
    """Whether the code holds these numbers, or fractions for them. Any program has a 0.5."""
    decimals = [str(round(number or 0, places))[2:] for number in numbers.values()]
    # Without the point before them, fewer than four digits could be part of any number.
    wanted = [text if places >= 4 else f".{text}" for text in decimals if len(text) == places]
    quotients = [round(each, places) for each in source.quotients()]
    constants = " ".join(map(str, [*source.constants(), *quotients]))
    return bool(wanted) and all(text in constants for text in wanted)
