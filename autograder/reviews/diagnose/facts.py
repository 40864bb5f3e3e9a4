"""Puts together, for each set, what the program printed and how it labelled the reviews."""

from dataclasses import dataclass, field
from itertools import product

from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.diagnose import reproduce
from autograder.reviews.diagnose.printed import Reading, readings
from autograder.reviews.diagnose.reproduce import Match
from autograder.reviews.key import REFERENCE
from autograder.reviews.metrics import Fractions, Matrix, Numbers, Said
from autograder.reviews.observe import Observations


@dataclass
class SetFacts:
    # On the handout's scale, whatever the mistakes of format.
    printed: Numbers | None = None
    # The fractions behind the printed numbers, where a known mistake reproduces them.
    fractions: Fractions | None = None
    labels: str | None = None
    imported: bool = False
    matrix: Matrix | None = None
    # What right arithmetic gives on the program's own labels.
    follows: Numbers | None = None


@dataclass
class Facts:
    sets: dict[str, SetFacts]
    reading: Reading | None = None
    # The mix of known mistakes that does what the program does, and those that we can name.
    mix: str = REFERENCE
    ids: list[str] = field(default_factory=list)
    # Whether that mix reproduces the numbers, and not just the labels.
    reproduced: bool = False
    # Whether the labels are known to be the program's own, and not a guess of ours.
    labels_sure: bool = False
    # Whether it prints the default task's numbers for them, in place of the edition's.
    prints_default: bool = False


def gather_facts(assignment: ReviewAssignment, seen: Observations) -> Facts:
    """By a known mix of mistakes if one fits, and else from the output and labels as they are."""
    facts = Facts({dataset: SetFacts() for dataset in assignment.datasets})
    outputs = {dataset: run.stdout for dataset, run in seen.runs.items()}
    candidates = []
    for reading in readings(outputs, assignment.rubric.task):
        if match := reproduce.by_output(assignment, seen, reading):
            facts.reading = reading
            adopt(assignment, facts, match, seen.labels)
            return facts
        candidates.append(reading)
    if match := reproduce.by_unprinted(assignment, seen.unprinted):
        # The full set is too slow to trace, so the small sets speak for it.
        finished = [dataset for dataset, run in seen.runs.items() if run.ended_well]
        adopt(assignment, facts, match._replace(datasets=finished), seen.labels)
        return facts
    labels, facts.labels_sure = seen.labels, bool(seen.classifier and seen.classifier.sure)
    if match := reproduce.by_default_outputs(assignment, outputs):
        labels = {name: assignment.datasets[name].key.labels(match.mix) for name in match.datasets}
        facts.labels_sure = facts.prints_default = True
    use_labels(assignment, facts, labels)
    read_unexplained(assignment, facts, seen, candidates)
    imported = {name: each.labels for name, each in facts.sets.items() if each.labels}
    if imported and facts.labels_sure and (match := reproduce.by_labels(assignment, imported)):
        facts.mix, facts.ids = match.mix, match.ids
    return facts


def adopt(assignment: ReviewAssignment, facts: Facts, match: Match, labels: dict[str, str]) -> None:
    rows, classifier = assignment.key.rows, assignment.key.part(match.mix, "classifier")
    facts.mix, facts.ids, facts.reproduced, facts.labels_sure = match.mix, match.ids, True, True
    for name, each in facts.sets.items():
        dataset = assignment.datasets[name]
        modelled, numbers = dataset.key.labels(classifier), dataset.numbers(rows[match.mix])
        # Where our way of calling the classifier disagrees with the output, the output is right.
        each.imported = labels.get(name) == modelled
        explains_crash = None in numbers.values()
        if name in match.datasets or each.imported or explains_crash:
            each.labels = modelled
            each.matrix = dataset.matrix(modelled)
            each.follows = dataset.numbers(rows[classifier])
            each.fractions = dataset.fractions(rows[match.mix])
        if name in match.datasets and facts.reading:
            each.printed = numbers


def use_labels(assignment: ReviewAssignment, facts: Facts, labels: dict[str, str]) -> None:
    for name, each in facts.sets.items():
        each.labels = labels.get(name)
        each.imported = name in labels
        each.matrix = assignment.datasets[name].matrix(labels[name]) if name in labels else None
        each.follows = each.matrix.numbers(assignment.rubric.task.outputs) if each.matrix else None


def read_unexplained(
    assignment: ReviewAssignment, facts: Facts, seen: Observations, candidates: list[Reading]
) -> None:
    """No known mistake fits, so work out which part of the program is still right."""
    sets, task = assignment.datasets, assignment.rubric.task

    def hits(reading: Reading, dataset: str) -> int:
        targets = sets[dataset].numbers(), facts.sets[dataset].follows
        got = reading.numbers(dataset)
        return max(len(reading.agreeing(got, target)) for target in targets if target)

    def believable(reading: Reading) -> list[str]:
        return [
            dataset
            for dataset, row in reading.tokens.items()
            if hits(reading, dataset) > len(row) / 2
            or (
                seen.runs[dataset].ended_well
                and (all(t.alone for t in row.values()) or any("." in t.text for t in row.values()))
            )
        ]

    def merit(reading: Reading) -> int:
        """A looser reading agrees with more by chance, so it has to agree with much more."""
        is_loose = reading.cut_off or reading.fewest_places < task.places
        return sum(hits(reading, dataset) for dataset in believable(reading)) - 2 * is_loose

    precise = [each for each in candidates if each.fewest_places >= 2 and believable(each)]
    if not precise:
        return
    facts.reading = reading = max(precise, key=merit)
    datasets = believable(reading)
    agreement = [
        reading.agreeing(reading.numbers(dataset), follows)
        for dataset in datasets
        if (follows := facts.sets[dataset].follows)
    ]
    # One number that follows from the labels on every set shows that they are the program's.
    always = set.intersection(*agreement) if agreement else set()
    inferred = {d: infer_matrix(reading, d, sets[d].sizes) for d in datasets}
    if not reading.varies:
        for each in facts.sets.values():
            each.follows = None
    elif always == set(task.outputs):
        facts.labels_sure = True
    elif all(inferred.values()):
        # The arithmetic is right for some classifier, though not for the one that we called.
        use_labels(assignment, facts, {})
        for dataset, matrix in inferred.items():
            facts.sets[dataset].matrix = matrix
            facts.sets[dataset].follows = matrix and matrix.numbers(task.outputs)
    elif "accuracy" in always:
        facts.labels_sure = True
    for dataset in datasets:
        each = facts.sets[dataset]
        each.printed = snapped(reading, dataset, [sets[dataset].numbers(), each.follows])


def snapped(reading: Reading, dataset: str, targets: list[Numbers | None]) -> Numbers:
    """A number that is right but for its rounding counts as the right number."""
    numbers = dict(got := reading.numbers(dataset))
    for target in filter(None, targets):
        numbers |= {n: target[n] for n in reading.agreeing(got, target) if target[n] is not None}
    return numbers


def infer_matrix(reading: Reading, dataset: str, sizes: tuple[int, int]) -> Matrix | None:
    """A confusion matrix that gives the printed numbers, if they settle one."""
    got = reading.numbers(dataset)
    needed = [f"{metric}_{name}" for name in ("good", "bad") for metric in ("precision", "recall")]
    if not got.keys() >= set(needed):
        return None
    good_precision, good_recall, bad_precision, bad_recall = (got[name] or 0 for name in needed)

    def near(value: float) -> list[int]:
        return [n for step in (0, 1, -1, 2, -2) if (n := round(value) + step) >= 0]

    for good, bad in product(near(good_recall * sizes[0]), near(bad_recall * sizes[1])):
        called_good = near(good / good_precision - good) if good_precision else [0]
        called_bad = near(bad / bad_precision - bad) if bad_precision else [0]
        for as_good, as_bad in product(called_good, called_bad):
            matrix = Matrix(
                Said(good, as_bad, sizes[0] - good - as_bad),
                Said(bad, as_good, sizes[1] - bad - as_good),
            )
            possible = min(matrix.good.none, matrix.bad.none) >= 0
            if possible and reading.agree(got, matrix.numbers([*got])):
                return matrix
    return None
