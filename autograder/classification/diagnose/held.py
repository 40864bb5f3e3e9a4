"""Finds how far a program got, from the values that it held: its labels, and then its numbers."""

from dataclasses import dataclass

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose import reproduce
from autograder.classification.diagnose.counts import LEAST_WEIGHT, MISTAKE_WEIGHT, Weigher
from autograder.classification.diagnose.held_formulas import find_formulas
from autograder.classification.diagnose.places import Places, Values, on_every_set, varies
from autograder.classification.matrix import Matrices
from autograder.classification.mixes import REFERENCE, joined, ways_in
from autograder.runner.records import Run

# A program that holds more different numbers than this could have a right one by chance.
MOST_VALUES = 500


@dataclass(frozen=True)
class Held:
    """What the values show. Each dictionary is by the id of a recorded set."""

    matrices: dict[str, Matrices]
    # The letters of a classifier that is like no known one. Else empty, and `mix` gives them.
    unknown_labels: dict[str, str]
    # The known mistakes that it takes to give the values, and those that we are sure of.
    mix: str
    ids: list[str]
    # The names of the outputs that it worked out, with those mistakes.
    outputs: set[str]


def find_held(assignment: ClassificationAssignment, runs: dict[str, Run]) -> Held | None:
    """What the records of these runs show, if that is the same on every set, an unseen one too."""
    if not (runs and reproduce.is_convincing(assignment, runs)):
        return None
    sets = [assignment.datasets[name] for name in runs]
    places = [Places(dataset, runs[dataset.id]) for dataset in sets]
    numbers = on_every_set([each.numbers() for each in places])
    varying = set(filter(varies, numbers.values()))
    if len(varying) > MOST_VALUES:
        numbers, varying = {}, set()
    labels = _own_labels(sets, places)
    # One word for every example may be no label at all, so any counts come first.
    labels_vary = len(set("".join(labels.values()))) > 1
    match = _classifier(assignment, sets, labels if labels_vary else {}, varying)
    if match:
        labels, matrices = {}, {dataset.id: dataset.matrices(match.mix) for dataset in sets}
    elif labels:
        matrices = {dataset.id: dataset.matrices_for(labels[dataset.id]) for dataset in sets}
    else:
        return None
    fractions = {at: got for at, got in numbers.items() if any(number % 1 for number in got)}
    formulas = find_formulas(assignment, list(matrices.values()), fractions)
    mix = joined(match.mix if match else REFERENCE, formulas.mix)
    ids = [*(match.ids if match else []), *formulas.ids]
    return Held(matrices, labels, mix, ids, formulas.outputs)


def _own_labels(sets: list[LabelledSet], places: list[Places]) -> dict[str, str]:
    """The letters that the program spelt out for each set. Empty unless it did so for all."""
    if not all(dataset.key.groups for dataset in sets):
        return {}
    # A program may keep each folder's labels in a place of its own.
    by_folder = [_labels_in_folder(sets, places, at) for at in range(len(sets[0].sizes))]
    if not all(by_folder):
        return {}
    return {each.id: "".join(part[at] for part in by_folder) for at, each in enumerate(sets)}


def _labels_in_folder(sets: list[LabelledSet], places: list[Places], at: int) -> tuple[str, ...]:
    """One folder's letters, set by set, from the place that is nearest to right."""
    right = "".join(each.key.labels()[sum(each.sizes[:at]) :][: each.sizes[at]] for each in sets)

    def merit(by_set: tuple[str, ...]) -> tuple[bool, int]:
        letters = "".join(by_set)
        return len(set(letters)) > 1, sum(map(str.__eq__, letters, right))

    choices = on_every_set([each.labels_in(at) for each in places]).values()
    return max(choices, key=merit, default=())


def _classifier(
    assignment: ClassificationAssignment,
    sets: list[LabelledSet],
    labels: dict[str, str],
    held: set[Values],
) -> reproduce.Match | None:
    """The known mix that best accounts for the labels, the counts and the fractions."""
    mixes = reproduce.labelling_as(assignment, list(sets[0].key.outcome_of), labels)
    if not mixes:
        return None
    weigher = Weigher(sets, held)
    merits = {mix: weigher.weigh(mix)[0] - MISTAKE_WEIGHT * len(ways_in(mix)) for mix in mixes}
    best = max(mixes, key=merits.__getitem__)
    weight = weigher.weigh(best)[0]
    rivals = [mix for mix in mixes if weigher.weigh(mix)[0] >= weight]
    if not labels:
        # Counts that never tell one label from none may be those of a classifier that does not.
        whole = [mix for mix in rivals if weigher.weigh(mix)[1] and merits[mix] >= LEAST_WEIGHT]
        if not whole:
            return None
        best = max(whole, key=merits.__getitem__)
    return reproduce.match([best, *rivals], [dataset.id for dataset in sets])
