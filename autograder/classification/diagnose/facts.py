"""Puts together, for each set, what a program printed and how it labelled the examples."""

from dataclasses import dataclass, field, replace

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.diagnose import reproduce
from autograder.classification.diagnose.held import Held, find_held
from autograder.classification.diagnose.infer import infer_matrices
from autograder.classification.diagnose.printed import Reading, readings
from autograder.classification.diagnose.tokens import tokenize
from autograder.classification.formulas import RIGHT
from autograder.classification.matrix import Matrices
from autograder.classification.mixes import REFERENCE, formula_mixes, ids_of, joined
from autograder.classification.numbers import TRIVIAL, Fractions, Numbers, agreeing
from autograder.classification.observations import Observations


@dataclass
class SetFacts:
    # The printed numbers on the handout's scale, whatever the mistakes of format.
    printed: Numbers | None = None
    # Those that it worked out, as the values that it held show. A set that was not recorded has
    # them only if the recorded sets speak for it.
    held: Numbers | None = None
    # The fractions behind them, where a known mistake reproduces them.
    fractions: Fractions | None = None
    # The program's letters, and whether they come from its values or from calling its functions.
    labels: str | None = None
    recorded: bool = False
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
    # What the values that it held show, if its output does not settle everything.
    held: Held | None = None
    # Whether the labels are known to be the program's own, and not a guess of ours.
    labels_sure: bool = False
    # The outputs that are right only by luck, if at all: they are so on no unseen set.
    lucky: set[str] = field(default_factory=set)

    @property
    def is_known(self) -> bool:
        """Whether the mix gives the program's matrices, as its output or its values show."""
        return self.reproduced or bool(self.held and not self.held.unknown_labels)


def gather_facts(assignment: ClassificationAssignment, seen: Observations) -> Facts:
    """The facts by the best evidence: the output, else the values held, else the functions."""
    facts = Facts({name: SetFacts() for name in assignment.datasets})
    candidates = []
    for reading in readings(seen.outputs, assignment.task):
        # A program that stopped between two lines may have held the rest.
        is_partial = len(reading.places) < len(assignment.task.outputs) and seen.recorded
        if not is_partial and (match := reproduce.by_output(assignment, seen, reading)):
            facts.reading = reading
            _adopt(assignment, facts, match, seen.labels)
            for name in seen.spoken_for(assignment):
                if name not in seen.runs and seen.recorded.keys() <= set(match.datasets):
                    _adopt_for_set(assignment, facts, name, set(assignment.task.by_name))
            return facts
        candidates.append(reading)

    held = facts.held = find_held(assignment, seen.recorded)
    facts.labels_sure = seen.labels_sure
    for name, labels in seen.labels.items():
        facts.sets[name] = _with_matrices(
            assignment, assignment.datasets[name].matrices_for(labels)
        )
        facts.sets[name].labels, facts.sets[name].imported = labels, True
    if held:
        _adopt_held(assignment, facts, seen, held)
    _read_unexplained(assignment, facts, seen, candidates)
    imported = {name: each.labels for name, each in facts.sets.items() if each.labels}
    if held:
        is_whole = held.outputs == set(assignment.task.by_name) and held.ids == ids_of(held.mix)
        facts.reproduced = is_whole and not (held.unknown_labels or facts.reading)
    # One label for every example says too little as a held value, but enough as a function's.
    is_unnamed = (seen.labels_sure and held.unknown_labels) if held else facts.labels_sure
    if is_unnamed and imported and (match := reproduce.by_labels(assignment, imported)):
        facts.mix, facts.ids = joined(match.mix, facts.mix), [*match.ids, *facts.ids]
    return facts


def _adopt_held(
    assignment: ClassificationAssignment, facts: Facts, seen: Observations, held: Held
) -> None:
    """Takes the values' word for what the program does. They outrank our calls of its functions."""
    task, classifier = assignment.task, assignment.part(held.mix, "classifier")
    facts.mix, facts.ids, facts.labels_sure = held.mix, held.ids, True
    own = held.unknown_labels or {
        name: assignment.datasets[name].key.labels(classifier)
        for name in held.matrices
        if name in seen.labels
    }
    if any(own[name] != seen.labels[name] for name in own.keys() & seen.labels.keys()):
        facts.sets = {name: SetFacts() for name in facts.sets}
    formulas = formula_mixes(task).formulas(assignment.part(held.mix, "metrics"))
    for name in (*held.matrices, *seen.spoken_for(assignment)):
        if not held.unknown_labels:
            _adopt_for_set(assignment, facts, name, held.outputs)
            continue
        if name in held.matrices:
            facts.sets[name] = _with_matrices(assignment, held.matrices[name])
            facts.sets[name].labels, facts.sets[name].recorded = own[name], True
        each = facts.sets[name]
        if each.matrices:
            numbers = formulas.numbers(each.matrices, task.outputs)
            each.held = {output: numbers[output] for output in held.outputs}


def _adopt_for_set(
    assignment: ClassificationAssignment, facts: Facts, name: str, outputs: set[str]
) -> None:
    """Gives one set the labels of the facts' mix, and these of its numbers."""
    dataset, classifier = assignment.datasets[name], assignment.part(facts.mix, "classifier")
    each = facts.sets[name] = SetFacts(recorded=True)
    if dataset.load_key:
        each.labels = dataset.key.labels(classifier) if dataset.key.groups else None
        each.matrices, each.follows = dataset.matrices(classifier), dataset.numbers(classifier)
        each.fractions = {output: dataset.fractions(facts.mix)[output] for output in outputs}
        each.held = {output: dataset.numbers(facts.mix)[output] for output in outputs}
        return
    # With no key here, a number is right if its formula is right on the sets that have one.
    sets = assignment.quick_sets
    each.follows = dataset.expected
    each.held = {
        output: dataset.expected[output]
        for output in outputs
        if all(s.numbers(facts.mix)[output] == s.numbers(classifier)[output] for s in sets)
    }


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
    elif facts.held:
        # Where no record was kept, the output outranks our way of calling the classifier.
        for name, shown in inferred.items():
            if not facts.sets[name].recorded and facts.sets[name].matrices != shown:
                facts.sets[name] = replace(_with_matrices(assignment, shown), inferred=True)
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
    facts.lucky = _constant_outputs(assignment, facts) | _unproved_outputs(assignment, facts)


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
    has_counts = any(token.is_count for row in reading.tokens.values() for token in row.values())
    for name, row in reading.tokens.items():
        tokens = row.values()
        look_like_answers = all(t.alone for t in tokens) or any("." in t.text for t in tokens)
        hits = _hits(assignment, facts, reading, name)
        # Other numbers beside them may be what it printed on its way, and so may these.
        is_among_others = len(tokenize(seen.runs[name].stdout)) > len(row)
        if facts.held and is_among_others and hits < len(facts.held.outputs):
            continue
        are_mostly_right = hits > len(row) / 2 and (reading.varies or not has_counts)
        if are_mostly_right or (
            seen.runs[name].ended_well and look_like_answers and not has_counts
        ):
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


def _unproved_outputs(assignment: ClassificationAssignment, facts: Facts) -> set[str]:
    """For a program of which only the output is known: those that no unseen set bears out."""
    if any(each.follows for each in facts.sets.values()) or not assignment.unpublished:
        return set()
    unproved = set(assignment.task.by_name)
    tolerance = max(assignment.task.half_a_place, assignment.rubric.defaults.tolerance)
    for name in assignment.unpublished if facts.reading and facts.reading.varies else ():
        expected = assignment.datasets[name].expected
        right = agreeing(facts.sets[name].printed or {}, expected, tolerance)
        unproved -= {output for output in right if expected[output] not in TRIVIAL}
    return unproved


def _snapped(reading: Reading, name: str, targets: list[Numbers | None]) -> Numbers:
    """What was printed, with any number that is right but for its rounding made the right one."""
    got = reading.numbers(name)
    numbers = dict(got)
    for target in filter(None, targets):
        numbers |= {n: target[n] for n in reading.agreeing(got, target) if target[n] is not None}
    return numbers
