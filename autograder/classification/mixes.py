"""Mixes of known mistakes. A mix is a string: its ways joined by "+", as in "a/0+b/2".

A way is one of the forms that a mistake takes: its id, a slash and a number.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import combinations

from autograder.classification.formula_mistakes import formula_mistakes
from autograder.classification.formulas import Formulas
from autograder.classification.task import Task
from autograder.grading.mistake import Mistake, Steps

# The mix that has no mistake.
REFERENCE = ""
MOST_MISTAKES = 3


def ways_in(mix: str) -> list[str]:
    """The ways that a mix is made of."""
    return mix.split("+") if mix else []


def ids_of(mix: str) -> list[str]:
    """The ids of the mistakes in a mix."""
    return [way.partition("/")[0] for way in ways_in(mix)]


def joined(*mixes: str) -> str:
    """The mix that has the mistakes of all these."""
    return "+".join(filter(None, mixes))


def without(mix: str, mistake: str) -> str:
    """The mix less one mistake."""
    return joined(*(way for way in ways_in(mix) if ids_of(way) != [mistake]))


def choices_among(mix: str) -> list[tuple[str, ...]]:
    """Every choice of a mix's mistakes that a rubric could accept, starting with none."""
    ids = ids_of(mix)
    return [chosen for size in range(len(ids) + 1) for chosen in combinations(ids, size)]


def steps_by_way(mistakes: Iterable[Mistake]) -> dict[str, Steps]:
    """The steps that each way of these mistakes replaces."""
    return {f"{m.id}/{index}": steps for m in mistakes for index, steps in enumerate(m.ways)}


def steps_of(mix: str, ways: Mapping[str, Steps]) -> Steps:
    """All the steps that a mix replaces."""
    return {step: how for way in ways_in(mix) for step, how in ways[way].items()}


def possible_mixes(ways: Mapping[str, Steps]) -> Iterator[str]:
    """Every mix of these ways in which no two replace the same step. Fewest mistakes first."""
    for size in range(MOST_MISTAKES + 1):
        for chosen in combinations(ways, size):
            mix, steps = joined(*chosen), [step for way in chosen for step in ways[way]]
            if len(set(steps)) == len(steps) and len(set(ids_of(mix))) == size:
                yield mix


class FormulaMixes:
    """The mixes of a task's mistakes of formulas and printing."""

    def __init__(self, task: Task) -> None:
        self.ways = steps_by_way(formula_mistakes(task))
        self._formulas: dict[str, Formulas] = {}
        self._up_to: dict[int, list[str]] = {}

    def up_to(self, size: int) -> list[str]:
        """The mixes that have no more than this many mistakes."""
        if size not in self._up_to:
            self._up_to[size] = [m for m in possible_mixes(self.ways) if len(ways_in(m)) <= size]
        return self._up_to[size]

    def formulas(self, mix: str) -> Formulas:
        """The formulas of a program that has one of these mixes."""
        if mix not in self._formulas:
            self._formulas[mix] = Formulas(**steps_of(mix, self.ways))
        return self._formulas[mix]

    def split(self, mix: str) -> tuple[str, str]:
        """Any mix, as the mistakes that change the matrix, and then the rest."""
        ways = ways_in(mix)
        of_matrix = [way for way in ways if way not in self.ways]
        return joined(*of_matrix), joined(*ways[len(of_matrix) :])


@cache
def formula_mixes(task: Task) -> FormulaMixes:
    """The task's mixes of formulas, which are worked out once."""
    return FormulaMixes(task)
