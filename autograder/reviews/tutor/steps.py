"""The handout's functions in order, each judged by itself, for a program that is not finished."""

from dataclasses import replace

from autograder.classification.diagnose.failures import NO_OUTPUT
from autograder.feedback.result import Finding, Result, Step
from autograder.grading.failures import UNFILLED
from autograder.grading.submission import Submission
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.tutor.classifier import try_cleaning, try_counting, try_predicting
from autograder.reviews.tutor.functions import (
    ACCURACY,
    CLEAN,
    COUNT,
    LEFT_IN,
    MAIN,
    PRECISION_RECALL,
    PREDICT,
    definitions,
    own_definitions,
)
from autograder.reviews.tutor.measures import try_measures
from autograder.source import parse

CLASSIFIER = (CLEAN, COUNT, PREDICT)
MEASURES = {ACCURACY: ("accuracy",), PRECISION_RECALL: ("precision", "recall")}


class Tutor:
    """Only the command line is binding, so what the rubric's checks pass is never faulted here."""

    def __init__(
        self, assignment: ReviewAssignment, submission: Submission, result: Result
    ) -> None:
        self.assignment, self.submission, self.result = assignment, submission, result
        self.own = own_definitions(submission)
        self.starter = definitions(assignment.starter, list(assignment.starter))
        self.classifier_items = assignment.rubric.items_of("classifier")
        self.passed: set[str] = set()
        self.unwritten: set[str] = set()

    def steps(self) -> list[Step]:
        """The steps, or none where the result's own first finding is the best next step."""
        result, order = self.result, [*CLASSIFIER, *MEASURES, MAIN]
        names = [name for name in order if name in self.starter]
        if not self.classifier_items:
            return []
        if not (result.to_fix and self.own.keys() & {*CLASSIFIER, *MEASURES}):
            return []
        first = result.to_fix[0]
        if first.id in (UNFILLED.id, NO_OUTPUT.id):
            return self.steps_for(names)
        if self.is_being_tried_out():
            steps = self.steps_for(names)
            # A path typed in to try a function works where it was typed, and can wait.
            if first.slips or (first.blocks and "FileNotFoundError" not in first.quote):
                steps = [s if s.state == "failed" else replace(s, finding=None) for s in steps]
            return steps
        if (
            first.id
            or first.location
            or first.slips
            or not set(first.items) & set(self.classifier_items)
        ):
            return []
        # Its labels are wrong in some unknown way. One of the first two functions may show how.
        return self.steps_for([name for name in (CLEAN, COUNT) if self.is_written(name)])

    def steps_for(self, names: list[str]) -> list[Step]:
        return [step for name in names if (step := self.step(name))]

    def is_being_tried_out(self) -> bool:
        """Whether some functions are written and others not, and no numbers are printed yet."""
        source, files = self.submission.source, self.submission.work.files
        written = {self.own[name].is_written for name in self.own.keys() & {*CLASSIFIER, *MEASURES}}
        numbers = self.assignment.rubric.items_of("program", "format")
        return (
            written == {True, False}
            and not any(item.score for item in self.result.items if item.id in numbers)
            and all(parse(files[name]) for name in source.names)
        )

    def is_written(self, name: str) -> bool:
        return name in self.own and self.own[name].is_written

    def items_for(self, name: str) -> list[str]:
        """The items that judge this function's work."""
        items = self.assignment.rubric.items
        measured = [item.id for item in items if item.metric in MEASURES.get(name, ())]
        return self.classifier_items if name in CLASSIFIER else measured

    def step(self, name: str) -> Step | None:
        """The step for one function, or None if this student's program does without it."""
        items = self.items_for(name)
        states = {item.state for item in self.result.checked if item.id in items}
        passes_checks = states == {"passed"} and not (name in CLASSIFIER and self.about_labels())
        if not self.is_written(name):
            if passes_checks or (name not in self.own and self.is_written(MAIN)):
                return None
            self.unwritten.add(name)
            return Step(name, "unwritten", self.how_to_write(name))
        if name == MAIN:
            return self.main_step()
        if name in MEASURES:
            wrong = try_measures(self.assignment, self.submission, name, passes_checks)
        elif passes_checks:
            wrong = None
        elif name == PREDICT and any(self.is_due(earlier) for earlier in (CLEAN, COUNT)):
            return Step(name, "waiting")
        else:
            wrong = self.try_classifier(name)
        if not wrong:
            self.passed.add(name)
            return Step(name, "passed")
        place = wrong.location or replace(self.own[name].place, line=0)
        return Step(name, "failed", replace(wrong, items=items, location=place))

    def is_due(self, name: str) -> bool:
        return name not in self.passed and (name in self.own or not self.is_written(MAIN))

    def try_classifier(self, name: str) -> Finding | None:
        assignment, submission = self.assignment, self.submission
        if name == CLEAN:
            return try_cleaning(assignment, submission)
        if name == COUNT:
            return try_counting(assignment, submission, after_cleaning=CLEAN in self.passed)
        return try_predicting(assignment, submission) or self.about_labels()

    def about_labels(self) -> Finding | None:
        """What the checks found wrong with the labels, even if it cancels out in the numbers."""
        named = {m.id for m in self.assignment.mistakes.values() if m.stage == "classifier"}
        for finding in self.result.to_fix:
            costs = not finding.blocks and set(finding.items) & set(self.classifier_items)
            if costs or finding.id in named:
                return finding
        return None

    def main_step(self) -> Step:
        """The step for a `main` that is written, although the program gives no numbers."""
        finding = self.result.to_fix[0]
        if self.unwritten:
            return Step(MAIN, "waiting")
        if finding.id == UNFILLED.id:
            finding = replace(finding, title="Delete the line that says raise", message=LEFT_IN)
        return Step(MAIN, "failed", finding)

    def how_to_write(self, name: str) -> Finding:
        given, own = self.starter[name], self.own.get(name)
        message = "Your program has no function of this name yet. The starter says:"
        if own:
            message = (
                'Put your own code in its body, and take out any line that starts with "raise".'
            )
        place = own.place if own else None
        items = self.result.to_fix[0].items
        return Finding(
            f"Write {name}", message, items, quote=given.docstring, id=UNFILLED.id, location=place
        )
