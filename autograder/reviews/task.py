"""The rubric's `task`: what to count, and what to print. Any but the default is an edition."""

from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Annotated, Literal

from autograder.classification.task import NO_LABEL, Label, Output, Task, usual_outputs
from autograder.rubric.values import NOT_EMPTY, Rule, between
from autograder.text import quoted

MOST_WORDS = 20

# The letters by which a set's labels are stored.
GOOD, BAD, NONE = "g", "b", NO_LABEL
LABELS = (
    Label("good", GOOD, "POSITIVE", ("pos", "good", "positive")),
    Label("bad", BAD, "NEGATIVE", ("neg", "bad", "negative")),
)
ABSTAIN = Label("NONE", NONE, "NONE", ("none", "neutral", "tie", "unknown", "neither"))
# How many reviews each class has in the full set, and in the tiny one.
PUBLISHED_SIZES = (12_500, 4)

USUAL_OUTPUTS = usual_outputs(["good", "bad"])
OUTPUTS = {o.name: o for o in (*USUAL_OUTPUTS, Output("f1", "good"), Output("f1", "bad"))}

WordList = Annotated[
    list[Annotated[str, Rule(str.isalpha, "a list of single words, made of letters only")]],
    Rule(lambda words: 0 < len(words) <= MOST_WORDS, f"a list of 1 to {MOST_WORDS} words"),
]
# The rubric is checked against the names; to the rest of the code they are plain text.
if TYPE_CHECKING:
    OutputName = str
else:
    OutputName = Literal[tuple(OUTPUTS)]


@dataclass(frozen=True)
class Words:
    good: WordList = field(default_factory=lambda: ["good"])
    bad: WordList = field(default_factory=lambda: ["bad"])

    @property
    def all(self) -> list[str]:
        """The words of both classes."""
        return [*self.good, *self.bad]


@dataclass(frozen=True)
class ReviewTask:
    words: Words = field(default_factory=Words)
    lowercase: bool = False
    tie: Literal["none", "good", "bad"] = "none"
    # With one place, a right number cannot be told from a wrong one.
    places: Annotated[int, between(2, 6)] = 4
    # The numbers to print, in order.
    outputs: Annotated[list[OutputName], NOT_EMPTY] = field(
        default_factory=lambda: [output.name for output in USUAL_OUTPUTS]
    )

    def __hash__(self) -> int:
        return hash((*self.words.all, self.lowercase, self.tie, self.places, *self.outputs))

    @property
    def is_edition(self) -> bool:
        """Whether it differs from the default task."""
        return self != DEFAULT

    @property
    def tie_label(self) -> str:
        """What a tie is called: NONE, good or bad."""
        return ABSTAIN.name if self.tie == "none" else self.tie


DEFAULT = ReviewTask()


@cache
def classification_task(task: ReviewTask) -> Task:
    """The task as the checks see it: its labels, its outputs, and terms for mistakes.ini."""
    good, bad = task.words.good[0], task.words.bad[0]
    terms = {
        "good": good,
        "bad": bad,
        "capitals": quoted([other_cases(good)[0], other_cases(bad)[-1]]),
        "any_word": quoted(task.words.all, "or"),
        "both_sides": quoted(task.words.all) if len(task.words.all) == 2 else "",
        "rule": f"{quoted(task.words.good)} as good, and {quoted(task.words.bad)} as bad",
        "tie": task.tie_label,
    }
    return Task(
        LABELS,
        tuple(OUTPUTS[name] for name in task.outputs),
        task.places,
        ABSTAIN,
        right_abstains=task.tie == "none",
        noun="review",
        published_sizes=PUBLISHED_SIZES,
        own_terms=terms,
    )


def other_cases(word: str) -> list[str]:
    """The word with its capitals changed: "Good" and "GOOD" for "good"."""
    return [form for form in (word.title(), word.upper(), word.lower()) if form != word] or [word]
