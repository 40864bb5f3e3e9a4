"""What students are asked for: the labels, and the numbers to print."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from autograder.classification.matrix import Matrix, count_rows
from autograder.text import in_words, listed, with_article

# The labels of a whole set are a string, with a letter for each example. This is for no label.
NO_LABEL = "n"
# The formulas that students write functions for. F1 is built from two of them.
METRICS = ("accuracy", "precision", "recall")
# An output may have one of these in the place of a class.
AVERAGES = ("macro", "micro")


class Label(NamedTuple):
    # As the feedback says it, such as "spam".
    name: str
    letter: str
    # As the handout has a program return or print it, such as "SPAM".
    word: str
    # What students call it in their own code, in lower case. Each label has them in one order.
    spellings: tuple[str, ...]


class Output(NamedTuple):
    """One number that a program prints."""

    metric: str
    # The class that it is for, or one of AVERAGES. Empty for accuracy.
    label: str = ""
    split: str = ""

    @property
    def name(self) -> str:
        """Such as "recall_spam", or "test_accuracy"."""
        return "_".join(filter(None, [self.split, self.metric, self.label]))

    @property
    def metric_title(self) -> str:
        """Its metric, as that is written in a sentence."""
        return "F1" if self.metric == "f1" else self.metric

    @property
    def is_one_fraction(self) -> bool:
        """False for F1 and for an average, which no student would know by its one fraction."""
        return self.metric != "f1" and self.label not in AVERAGES


@dataclass(frozen=True)
class Task:
    labels: tuple[Label, ...]
    # The numbers to print, in order.
    outputs: tuple[Output, ...]
    places: int = 4
    # What a program says when it chooses no class, if a program can; and whether a right one does.
    abstain: Label | None = None
    right_abstains: bool = False
    # What goes before each number on its line. Empty if the numbers stand alone.
    line_labels: tuple[str, ...] = ()
    # What an example is called, and what the program is given.
    noun: str = "example"
    input: str = "folders"
    # How many examples each class has in the sets whose numbers are published.
    published_sizes: tuple[int, ...] = ()
    # How many examples such sets have in all, where their classes differ in size.
    published_totals: tuple[int, ...] = ()
    # The handout's own numbers, which are published even if the rubric does without their set.
    handout_numbers: tuple[float, ...] = ()
    # Whether students have had the lecture that lecture.py's examples are from.
    cites_lecture: bool = True
    # For placeholders in the words of the assignment's own mistakes.
    own_terms: Mapping[str, object] = field(default_factory=dict, hash=False)

    @cached_property
    def by_name(self) -> dict[str, Output]:
        """The outputs, in order."""
        return {output.name: output for output in self.outputs}

    @cached_property
    def splits(self) -> list[str]:
        """The splits that the outputs are about. With no splits, one that has no name."""
        return list(dict.fromkeys(output.split for output in self.outputs))

    @cached_property
    def letters(self) -> str:
        """The letter of each label."""
        return "".join(label.letter for label in self.labels)

    @cached_property
    def by_letter(self) -> dict[str, Label]:
        """The labels and, if there is one, the abstention."""
        return {label.letter: label for label in (*self.labels, self.abstain) if label}

    @property
    def half_a_place(self) -> float:
        """How far a rightly rounded number can be from the true one."""
        return 10.0**-self.places / 2

    @property
    def is_coarse(self) -> bool:
        """Whether the output is so short that a wrong program often matches another set's."""
        return len(self.outputs) * self.places < 10

    def matrix(self, said_by_class: list[str]) -> Matrix:
        """The matrix for the letters that each class's examples got."""
        names = tuple(label.name for label in self.labels)
        return Matrix(names, count_rows(said_by_class, self.letters))

    def outputs_using(self, metric: str) -> list[str]:
        """The names of the outputs that this formula goes into."""
        users = (metric, "f1") if metric in ("precision", "recall") else (metric,)
        return [output.name for output in self.outputs if output.metric in users]

    def title(self, output: Output) -> str:
        """What the feedback calls a number, such as "recall for spam messages"."""
        if self.line_labels and output in self.outputs:
            return self.line_labels[self.outputs.index(output)]
        if output.label in AVERAGES:
            return f"{output.label} {output.metric_title}"
        if output.label:
            return f"{output.metric_title} for {output.label} {self.noun}s"
        return output.metric_title

    @cached_property
    def outputs_by_class(self) -> list[Output]:
        """The outputs, with each macro average replaced by the numbers that go into it."""
        return [
            output._replace(label=name)
            for output in self.outputs
            for name in (
                [each.name for each in self.labels] if output.label == "macro" else [output.label]
            )
        ]

    @cached_property
    def terms(self) -> dict[str, object]:
        """The value of each placeholder that a mistake's words may have."""
        names, count = [label.name for label in self.labels], len(self.outputs)
        usual = [output for split in self.splits for output in usual_outputs(names, split)]
        return {
            "noun": self.noun,
            "nouns": f"{self.noun}s",
            "input": self.input,
            "the_lectures": "the lecture's" if self.cites_lecture else "the",
            "labels": names,
            "a": with_article,
            "first": names[0],
            "last": names[-1],
            "abstain": self.abstain.name if self.abstain else "",
            "label_words": listed([label.word for label in self.by_letter.values()], "or"),
            "folders": f"{in_words(len(names))} folders",
            "numbers": "one number" if count == 1 else f"{in_words(count)} numbers",
            "count": in_words(count),
            "order": listed([self.title(output) for output in self.outputs]),
            "usual_order": len(names) == 2 and list(self.outputs) == usual,
            "line_labels": self.line_labels,
            "places": self.places,
            "places_in_words": in_words(self.places),
            **self.own_terms,
        }


def usual_outputs(labels: list[str], split: str = "") -> list[Output]:
    """Accuracy, and then precision and recall for each class in turn."""
    by_class = [Output(metric, label, split) for label in labels for metric in METRICS[1:]]
    return [Output("accuracy", "", split), *by_class]
