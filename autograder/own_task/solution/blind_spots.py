"""Finds the known mistakes of formulas that an own task's sets cannot show."""

from autograder.classification.mixes import formula_mixes, ids_of
from autograder.classification.numbers import agree
from autograder.own_task.assignment import OwnTaskAssignment

# A program that has these is off by one in the last place at most, and often not at all.
OF_ROUNDING = ("f1-from-rounded", "average-from-rounded")


def unseen_formula_mistakes(assignment: OwnTaskAssignment) -> list[str]:
    """A warning for each mistake with which a program prints the right numbers on every set."""
    task, sets = assignment.task, assignment.datasets.values()
    unseen = [
        ids_of(way)[0]
        for way in formula_mixes(task).ways
        if all(agree(each.numbers(way), each.numbers(), task.half_a_place) for each in sets)
    ]
    return [
        f'No set shows `{mistake}` ("{assignment.finding(mistake).title}"), so it would cost '
        "nothing. Add examples, so that the classes differ in size and in their errors."
        for mistake in dict.fromkeys(unseen)
        if mistake not in (*OF_ROUNDING, *assignment.rubric.accept)
    ]
