"""Puts together, for each set, what a program printed and how it labelled the examples."""

from dataclasses import dataclass, field

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.diagnose import reproduce
from autograder.classification.diagnose.infer import infer_matrices
from autograder.classification.diagnose.printed import Reading, readings
from autograder.classification.formulas import RIGHT
from autograder.classification.matrix import Matrices
from autograder.classification.mixes import REFERENCE, ids_of
from autograder.classification.numbers import TRIVIAL, Fractions, Numbers
from autograder.classification.observations import Observations


@dataclass
class SetFacts:
    # The printed numbers on the handout's scale, whatever the mistakes of format.
    printed: Numbers | None = None
    # The fractions behind them, where a known mistake reproduces them.
    fractions: Fractions | None = None
    # The program's letters, and whether they come from calling its functions.
    labels: str | None = None
    imported: bool = False
    # Its matrices. Where only its printed numbers show them, they are `inferred`.
    matrices: Matrices | None = None
    inferred: bool = False
    # What the right formulas give for those matrices.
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
    # The outputs that are the same on every set, though they should not be.
    constant: set[str] = field(default_factory=set)


def gather_facts(assignment: ClassificationAssignment, seen: Observations) -> Facts:
    """The facts by a known mix of mistakes if one fits, and else as far as they can be told."""
    facts = Facts({name: SetFacts() for name in assignment.datasets})
    candidates = []
    for reading in readings(seen.outputs, assignment.task):
        if match := reproduce.by_output(assignment, seen, reading):
            facts.reading = reading
            _adopt(assignment, facts, match, seen.labels)
            return facts
        candidates.append(reading)
    if match := reproduce.by_unprinted(assignment, seen.unprinted):
        # A large set is too slow to trace, so the small sets speak for it.
        finished = [name for name, run in seen.runs.items() if run.ended_well]
        _adopt(assignment, facts, match._replace(datasets=finished), seen.labels)
        return facts

    facts.labels_sure = seen.labels_sure
    for name, labels in seen.labels.items():
        facts.sets[name] = _with_matrices(
            assignment, assignment.datasets[name].matrices_for(labels)
        )
        facts.sets[name].labels, facts.sets[name].imported = labels, True
    _read_unexplained(assignment, facts, seen, candidates)
    imported = {name: each.labels for name, each in facts.sets.items() if each.labels}
    if imported and facts.labels_sure and (match := reproduce.by_labels(assignment, imported)):
        facts.mix, facts.ids = match.mix, match.ids
    return facts


def _adopt(
    assignment: ClassificationAssignment,
    facts: Facts,
    match: reproduce.Match,
    imported: dict[str, str],
) -> None:
    """Takes the matching mix's word for what the program does."""
    classifier = assignment.part(match.mix, "classifier")
    facts.mix, facts.ids, facts.reproduced, facts.labels_sure = match.mix, match.ids, True, True
    for name, each in facts.sets.items():
        dataset, reading = assignment.datasets[name], facts.reading
        if not dataset.load_key:
            if reading and name in reading.tokens:
                each.printed = _snapped(reading, name, [dataset.expected])
            continue
        labels = dataset.key.labels(classifier) if dataset.key.groups else None
        numbers = dataset.numbers(match.mix)
        # Where our way of calling the classifier disagrees with the output, the output is right.
        each.imported = name in imported and imported[name] == labels
        explains_crash = None in numbers.values()
        if name in match.datasets or each.imported or explains_crash:
            each.labels, each.matrices = labels, dataset.matrices(classifier)
            each.follows, each.fractions = dataset.numbers(classifier), dataset.fractions(match.mix)
        if name in match.datasets and reading:
            each.printed = {output: numbers[output] for output in reading.tokens[name]}


def _with_matrices(assignment: ClassificationAssignment, matrices: Matrices) -> SetFacts:
    return SetFacts(matrices=matrices, follows=RIGHT.numbers(matrices, assignment.task.outputs))


def _read_unexplained(
    assignment: ClassificationAssignment, facts: Facts, seen: Observations, choices: list[Reading]
) -> None:
    """No known mix fits the numbers, so this works out which part of the program is right."""
    sets, task = assignment.datasets, assignment.task
    facts.reading = reading = _best_reading(assignment, facts, seen, choices)
    if reading is None:
        return
    names = _sets_with_answers(assignment, facts, seen, reading)
    agreement = [
        reading.agreeing(reading.numbers(name), follows)
        for name in names
        if (follows := facts.sets[name].follows)
    ]
    # A number that follows from the labels on every set shows that they are the program's.
    always = set.intersection(*agreement) if agreement else set()
    inferred = {n: matrices for n in names if (matrices := infer_matrices(reading, sets[n]))}
    if not reading.varies:
        for each in facts.sets.values():
            each.follows = None
    elif always == set(task.by_name):
        facts.labels_sure = True
    elif len(inferred) == len(names):
        # The formulas are right for some classifier, though not for the one that we called.
        for name in sets:
            known = inferred.get(name)
            facts.sets[name] = _with_matrices(assignment, known) if known else SetFacts()
            facts.sets[name].inferred = bool(known)
    elif "accuracy" in always:
        facts.labels_sure = True
    elif not seen.labels and (mix := _accepted_mistake_shown(assignment, reading, names)):
        facts.mix, facts.ids = mix, ids_of(mix)
        for name in (name for name in names if sets[name].load_key):
            facts.sets[name] = _with_matrices(assignment, sets[name].matrices(mix))
    for name in names:
        each = facts.sets[name]
        each.printed = _snapped(reading, name, [_right_numbers(assignment, name), each.follows])
    facts.constant = _constant_outputs(assignment, facts)


def _right_numbers(assignment: ClassificationAssignment, name: str) -> Numbers:
    """A set's right numbers, unrounded if they are known so."""
    dataset = assignment.datasets[name]
    return dataset.numbers() if dataset.load_key else dataset.expected


def _hits(assignment: ClassificationAssignment, facts: Facts, reading: Reading, name: str) -> int:
    """How many of a set's numbers are right, or follow from the program's labels."""
    targets = _right_numbers(assignment, name), facts.sets[name].follows
    got = reading.numbers(name)
    return max(len(reading.agreeing(got, target)) for target in targets if target)


def _sets_with_answers(
    assignment: ClassificationAssignment, facts: Facts, seen: Observations, reading: Reading
) -> list[str]:
    """The sets whose numbers, in this reading, were plausibly printed as answers."""
    names = []
    for name, row in reading.tokens.items():
        tokens = row.values()
        look_like_answers = all(t.alone for t in tokens) or any("." in t.text for t in tokens)
        are_mostly_right = _hits(assignment, facts, reading, name) > len(row) / 2
        if are_mostly_right or (seen.runs[name].ended_well and look_like_answers):
            names.append(name)
    return names


def _best_reading(
    assignment: ClassificationAssignment, facts: Facts, seen: Observations, choices: list[Reading]
) -> Reading | None:
    """The reading in which most numbers are right."""
    merits = {}
    for at, reading in enumerate(choices):
        if reading.is_precise and (names := _sets_with_answers(assignment, facts, seen, reading)):
            merits[at] = sum(_hits(assignment, facts, reading, name) for name in names)
            # A looser reading agrees with more by chance, so it has to agree with much more.
            if reading.cut_off or reading.fewest_places < assignment.task.places:
                merits[at] -= 2
    return choices[max(merits, key=merits.__getitem__)] if merits else None


def _accepted_mistake_shown(
    assignment: ClassificationAssignment, reading: Reading, names: list[str]
) -> str:
    """An accepted mistake of the classifier that gives some of the numbers, if the right one
    gives none. The rest are then judged against that mistake's."""
    sets = [assignment.datasets[name] for name in names if assignment.datasets[name].load_key]

    def gives_some(mix: str) -> bool:
        same = [reading.agreeing(reading.numbers(each.id), each.numbers(mix)) for each in sets]
        splits = {assignment.task.by_name[name].split for name in set.intersection(*same)}
        return splits == set(assignment.task.splits)

    if not sets or gives_some(REFERENCE):
        return REFERENCE
    return next(filter(gives_some, assignment.accepted_ways), REFERENCE)


def _constant_outputs(assignment: ClassificationAssignment, facts: Facts) -> set[str]:
    printed = {name: each.printed for name, each in facts.sets.items() if each.printed}
    constant = set()
    for output in assignment.task.by_name:
        got = [numbers.get(output) for numbers in printed.values()]
        wanted = {assignment.datasets[name].expected[output] for name in printed}
        rounded = {number and round(number, assignment.task.places) for number in got}
        if len(wanted) > 1 and len(rounded) == 1 and got[0] not in TRIVIAL:
            constant.add(output)
    return constant


def _snapped(reading: Reading, name: str, targets: list[Numbers | None]) -> Numbers:
    """What was printed, with any number that is right but for its rounding made the right one."""
    got = reading.numbers(name)
    numbers = dict(got)
    for target in filter(None, targets):
        numbers |= {n: target[n] for n in reading.agreeing(got, target) if target[n] is not None}
    return numbers
