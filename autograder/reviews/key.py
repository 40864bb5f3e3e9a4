"""The answer key: what the reference and each mix of mistakes give on each set.

It is data, not code, so the student kit can carry the part that is about public sets.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Literal, NamedTuple

from autograder.reviews.metrics import Fractions

# classifier: which label a review gets. files: which files are read.
# metrics: the formulas. printing: which number goes on which line.
Stage = Literal["classifier", "files", "metrics", "printing"]

# A mix is its variants joined by "+". A variant is one way to make a mistake: "strips-html/2".
REFERENCE = ""
# Real reviews hardly ever show these mistakes, so only the rare set can name them.
RARE = ("strips-ends-only", "keeps-only-letters")


class Mistake(NamedTuple):
    id: str
    stage: Stage
    title: str
    message: str


@dataclass(frozen=True)
class Key:
    mistakes: dict[str, Mistake]
    # Fewest mistakes first, so the first is the reference. A mix's place here is its row.
    mixes: list[str]
    # For each mix of mistakes in the formulas: the metrics that it gets wrong in the lecture too.
    wrong_metrics: dict[str, list[str]]
    # From this row on, the order starts again for the mixes that have a rare mistake.
    first_rare: int = 0

    @property
    def common(self) -> list[str]:
        """The mixes that have no rare mistake."""
        return self.mixes[: self.first_rare]

    @cached_property
    def rows(self) -> dict[str, int]:
        """The row of each mix."""
        return {mix: row for row, mix in enumerate(self.mixes)}

    def part(self, mix: str, *stages: str, also: tuple[str, ...] = ()) -> str:
        """The mix with only its mistakes of these stages, and those whose ids are in `also`."""
        return "+".join(
            variant
            for variant, id_ in zip(variants_of(mix), ids_of(mix), strict=True)
            if id_ in also or self.mistakes[id_].stage in stages
        )


@dataclass(frozen=True)
class SetKey:
    # Reviews that every classifier treats alike share a group.
    groups: list[int]
    lengths: list[int]
    # For each group: how many words count as good, and how many as bad.
    counts: list[list[int]]
    # By mix of the classifier's mistakes.
    group_labels: dict[str, str]
    # Most rows give what some other row gives, so each outcome is stored once: the numerator and
    # denominator of each of `outputs`, in turn.
    outputs: list[str]
    outcomes: list[list[int]]
    outcome_of_row: list[int]

    def labels(self, classifier: str = REFERENCE) -> str:
        """What this mix of the classifier's mistakes calls each review."""
        return spread_out(self.group_labels[classifier], self.group_letters)

    @cached_property
    def group_letters(self) -> str:
        """`groups` as a string, which is quick to hash."""
        return "".join(map(chr, self.groups))

    def fractions(self, outcome: int) -> Fractions:
        """The printed fractions of one outcome."""
        parts = self.outcomes[outcome]
        return dict(zip(self.outputs, zip(parts[::2], parts[1::2], strict=True), strict=True))


@lru_cache(maxsize=32)  # each student's feedback asks for the same few many times
def spread_out(group_labels: str, group_letters: str) -> str:
    return group_letters.translate(group_labels)


def variants_of(mix: str) -> list[str]:
    """The variants in a mix."""
    return mix.split("+") if mix else []


def ids_of(mix: str) -> list[str]:
    """The ids of the mistakes in a mix."""
    return [variant.partition("/")[0] for variant in variants_of(mix)]


def without_rare(mix: str) -> str:
    """The mix less any rare mistake."""
    return "+".join(variant for variant in variants_of(mix) if not variant.startswith(RARE))


def choices_among(mix: str) -> list[tuple[str, ...]]:
    """Every choice of its mistakes that a rubric could accept, starting with none."""
    ids = ids_of(mix)
    return [chosen for size in range(len(ids) + 1) for chosen in combinations(ids, size)]
