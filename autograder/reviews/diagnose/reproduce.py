"""Finds the mixes of known mistakes that do exactly what the program did."""

from collections.abc import Callable, Collection
from functools import cache, partial
from typing import NamedTuple

from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.diagnose.printed import Reading
from autograder.reviews.key import REFERENCE, ids_of, variants_of
from autograder.reviews.metrics import Numbers, close, values
from autograder.reviews.observe import Observations

# By set: whether these are the numbers that the program gave.
Tests = dict[str, Callable[[Numbers], bool]]


class Match(NamedTuple):
    # The smallest explanation.
    mix: str
    # The mistakes that every explanation has, which are the only ones that we name.
    ids: list[str]
    datasets: list[str]


def by_output(assignment: ReviewAssignment, seen: Observations, reading: Reading) -> Match | None:
    """For a program that prints its numbers."""
    # What a program printed before it crashed may be anything.
    required = [dataset for dataset, run in seen.runs.items() if run.ended_well] or [
        *reading.tokens
    ]
    if not (set(required) <= set(reading.tokens) and reading.varies):
        return None
    tests: Tests = {d: partial(reading.agree, reading.numbers(d)) for d in reading.tokens}
    needed = {dataset: tests[dataset] for dataset in required}
    mixes = fitting(assignment, [REFERENCE], needed)
    if reading.fewest_places >= 2:  # fewer are too coarse to tell mistakes apart
        mixes = mixes or fitting(assignment, assignment.key.mixes, needed)
    if all(value in (None, 0, 0.5, 1) for d in required for value in reading.numbers(d).values()):
        mixes = corroborated(assignment, mixes, seen)
    if not mixes or not is_convincing(assignment, required):
        return None
    return match(mixes, [d for d in tests if fitting(assignment, mixes[:1], {d: tests[d]})])


def is_convincing(assignment: ReviewAssignment, datasets: Collection[str]) -> bool:
    proof = assignment.unpublished
    return not proof or any(dataset in proof for dataset in datasets)


def corroborated(assignment: ReviewAssignment, mixes: list[str], seen: Observations) -> list[str]:
    """Many faults give only zeros and ones, and so does some far-fetched mix of known mistakes."""
    imported = seen.labels if seen.classifier and seen.classifier.sure else {}
    mixes = labelling_as(assignment, mixes, imported)
    if not mixes:
        return []
    shown = assignment.key.part(mixes[0], "classifier") if imported else REFERENCE
    return mixes if len(variants_of(mixes[0])) - len(variants_of(shown)) <= 1 else []


def by_unprinted(assignment: ReviewAssignment, numbers: dict[str, list[float]]) -> Match | None:
    """For a program that works out the numbers and never prints them."""

    def among(found: list[float], wanted: Numbers) -> bool:
        return all(any(close(value, number) for value in found) for number in wanted.values())

    if not (numbers and is_convincing(assignment, numbers)):
        return None
    tests: Tests = {dataset: partial(among, found) for dataset, found in numbers.items()}
    mixes = fitting(assignment, classifier_mixes(assignment), tests)
    return match(mixes, [*tests]) if mixes else None


def by_labels(assignment: ReviewAssignment, labels: dict[str, str]) -> Match | None:
    """For a classifier whose label is known for each review of these sets."""
    mixes = labelling_as(assignment, classifier_mixes(assignment), labels)
    return match(mixes, [*labels]) if mixes else None


def labelling_as(
    assignment: ReviewAssignment, mixes: list[str], labels: dict[str, str]
) -> list[str]:
    for dataset in sorted(labels, key=lambda dataset: len(labels[dataset])):
        labels_of = cache(assignment.datasets[dataset].key.labels)
        mixes = [
            m for m in mixes if labels_of(assignment.key.part(m, "classifier")) == labels[dataset]
        ]
    return mixes


def classifier_mixes(assignment: ReviewAssignment) -> list[str]:
    return list(assignment.public_sets[0].key.group_labels)


def fitting(assignment: ReviewAssignment, mixes: list[str], tests: Tests) -> list[str]:
    rows = assignment.key.rows
    for dataset, fits in tests.items():
        key = assignment.datasets[dataset].key
        outcome_fits = cache(lambda n, key=key, fits=fits: fits(values(key.fractions(n))))
        mixes = [mix for mix in mixes if outcome_fits(key.outcome_of_row[rows[mix]])]
    return mixes


def match(mixes: list[str], datasets: list[str]) -> Match:
    shared = [name for name in ids_of(mixes[0]) if all(name in ids_of(mix) for mix in mixes)]
    return Match(mixes[0], shared, datasets)
