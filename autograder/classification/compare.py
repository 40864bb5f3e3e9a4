"""Compares a program's numbers with the wanted ones, for one rubric item."""

from collections.abc import Callable

from autograder.classification.evidence import Evidence
from autograder.classification.mixes import choices_among
from autograder.classification.numbers import Numbers, agreeing, written
from autograder.grading.fixtures import CheckedItem
from autograder.grading.scoring import share_for_numbers

# Some of the program's mistakes, supposing that the rubric accepts them.
Accepted = tuple[str, ...]


def right_outputs(
    evidence: Evidence, item: CheckedItem, got: Numbers, *targets: Numbers | None
) -> set[str]:
    """The names of the numbers that are within the item's tolerance of any of the targets."""

    def rounded(exact: Numbers) -> Numbers:
        return {name: n and round(n, evidence.task.places) for name, n in exact.items()}

    each = [agreeing(rounded(got), rounded(target), item.tolerance) for target in targets if target]
    return set(evidence.task.by_name) & set().union(*each)


def wrong_numbers(
    evidence: Evidence,
    item: CheckedItem,
    source: str,
    got: Numbers,
    targets: Callable[[Accepted], list[Numbers | None]],
    other_fault: Callable[[Accepted], str] = lambda _: "",
    never_right: frozenset[str] = frozenset(),
) -> str:
    """Says which numbers are wrong, and gives credit for the rest. Empty if all are right.

    Only scoring knows which mistakes the rubric accepts, so this gives a credit for each choice.
    `source` starts the sentence, and `other_fault` says what is wrong where every number is right.
    """
    reasons, count = [], len(evidence.task.outputs)
    for accepted in choices_among(evidence.diagnosis.facts.mix):
        wanted = [target for target in targets(accepted) if target]
        right = right_outputs(evidence, item, got, *wanted) - never_right
        if len(right) == count:
            reasons.append(other_fault(accepted))
        elif item.dataset.unseen:
            wrong = f"Not all {evidence.task.terms['numbers']} are" if count > 1 else "It is not"
            reasons.append(f"{wrong} right. This set's values stay hidden.")
        else:
            reasons.append(f"{source} {_differences(evidence, got, wanted[0], right)}.")
        share = share_for_numbers(len(right), count, has_fault=bool(reasons[-1]))
        evidence.feedback.credit(share, reasons[-1], accepted)
    if all(reasons):
        evidence.flag_if_unexplained()
    return reasons[0]


def _differences(evidence: Evidence, got: Numbers, wanted: Numbers, right: set[str]) -> str:
    task, parts = evidence.task, []
    for name, output in task.by_name.items():
        title, expected = task.title(output), written(wanted[name], task.places)
        if name not in got:
            parts.append(f"no {title}, which is {expected}")
        elif name in right:
            continue
        elif (given := written(got[name], task.places)) == expected:
            parts.append(f"{title} {given}, which counts only if it is right on other sets too")
        else:
            parts.append(f"{title} {given}, not {expected}")
    return "; ".join(parts)
