"""The keys of a rubric that has `task.labels`, and what it has where they are left out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from autograder.classification.rubric import ClassificationItem, ClassificationRubric, LabelledSpec
from autograder.rubric.schema import SlipPolicy
from autograder.rubric.values import NOT_EMPTY, Id, Rule, between

MOST_LABELS, LONGEST_LABEL = 20, 40

LabelName = Annotated[
    str,
    Rule(
        lambda name: 0 < len(name.strip()) == len(name) <= LONGEST_LABEL and name.isprintable(),
        f"a word or a few, of up to {LONGEST_LABEL} characters",
    ),
]


@dataclass(frozen=True)
class OwnTask:
    labels: Annotated[
        list[LabelName],
        Rule(
            lambda labels: 2 <= len(labels) <= MOST_LABELS, f"a list of 2 to {MOST_LABELS} labels"
        ),
    ]
    abstain: LabelName | None = None
    # The reference's function from a text to its label.
    classifier: Annotated[str, Rule(str.isidentifier, "a function's name")] = "classify"
    # Empty for accuracy, and then precision and recall for each label.
    outputs: list[str] = field(default_factory=list)
    # With one place, a right number cannot be told from a wrong one.
    places: Annotated[int, between(2, 6)] = 4


@dataclass(frozen=True)
class Columns:
    text: str = "text"
    label: str = "label"


@dataclass(frozen=True, kw_only=True)
class OwnSpec(LabelledSpec):
    # These two are filled in when the rubric is loaded, if they are empty.
    id: Id = ""
    title: str = ""
    csv: str = ""
    columns: Columns = field(default_factory=Columns)
    folders: dict[str, str] = field(default_factory=dict)

    @property
    def paths(self) -> list[str]:
        """Its file, or its folders."""
        return [self.csv] if self.csv else list(self.folders.values())

    @property
    def is_sample(self) -> bool:
        return not self.paths


@dataclass(frozen=True, kw_only=True)
class OwnTaskRubric(ClassificationRubric):
    task: OwnTask
    datasets: Annotated[Sequence[OwnSpec], NOT_EMPTY]
    items: Sequence[ClassificationItem] = ()
    slips: SlipPolicy | None = field(default_factory=SlipPolicy)
    starter: str = "starter"
    reference: str = "reference"
    # A folder of wrong versions of the classifier.
    mistakes: str = ""

    @property
    def paths(self) -> list[str]:
        data = [path for spec in self.datasets for path in spec.paths]
        return [*super().paths, *data, *filter(None, [self.mistakes])]
