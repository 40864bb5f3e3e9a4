"""The answer key: what the right classifier, and each mistaken one, predicts on a set.

An assignment supplies it. It is data and not code, so the kit can carry that of the public sets.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TypeVar

from autograder.classification.mixes import REFERENCE

T = TypeVar("T", bound=Hashable)
# The rows of a matrix, for each split.
Outcome = Sequence[Sequence[Sequence[int]]]


@dataclass(frozen=True, kw_only=True)
class Key:
    """It is empty for a set of which only the published numbers are known."""

    # Most mixes give what some other gives, so each outcome is stored once.
    outcomes: Sequence[Outcome] = ()
    # For each mix of the mistakes that change the matrix, fewest first: its place in `outcomes`.
    outcome_of: Mapping[str, int] = field(default_factory=dict)

    # The rest is there only if the label of each example is known.
    # For each example. Those that every classifier treats alike share a group.
    groups: Sequence[int] = ()
    lengths: Sequence[int] = ()
    # For each mix of the classifier's mistakes: its letter for each group.
    group_labels: Mapping[str, str] = field(default_factory=dict)

    def labels(self, mix: str = REFERENCE) -> str:
        """The letter that this mix of the classifier's mistakes gives each example."""
        return _spread_out(self.group_labels[mix], self._groups_as_text)

    @cached_property
    def _groups_as_text(self) -> str:
        return "".join(map(chr, self.groups))


@lru_cache(maxsize=32)  # each student's feedback asks for the same few many times
def _spread_out(group_labels: str, groups_as_text: str) -> str:
    return groups_as_text.translate(group_labels)


def stored_outcomes(by_mix: Mapping[str, Outcome]) -> dict[str, object]:
    """The fields `outcomes` and `outcome_of` of a key, from what each mix gives."""
    places, outcomes = numbered(
        tuple(tuple(map(tuple, rows)) for rows in outcome) for outcome in by_mix.values()
    )
    return {"outcomes": outcomes, "outcome_of": dict(zip(by_mix, places, strict=True))}


def numbered(values: Iterable[T]) -> tuple[list[int], list[T]]:
    """The place of each value among the distinct values, and those values."""
    places: dict[T, int] = {}
    return [places.setdefault(value, len(places)) for value in values], list(places)
