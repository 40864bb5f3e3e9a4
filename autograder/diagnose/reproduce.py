"""Finds the rows of the answer key that do exactly what the program did."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple

from autograder.assignment import Assignment
from autograder.diagnose.printed import Reading
from autograder.reviews.metrics import Numbers, close, values
from autograder.runner.records import Observations, Run


class Match(NamedTuple):
    # The smallest explanation.
    row: int
    # The mistakes that every explanation has, which are the only ones that we name.
    ids: list[str]
    datasets: list[str]


def ended_well(run: Run) -> bool:
    return not (run.stopped or run.report.crash or run.report.kept_asking)


def divided_by_zero(run: Run) -> bool:
    return run.report.crash is not None and run.report.crash.kind == "ZeroDivisionError"


def unpublished(assignment: Assignment) -> list[str]:
    """The sets whose numbers cannot be copied; in the kit, those that the handout lacks."""
    specs = [dataset.spec for dataset in assignment.datasets.values()]
    return [spec.id for spec in specs if spec.unseen] or [s.id for s in specs if not s.expected]


def is_convincing(assignment: Assignment, datasets: Iterable[str]) -> bool:
    proof = unpublished(assignment)
    return not proof or any(dataset in proof for dataset in datasets)


def varies(reading: Reading) -> bool:
    """Numbers that are the same on every set show nothing about how they were made."""
    return len(reading.tokens) == 1 or len({tuple(reading.numbers(d)) for d in reading.tokens}) > 1


def by_output(assignment: Assignment, seen: Observations, reading: Reading) -> Match | None:
    runs = seen.runs
    # What a program printed before it crashed may be anything.
    required = [dataset for dataset, run in runs.items() if ended_well(run)] or [*reading.tokens]
    if not (set(required) <= set(reading.tokens) and varies(reading)):
        return None
    tests = {d: partial(prints_as, reading, reading.numbers(d)) for d in reading.tokens}
    rows = fitting(assignment, range(len(assignment.key.rows)), {d: tests[d] for d in required})
    if min(reading.places) < 2:  # too coarse to tell mistakes apart
        rows = [row for row in rows if row == 0]
    if all(value in (None, 0, 0.5, 1) for d in required for value in reading.numbers(d)):
        rows = corroborated(assignment, rows, seen)
    if not rows or not is_convincing(assignment, required):
        return None
    shown = [d for d, fits in tests.items() if fits(assignment.numbers(d, rows[0]))]
    return match(assignment, rows, shown)


def corroborated(assignment: Assignment, rows: list[int], seen: Observations) -> list[int]:
    """Many faults give only zeros and ones, and so does some far-fetched mix of known mistakes."""
    imported = seen.classifier.labels if seen.classifier and seen.classifier.sure else {}
    rows = labelling_as(assignment, rows, imported)
    if not rows:
        return []
    smallest = assignment.key.rows[rows[0]]
    shown = smallest.classifier.split("+") if imported else []
    return rows if len(set(smallest.variants).difference(shown)) <= 1 else []


def prints_as(reading: Reading, got: Numbers, wanted: Numbers) -> bool:
    return all(reading.agrees(got, wanted))


def by_leftovers(assignment: Assignment, leftovers: dict[str, list[float]]) -> Match | None:
    """For a program that works out the numbers and never prints them."""

    def among(found: list[float], numbers: Numbers) -> bool:
        return all(any(close(value, number) for value in found) for number in numbers)

    tests = {dataset: partial(among, found) for dataset, found in leftovers.items()}
    rows = fitting(assignment, classifier_rows(assignment), tests)
    if not (tests and rows and is_convincing(assignment, tests)):
        return None
    return match(assignment, rows, [*tests])


def by_labels(assignment: Assignment, labels: dict[str, str]) -> Match | None:
    rows = labelling_as(assignment, classifier_rows(assignment), labels)
    return match(assignment, rows, [*labels]) if rows else None


def labelling_as(assignment: Assignment, rows: list[int], labels: dict[str, str]) -> list[int]:
    for dataset in sorted(labels, key=lambda dataset: len(labels[dataset])):
        labels_of = cache(assignment.key.sets[dataset].labels)
        rows = [r for r in rows if labels_of(assignment.key.rows[r].classifier) == labels[dataset]]
    return rows


def classifier_rows(assignment: Assignment) -> list[int]:
    rows = assignment.key.rows
    return [index for index, row in enumerate(rows) if "+".join(row.variants) == row.classifier]


def fitting(
    assignment: Assignment, rows: Sequence[int], tests: dict[str, partial[bool]]
) -> list[int]:
    for dataset, fits in tests.items():
        key = assignment.key.sets[dataset]
        outcome_fits = cache(lambda n, key=key, fits=fits: fits(values(key.outcomes[n])))
        rows = [row for row in rows if outcome_fits(key.outcome_of_row[row])]
    return list(rows)


def match(assignment: Assignment, rows: list[int], datasets: list[str]) -> Match:
    explanations = [assignment.key.rows[row].ids for row in rows]
    shared = [name for name in explanations[0] if all(name in other for other in explanations)]
    return Match(rows[0], shared, datasets)
