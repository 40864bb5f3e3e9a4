"""What students are asked to work out: the rubric's `task`. Any but the default is an edition."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Literal

from autograder.reviews.metrics import DEFAULT_OUTPUTS, NUMBER_NAMES, metric_of
from autograder.rubric.values import NOT_EMPTY, Rule, between

MOST_WORDS = 20

WordList = Annotated[
    list[Annotated[str, Rule(str.isalpha, "a list of single words, made of letters only")]],
    Rule(lambda words: 0 < len(words) <= MOST_WORDS, f"a list of 1 to {MOST_WORDS} words"),
]
# The rubric is checked against the names; to the rest of the code they are plain text.
if TYPE_CHECKING:
    Output = str
else:
    Output = Literal[tuple(NUMBER_NAMES)]


@dataclass(frozen=True)
class Words:
    good: WordList = field(default_factory=lambda: ["good"])
    bad: WordList = field(default_factory=lambda: ["bad"])

    @property
    def all(self) -> list[str]:
        return [*self.good, *self.bad]


@dataclass(frozen=True)
class Task:
    words: Words = field(default_factory=Words)
    lowercase: bool = False
    tie: Literal["none", "good", "bad"] = "none"
    # With one place, a right number cannot be told from a wrong one.
    places: Annotated[int, between(2, 6)] = 4
    # The numbers to print, in order.
    outputs: Annotated[list[Output], NOT_EMPTY] = field(default_factory=lambda: [*DEFAULT_OUTPUTS])

    def __hash__(self) -> int:
        return hash((*self.words.all, self.lowercase, self.tie, self.places, *self.outputs))

    @property
    def is_edition(self) -> bool:
        return self != DEFAULT

    @property
    def half_a_place(self) -> float:
        """How far a rightly rounded number can be from the true one."""
        return 10.0**-self.places / 2

    @property
    def is_coarse(self) -> bool:
        """Whether its output is so short that a wrong program often matches another set's."""
        return len(self.outputs) * self.places < 10

    def numbers_using(self, metric: str) -> list[str]:
        """The outputs that this formula goes into."""
        users = (metric, "f1") if metric in ("precision", "recall") else (metric,)
        return [name for name in self.outputs if metric_of(name) in users]


DEFAULT = Task()
