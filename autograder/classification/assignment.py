"""An assignment that asks for a classifier: its task, its sets and their answer keys."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from autograder.assignment import Assignment
from autograder.classification.dataset import LabelledSet
from autograder.classification.formula_mistakes import formula_mistakes
from autograder.classification.mixes import ids_of, joined, ways_in
from autograder.classification.rubric import ClassificationRubric
from autograder.classification.task import Task
from autograder.classification.words import WORDS
from autograder.feedback.result import Finding, Result
from autograder.grading.mistake import Mistake

A = TypeVar("A", bound="ClassificationAssignment")
# More would not fit in a terminal.
MOST_COLUMNS = 7


@dataclass(frozen=True)
class Conventions:
    """How students' programs for a task tend to look, which helps to find their parts."""

    # For each label: texts that any working classifier gives it. They differ in length, so that a
    # count or a word of the text cannot pass for a label.
    samples: list[list[str]] = field(default_factory=list)
    # For each label: what a folder of its examples may be called, the longest name first.
    folder_words: list[list[str]] = field(default_factory=list)
    # The starter's functions that come before the one that gives a label.
    first_steps: list[str] = field(default_factory=list)
    # Parts of a name that mark the function which gives a label.
    classifier_words: list[str] = field(default_factory=list)
    # The function from a text to its label, if the handout names one.
    text_classifier: str = ""
    # The starter's modules, which may hold functions that the program does not import yet.
    helpers: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class ClassificationAssignment(Assignment):
    rubric: ClassificationRubric
    task: Task
    datasets: Mapping[str, LabelledSet] = field(default_factory=dict)
    # Sets on which no item is judged. They can only tell apart mixes that the others cannot.
    extra_sets: list[LabelledSet] = field(default_factory=list)
    # The mistakes that the keys know, by id, and any that the assignment words in its own way.
    own_mistakes: Mapping[str, Mistake] = field(default_factory=dict)
    # By the id of such a mistake: kinds of edit that may undo it. See locate/edits.py.
    own_edits: Mapping[str, list[Any]] = field(default_factory=dict)
    conventions: Conventions = field(default_factory=Conventions)

    @property
    def mistakes(self) -> dict[str, Mistake]:
        """Every mistake that can change this task's numbers, by id."""
        return {each.id: each for each in formula_mistakes(self.task)} | dict(self.own_mistakes)

    def finding(self, mistake: str, **details: Any) -> Finding:
        """What a student is told of a mistake. `details` are other fields of the finding."""
        return (self.own_mistakes.get(mistake) or WORDS[mistake]).finding(
            self.task.terms, **details
        )

    def stage_of(self, mistake: str) -> str:
        """The stage of the work that a mistake is in."""
        return (self.own_mistakes.get(mistake) or WORDS[mistake]).stage

    def part(self, mix: str, *stages: str, also: tuple[str, ...] = ()) -> str:
        """The mix with only its mistakes of these stages, and those whose ids are in `also`."""
        pairs = zip(ways_in(mix), ids_of(mix), strict=True)
        return joined(*(way for way, id_ in pairs if id_ in also or self.stage_of(id_) in stages))

    @property
    def accepted_ways(self) -> list[str]:
        """Each way to make a mistake of the classifier that the rubric accepts."""
        singles = [mix for mix in self.public_sets[0].key.outcome_of if len(ways_in(mix)) == 1]
        accepted = [way for way in singles if ids_of(way)[0] in self.rubric.accept]
        return [way for way in accepted if self.part(way, "classifier")]

    @property
    def public_sets(self) -> list[LabelledSet]:
        """The sets that students may see, smallest first."""
        public = [dataset for dataset in self.datasets.values() if not dataset.unseen]
        return sorted(public, key=lambda each: (len(each.examples), not each.load_key))

    @property
    def quick_sets(self) -> list[LabelledSet]:
        """The sets that have a key and are worth several runs, the public ones first."""
        unseen = [dataset for dataset in self.datasets.values() if dataset.unseen]
        with_key = [dataset for dataset in (*self.public_sets, *unseen) if dataset.load_key]
        return [dataset for dataset in with_key if not dataset.large] or with_key

    def with_only(self: A, datasets: Iterable[str]) -> A:
        """The assignment with just the sets that have these ids."""
        return replace(self, datasets={name: self.datasets[name] for name in datasets})

    @property
    def unpublished(self) -> list[str]:
        """The sets whose numbers cannot be copied; in the kit, those that the handout lacks."""
        specs = [dataset.spec for dataset in self.datasets.values()]
        return [spec.id for spec in specs if spec.unseen] or [s.id for s in specs if not s.expected]

    def columns(self, result: Result | None) -> dict[str, str]:
        """The numbers that a student's program prints for the largest public set."""
        if not self.rubric.items_of("program"):
            return {}
        headings = [
            f"{'F1' if metric == 'f1' else metric[0].upper()} {label}" if label else metric
            for metric, label, _ in self.task.outputs[:MOST_COLUMNS]
        ]
        for report in result.sets if result else ():
            if report.printed and report.dataset == self.public_sets[-1].id:
                return dict(zip(headings, (line.theirs for line in report.lines), strict=False))
        return dict.fromkeys(headings, "-")

    @property
    def columns_note(self) -> str:
        return f"The numbers are for {self.public_sets[-1].title}." if self.columns(None) else ""
