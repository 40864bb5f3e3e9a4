"""Puts together, for each set, what the program printed and how it labelled the reviews."""

from dataclasses import dataclass, field
from itertools import product

from autograder.assignment import Assignment
from autograder.diagnose import reproduce
from autograder.diagnose.printed import Reading, readings
from autograder.diagnose.reproduce import Match, ended_well
from autograder.reviews.key import mistake_id
from autograder.reviews.metrics import Fraction, Matrix, Numbers, Said
from autograder.runner.records import Observations


@dataclass
class SetFacts:
    # On the handout's scale, whatever the slips of format.
    printed: Numbers | None = None
    # The fractions behind the printed numbers, where a known mistake reproduces them.
    fractions: tuple[Fraction, ...] | None = None
    labels: str | None = None
    imported: bool = False
    matrix: Matrix | None = None
    # What the classifier would give if it had only the mistakes that staff accept.
    accepted: Numbers | None = None
    # What right arithmetic gives on the program's own labels.
    follows: Numbers | None = None


@dataclass
class Account:
    sets: dict[str, SetFacts]
    reading: Reading | None = None
    ids: list[str] = field(default_factory=list)
    # Whether a row of the key reproduces the five numbers, and what it spoils.
    reproduced: bool = False
    spoils: tuple[str, ...] = ()
    # Whether the labels are known to be the program's own, and not a guess of ours.
    labels_sure: bool = False


def account_for(assignment: Assignment, seen: Observations) -> Account:
    account = Account({dataset: SetFacts() for dataset in assignment.datasets})
    labels = seen.classifier.labels if seen.classifier else {}
    candidates = list(readings({dataset: run.stdout for dataset, run in seen.runs.items()}))
    for reading in candidates:
        if match := reproduce.by_output(assignment, seen, reading):
            account.reading = reading
            adopt(assignment, account, match, labels, printed=True)
            return account
    if match := reproduce.by_leftovers(assignment, seen.leftovers):
        # The full set is too slow to trace, so the small sets speak for it.
        finished = [dataset for dataset, run in seen.runs.items() if ended_well(run)]
        adopt(assignment, account, match._replace(datasets=finished), labels, printed=False)
        return account
    account.labels_sure = bool(seen.classifier and seen.classifier.sure)
    use_labels(assignment, account, labels)
    read_unexplained(assignment, account, seen, candidates)
    imported = {name: facts.labels for name, facts in account.sets.items() if facts.labels}
    if imported and account.labels_sure and (match := reproduce.by_labels(assignment, imported)):
        account.ids = match.ids
        for dataset in match.datasets:
            account.sets[dataset].accepted = assignment.numbers(dataset, only(assignment, match))
    return account


def only(assignment: Assignment, match: Match, *stages: str) -> int:
    """The row that keeps just the accepted mistakes, and those of the given stages."""
    kept = tuple(
        variant
        for variant in assignment.key.rows[match.row].variants
        if mistake_id(variant) in assignment.rubric.accept or stage(assignment, variant) in stages
    )
    return assignment.row_numbers[kept]


def stage(assignment: Assignment, variant: str) -> str:
    return assignment.key.mistakes[mistake_id(variant)].stage


def adopt(
    assignment: Assignment, account: Account, match: Match, labels: dict[str, str], printed: bool
) -> None:
    rows, accept = assignment.key.rows, assignment.rubric.accept
    row = rows[match.row]
    charged = tuple(variant for variant in row.variants if mistake_id(variant) not in accept)
    accepted_labelling = tuple(
        variant for variant in row.classifier.split("+") if mistake_id(variant) in accept
    )
    account.ids, account.reproduced, account.labels_sure = match.ids, True, True
    account.spoils = rows[assignment.row_numbers[charged]].spoils
    for name, facts in account.sets.items():
        modelled = assignment.key.sets[name].labels(row.classifier)
        # Where our way of calling the classifier disagrees with the output, the output is right.
        facts.imported = labels.get(name) == modelled
        explains_crash = None in assignment.numbers(name, match.row)
        if name in match.datasets or facts.imported or explains_crash:
            facts.labels = modelled
            facts.matrix = assignment.datasets[name].matrix(modelled)
            facts.accepted = assignment.numbers(name, assignment.row_numbers[accepted_labelling])
            facts.follows = assignment.numbers(name, only(assignment, match, "classifier"))
            facts.fractions = assignment.key.sets[name].fractions(match.row)
        if name in match.datasets and printed:
            facts.printed = assignment.numbers(name, match.row)


def use_labels(assignment: Assignment, account: Account, labels: dict[str, str]) -> None:
    for name, facts in account.sets.items():
        facts.labels = labels.get(name)
        facts.imported = name in labels
        facts.matrix = assignment.datasets[name].matrix(labels[name]) if name in labels else None
        facts.follows = facts.matrix.numbers() if facts.matrix else None


def read_unexplained(
    assignment: Assignment, account: Account, seen: Observations, candidates: list[Reading]
) -> None:
    """No known mistake fits, so work out which part of the program is still right."""

    def hits(reading: Reading, dataset: str) -> int:
        targets = assignment.numbers(dataset), account.sets[dataset].follows
        got = reading.numbers(dataset)
        return max(sum(reading.agrees(got, target)) for target in targets if target)

    def believable(reading: Reading) -> list[str]:
        return [
            dataset
            for dataset, tokens in reading.tokens.items()
            if hits(reading, dataset) >= 3
            or (
                ended_well(seen.runs[dataset])
                and (all(t.alone for t in tokens) or any("." in t.text for t in tokens))
            )
        ]

    precise = [
        reading for reading in candidates if min(reading.places) >= 2 and believable(reading)
    ]
    if not precise:
        return
    # A looser reading agrees with more by chance, so it has to agree with much more.
    reading = max(
        precise,
        key=lambda r: sum(hits(r, d) for d in believable(r)) - 2 * (r.cut_off or min(r.places) < 4),
    )
    datasets = believable(reading)
    account.reading = reading
    from_labels = [d for d in datasets if account.sets[d].follows]
    # One number that follows from the labels on every set shows that they are the program's.
    agreement = [
        reading.agrees(reading.numbers(d), account.sets[d].follows or ()) for d in from_labels
    ]
    columns = [all(column) for column in zip(*agreement, strict=True)]
    inferred = {d: infer_matrix(reading, d, assignment.datasets[d].sizes) for d in datasets}
    if not reproduce.varies(reading):
        for facts in account.sets.values():
            facts.follows = None
    elif columns and all(columns):
        account.labels_sure = True
    elif all(inferred.values()):
        # The arithmetic is right for some classifier, though not for the one that we called.
        use_labels(assignment, account, {})
        for dataset, matrix in inferred.items():
            account.sets[dataset].matrix = matrix
            account.sets[dataset].follows = matrix and matrix.numbers()
    elif columns and columns[0]:
        account.labels_sure = True
    for dataset in datasets:
        facts = account.sets[dataset]
        facts.printed = snapped(reading, dataset, [assignment.numbers(dataset), facts.follows])


def snapped(reading: Reading, dataset: str, targets: list[Numbers | None]) -> Numbers:
    """A number that is right but for its rounding counts as the right number."""
    numbers = list(got := reading.numbers(dataset))
    for target in filter(None, targets):
        for position, agrees in enumerate(reading.agrees(got, target)):
            if agrees and target[position] is not None:
                numbers[position] = target[position]
    return numbers


def infer_matrix(reading: Reading, dataset: str, sizes: tuple[int, int]) -> Matrix | None:
    """A confusion matrix that gives the five printed numbers, if there is one."""
    got = reading.numbers(dataset)
    _, good_precision, good_recall, bad_precision, bad_recall = (value or 0 for value in got)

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
            if possible and all(reading.agrees(got, matrix.numbers())):
                return matrix
    return None
