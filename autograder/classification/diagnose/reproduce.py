"""Finds the mixes of known mistakes that do exactly what a program did."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose.printed import Reading, readings
from autograder.classification.mixes import (
    MOST_MISTAKES,
    REFERENCE,
    formula_mixes,
    ids_of,
    joined,
    ways_in,
)
from autograder.classification.numbers import TRIVIAL, Numbers
from autograder.classification.observations import Observations
from autograder.runner.records import Run

# Fewer numbers than this can agree by chance, unless they are all that the task has.
FEWEST_NUMBERS = 3

# A set, and a function that tells whether some numbers are those that the program gave there.
Test = tuple[LabelledSet, Callable[[Numbers], bool]]


class Match(NamedTuple):
    # The mix with the fewest mistakes.
    mix: str
    # The mistakes that every mix has, which are the only ones that we name.
    ids: list[str]
    # The sets on which that mix does what the program did.
    datasets: list[str]


def by_output(
    assignment: ClassificationAssignment, seen: Observations, reading: Reading
) -> Match | None:
    """The match for a program that prints its numbers."""
    with_key = {name: each for name, each in assignment.datasets.items() if each.load_key}
    read = [name for name in reading.tokens if name in with_key]
    # What a program printed before it crashed may be anything.
    required = [n for n, run in seen.runs.items() if run.ended_well and n in with_key] or read
    if not (required and set(required) <= set(read) and reading.varies):
        return None
    if not (is_convincing(assignment, required) and _has_enough_numbers(assignment, reading)):
        return None
    tests = {name: printed_test(with_key[name], reading) for name in read}
    needed = [tests[name] for name in required]
    mixes = fitting([REFERENCE], needed)
    if reading.is_precise:
        extra = [
            run_test(each, seen.extra_runs[each.id])
            for each in assignment.extra_sets
            if each.id in seen.extra_runs
        ]
        if not fitting(mixes, extra):
            mixes = all_fitting(needed)
            mixes = fitting(mixes, extra) or mixes
    if all(number in TRIVIAL for name in required for number in reading.numbers(name).values()):
        mixes = _corroborated(assignment, mixes, seen)
    if not mixes:
        return None
    return match(mixes, [name for name in tests if fitting(mixes[:1], [tests[name]])])


def by_labels(assignment: ClassificationAssignment, labels: dict[str, str]) -> Match | None:
    """The match for a classifier whose letters are known for these sets."""
    mixes = labelling_as(assignment, classifier_mixes(assignment), labels)
    return match(mixes, [*labels]) if mixes else None


def match(mixes: list[str], datasets: list[str]) -> Match:
    """The match for these mixes, of which the first has the fewest mistakes."""
    shared = [name for name in ids_of(mixes[0]) if all(name in ids_of(mix) for mix in mixes)]
    return Match(mixes[0], shared, datasets)


def is_convincing(assignment: ClassificationAssignment, datasets: Collection[str]) -> bool:
    """Whether these sets include one whose numbers cannot have been copied."""
    proof = assignment.unpublished
    return not proof or any(dataset in proof for dataset in datasets)


def classifier_mixes(assignment: ClassificationAssignment) -> list[str]:
    """Every mix of the classifier's mistakes for which the key has each example's label."""
    return list(assignment.public_sets[0].key.group_labels)


def printed_test(dataset: LabelledSet, reading: Reading) -> Test:
    """The test for what a program printed for a set."""
    got = reading.numbers(dataset.id)

    def fits(wanted: Numbers) -> bool:
        # Any number will do for an undefined one, but only these show that it was undefined.
        for_undefined = {got[name] for name in got if wanted[name] is None}
        return for_undefined <= {None, 0, 1} and reading.agree(got, wanted)

    return dataset, fits


def run_test(dataset: LabelledSet, run: Run) -> Test:
    """The test for a single run, in any of the ways in which its output can be read."""
    read = [each for each in readings({dataset.id: run.stdout}, dataset.task) if each.is_precise]
    tests = [printed_test(dataset, reading)[1] for reading in read]
    return dataset, lambda wanted: any(fits(wanted) for fits in tests)


def fitting(mixes: Iterable[str], tests: Sequence[Test]) -> list[str]:
    """Those of the mixes that pass every test."""
    if not tests:
        return list(mixes)
    return _passing(map(formula_mixes(tests[0][0].task).split, mixes), tests)


def all_fitting(tests: Sequence[Test]) -> list[str]:
    """Of all the mixes that there are, those that pass every test. Fewest mistakes first."""
    dataset = tests[0][0]
    of_matrix, of_formulas = dataset.key.outcome_of, formula_mixes(dataset.task)
    pairs = (
        (first, second)
        for first in of_matrix
        for second in of_formulas.up_to(MOST_MISTAKES - len(ways_in(first)))
    )
    place = {way: at for at, way in enumerate([*of_matrix, *of_formulas.ways])}

    def order(mix: str) -> tuple[int, list[int]]:
        return len(ways_in(mix)), [place[way] for way in ways_in(mix)]

    return sorted(_passing(pairs, tests), key=order)


def _passing(pairs: Iterable[tuple[str, str]], tests: Sequence[Test]) -> list[str]:
    """Each pair is the part of a mix that changes the matrix, and the rest."""
    for dataset, fits in tests:
        passes, outcome_of = cache(partial(_passes, dataset, fits)), dataset.key.outcome_of
        pairs = [pair for pair in pairs if passes(outcome_of[pair[0]], pair[1])]
    return [joined(*pair) for pair in pairs]


def _passes(dataset: LabelledSet, fits: Callable[[Numbers], bool], outcome: int, mix: str) -> bool:
    return fits(dataset.numbers_of_outcome(outcome, mix))


def _has_enough_numbers(assignment: ClassificationAssignment, reading: Reading) -> bool:
    """Whether every set has at least half of its numbers. Some may lack their labelled line."""
    return all(2 * len(row) >= len(assignment.task.outputs) for row in reading.tokens.values())


def _corroborated(
    assignment: ClassificationAssignment, mixes: list[str], seen: Observations
) -> list[str]:
    """For output of only zeros, halves and ones, which some far-fetched mix will always give.

    The mixes stand if they add at most one mistake to those that the imported labels show.
    """
    imported = seen.labels if seen.labels_sure else {}
    mixes = labelling_as(assignment, mixes, imported)
    if not mixes:
        return []
    shown = assignment.part(mixes[0], "classifier") if imported else REFERENCE
    return mixes if len(ways_in(mixes[0])) - len(ways_in(shown)) <= 1 else []


def labelling_as(
    assignment: ClassificationAssignment, mixes: list[str], labels: dict[str, str]
) -> list[str]:
    """Those of the mixes that give these letters, by set."""
    for name in sorted(labels, key=lambda name: len(labels[name])):
        labels_of = cache(assignment.datasets[name].key.labels)
        mixes = [m for m in mixes if labels_of(assignment.part(m, "classifier")) == labels[name]]
    return mixes
