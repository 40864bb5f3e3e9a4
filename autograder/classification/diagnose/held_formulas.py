"""Finds which of the task's numbers are among the fractions that a program held."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.diagnose.counts import FRACTION_WEIGHT, MISTAKE_WEIGHT
from autograder.classification.diagnose.places import Values, varies
from autograder.classification.matrix import Matrices
from autograder.classification.mixes import REFERENCE, formula_mixes, ids_of, joined, ways_in
from autograder.classification.numbers import TRIVIAL, Numbers, close
from autograder.classification.task import Output

SWAPPED = "precision-recall-swapped"
# Words of a variable's name that say which of the two it is meant to be.
NAMES = {"precision": re.compile("prec|presi"), "recall": re.compile("rec(al|$)")}

# For each output that a program worked out: the places that held it.
Found = dict[Output, list[str]]


class HeldFormulas(NamedTuple):
    # The known mistakes that it takes to give the fractions, and those that we are sure of.
    mix: str
    ids: list[str]
    # The names of the outputs that it worked out, with those mistakes.
    outputs: set[str]


def find_formulas(
    assignment: ClassificationAssignment, matrices: list[Matrices], fractions: dict[str, Values]
) -> HeldFormulas:
    """What a program with these matrices, set by set, worked out from them."""
    task = assignment.task
    mix, found = _best_mix(assignment, matrices, fractions)
    ids = ids_of(mix)
    swap = next((way for way in formula_mixes(task).ways if ids_of(way) == [SWAPPED]), "")
    by_name = _is_swapped_by_name(found)
    if swap and (_is_swapped_by_order(found, list(fractions)) if by_name is None else by_name):
        mix, ids = joined(mix, swap), [*ids, SWAPPED] if by_name else ids
        found = {_counterpart(output): places for output, places in found.items()}
    return HeldFormulas(mix, ids, {output.name for output in found} & set(task.by_name))


def _best_mix(
    assignment: ClassificationAssignment, matrices: list[Matrices], fractions: dict[str, Values]
) -> tuple[str, Found]:
    """The mix of mistakes in the formulas that gives most of the fractions, and their places."""
    task, mixes = assignment.task, formula_mixes(assignment.task)
    distinct, best, most = set(fractions.values()), REFERENCE, 0
    held_by: dict[str, dict[Output, set[Values]]] = {REFERENCE: {}}
    for mix in mixes.up_to(2) if fractions else ():
        # Values show nothing of the order of printing, nor which of two is called precision.
        if mix != assignment.part(mix, "metrics") or SWAPPED in ids_of(mix):
            continue
        wanted = [mixes.formulas(mix).numbers(each, task.outputs) for each in matrices]
        found = {o: {v for v in distinct if _holds(v, wanted, o.name)} for o in task.outputs}
        # A number may happen to be the same on every set, so the other class's speaks for it.
        shown = {output.metric for output in found if any(map(varies, found[output]))}
        held_by[mix] = {o: values for o, values in found.items() if values and o.metric in shown}
        # Where two outputs come to the same, one fraction is no evidence for both.
        explained = {frozenset(values) for values in held_by[mix].values()}
        weight = FRACTION_WEIGHT * len(matrices) * len(explained)
        if (merit := weight - MISTAKE_WEIGHT * len(ways_in(mix))) > most:
            best, most = mix, merit
    return best, {
        output: [place for place, got in fractions.items() if got in values]
        for output, values in held_by[best].items()
    }


def _holds(values: Values, wanted: Sequence[Numbers], name: str) -> bool:
    """Whether a place held this number on every set, perhaps rounded or as a percentage."""
    pairs = [(got, true) for got, each in zip(values, wanted, strict=True) if (true := each[name])]
    zeros = [got for got, each in zip(values, wanted, strict=True) if each[name] == 0]
    if any(zeros) or all(true in TRIVIAL for _, true in pairs):
        return False
    for scale, fewest in ((1, 2), (100, 0)):
        places = next((n for n in range(fewest, 4) if all(round(v, n) == v for v in values)), 4)
        if all(close(got, true * scale, 10.0**-places / 2) for got, true in pairs):
            return True
    return False


def _counterpart(output: Output) -> Output:
    """Recall for precision, and precision for recall."""
    other = {"precision": "recall", "recall": "precision"}.get(output.metric, output.metric)
    return output._replace(metric=other)


def _is_swapped_by_name(found: Found) -> bool | None:
    """Whether something that is called precision holds recall, or the reverse. None if no name
    says which is which."""
    said = [(output.metric, _named_metric(at)) for output in found for at in found[output]]
    agreements = [metric == meant for metric, meant in said if meant and metric in NAMES]
    return not all(agreements) if agreements else None


def _is_swapped_by_order(found: Found, order: list[str]) -> bool:
    """Whether each class's recall comes before its precision, unlike the handout's.

    Their order in a list says more than the order in which they were worked out.
    """

    def first(output: Output) -> tuple[bool, int]:
        return min((not re.search(r" \d+$", at), order.index(at)) for at in found[output])

    recalls = [o for o in found if o.metric == "recall" and _counterpart(o) in found]
    return bool(recalls) and all(first(o) < first(_counterpart(o)) for o in recalls)


def _named_metric(place: str) -> str:
    """Which of precision and recall a place is named for. The last name that says so counts."""
    call, *names = place.split(" ")
    if ":" not in call:
        return ""
    if names == ["return"]:
        names = [call.rpartition(":")[2]]
    for name in reversed(names):
        words = [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]
        meant = [metric for metric, pattern in NAMES.items() if any(map(pattern.match, words))]
        if len(meant) == 1:
            return meant[0]
    return ""
