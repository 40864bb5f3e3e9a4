"""Finds the mixes of known mistakes that do exactly what the program did."""

from collections.abc import Callable, Collection
from functools import cache, partial
from typing import NamedTuple

from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.dataset import Reviews
from autograder.reviews.diagnose.printed import Reading, readings, tokenize
from autograder.reviews.key import REFERENCE, ids_of, variants_of, without_rare
from autograder.reviews.metrics import HALF_A_PLACE, Numbers, close, values
from autograder.reviews.observe import Observations
from autograder.reviews.task import DEFAULT, Task
from autograder.runner.records import Run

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
    task = assignment.rubric.task
    tests: Tests = {d: partial(is_printed, task, reading, d) for d in reading.tokens}
    needed = {dataset: tests[dataset] for dataset in required}
    mixes = fitting(assignment, [REFERENCE], needed)
    if reading.fewest_places >= 2:  # fewer are too coarse to tell mistakes apart
        mixes = mixes or fitting(assignment, assignment.key.common, needed)
        mixes = with_rare(assignment, seen, needed, mixes) or mixes
    if all(value in (None, 0, 0.5, 1) for d in required for value in reading.numbers(d).values()):
        mixes = corroborated(assignment, mixes, seen)
    if not mixes or not is_convincing(assignment, required):
        return None
    return match(mixes, [d for d in tests if fitting(assignment, mixes[:1], {d: tests[d]})])


def is_printed(task: Task, reading: Reading, dataset: str, wanted: Numbers) -> bool:
    got = reading.numbers(dataset)
    # An edition may print only numbers that some mix leaves undefined, which would fit anything.
    filled_in = [got[name] for name in got if wanted[name] is None] if task.is_edition else []
    return set(filled_in) <= {None, 0, 1} and reading.agree(got, wanted)


def printed_by(assignment: ReviewAssignment, dataset: Reviews, run: Run) -> Callable[[str], bool]:
    """Tells whether a mix gives what this one run printed."""
    task = assignment.rubric.task
    read = [each for each in readings({dataset.id: run.stdout}, task) if each.fewest_places >= 2]
    return lambda mix: any(
        is_printed(task, each, dataset.id, dataset.numbers(assignment.key.rows[mix]))
        for each in read
    )


def with_rare(
    assignment: ReviewAssignment, seen: Observations, needed: Tests, common: list[str]
) -> list[str]:
    """Those of `common`, if any, with a rare mistake added that the rare set shows."""
    if not (assignment.rare_set and seen.rare and seen.rare.stdout):
        return []
    fits, key = printed_by(assignment, assignment.rare_set, seen.rare), assignment.key
    if any(map(fits, common)):
        return []
    rare = fitting(assignment, key.mixes[key.first_rare :], needed)
    known = set(common)
    return [mix for mix in rare if fits(mix) and (not common or without_rare(mix) in known)]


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
    task = assignment.rubric.task

    def among(found: list[float], wanted: Numbers) -> bool:
        half = max(task.half_a_place, HALF_A_PLACE)
        if task.is_edition and None in wanted.values():
            return False
        return all(any(close(value, n, half) for value in found) for n in wanted.values())

    if not (numbers and is_convincing(assignment, numbers)):
        return None
    tests: Tests = {dataset: partial(among, found) for dataset, found in numbers.items()}
    mixes = fitting(assignment, classifier_mixes(assignment), tests)
    return match(mixes, [*tests]) if mixes else None


def by_default_outputs(assignment: ReviewAssignment, outputs: dict[str, str]) -> Match | None:
    """For a program that prints the default task's numbers, where the edition asks for others."""
    task, sets = assignment.rubric.task, assignment.datasets
    if task.outputs == DEFAULT.outputs or not is_convincing(assignment, outputs):
        return None
    # With more numbers, it may be this edition's output that starts with those five.
    if any(len(tokenize(output)) != len(DEFAULT.outputs) for output in outputs.values()):
        return None
    for reading in readings(outputs, DEFAULT):
        is_whole = reading.tokens.keys() == outputs.keys() and reading.fewest_places >= 2
        mixes = classifier_mixes(assignment) if is_whole and reading.varies else []
        for name in sorted(reading.tokens, key=lambda name: len(sets[name].paths)):
            got, dataset = reading.numbers(name), sets[name]
            mixes = [
                mix
                for mix in mixes
                if reading.agree(got, dataset.matrix(dataset.key.labels(mix)).numbers())
            ]
        if mixes:
            return match(mixes, [*reading.tokens])
    return None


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
    return [mix for mix in assignment.public_sets[0].key.group_labels if mix == without_rare(mix)]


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
