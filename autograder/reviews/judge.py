"""What the checks share: comparing numbers, and saying why they could not be compared."""

from collections.abc import Callable
from typing import NoReturn

import pytest

from autograder.feedback.result import Finding
from autograder.grading.fixtures import CheckedItem
from autograder.grading.submission import Submission
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.diagnose.diagnosis import Diagnosis
from autograder.reviews.explain.findings import first_output
from autograder.reviews.key import choices_among
from autograder.reviews.metrics import NUMBER_NAMES, Numbers, agreeing, written
from autograder.reviews.wording import numbers

UNEXPLAINED = "No known mistake explains its output. Check that the score is fair."
# What a fault that spoils no number leaves of an item: as if one number in five were wrong.
SHARE_WITH_RIGHT_NUMBERS = 0.8

# Some of the program's mistakes, supposing that the rubric accepts them.
Accepted = tuple[str, ...]


class Judge:
    def __init__(
        self,
        assignment: ReviewAssignment,
        submission: Submission,
        item: CheckedItem,
        found: Diagnosis,
    ) -> None:
        self.assignment = assignment
        self.submission = submission
        self.feedback = submission.feedback
        self.item = item
        self.found = found
        self.task = assignment.rubric.task
        self.outputs = self.task.outputs
        # Scoring knows which of these is the rubric's.
        self.choices = choices_among(found.facts.mix)

    def follows(self, dataset: str, accepted: Accepted) -> Numbers | None:
        """What follows from its own labels, if its arithmetic had only the accepted mistakes."""
        facts, key = self.found.facts, self.assignment.key
        if not (facts.reproduced and facts.sets[dataset].follows):
            return facts.sets[dataset].follows
        mix = key.part(facts.mix, "classifier", also=accepted)
        return self.assignment.datasets[dataset].numbers(key.rows[mix])

    def right(self, got: Numbers, *targets: Numbers | None) -> set[str]:
        """The names of the numbers that agree with any of the targets."""
        places, tolerance = self.task.places, self.item.tolerance

        def rounded(exact: Numbers) -> Numbers:
            return {name: n and round(n, places) for name, n in exact.items()}

        each = [agreeing(rounded(got), rounded(target), tolerance) for target in targets if target]
        return set(self.outputs) & set().union(*each)

    def compare(
        self,
        source: str,
        got: Numbers,
        targets: Callable[[Accepted], list[Numbers | None]],
        other_fault: Callable[[Accepted], str] = lambda _: "",
    ) -> str:
        """Gives credit for each right number, and says which are wrong. Empty if none is.

        `other_fault` says what is wrong, if anything, although every number is right.
        """
        reasons, places = [], self.task.places
        for accepted in self.choices:
            right = self.right(got, *targets(accepted))
            wanted = next(filter(None, targets(accepted)))
            differences = "; ".join(
                f"{NUMBER_NAMES[name]} {written(got[name], places)}, not "
                f"{written(wanted[name], places)}"
                for name in self.outputs
                if name not in right
            )
            reason = f"{source} {differences}."
            if self.item.dataset.unseen:
                wrong = f"Not all {numbers(self.task)} are" if self.outputs[1:] else "It is not"
                reason = f"{wrong} right. This set's values stay hidden."
            reasons.append(reason if differences else "")
            share = len(right) / len(self.outputs)
            if not differences and (fault := other_fault(accepted)):
                share, reasons[-1] = SHARE_WITH_RIGHT_NUMBERS, fault
            self.feedback.credit(share, reasons[-1], accepted)
        if all(reasons):
            self.flag_if_unexplained()
        return reasons[0]

    def flag_if_unexplained(self) -> None:
        """Points lost for no known reason need a person."""
        found = self.found
        if not (
            found.failed or found.facts.reproduced or found.copying.unproven or found.solves_default
        ):
            self.feedback.flag(UNEXPLAINED)

    def give_up(self) -> NoReturn:
        """Fails for want of numbers to judge."""
        if not self.submission.work.program:
            self.feedback.stop(self.submission.no_program())
        if self.found.failed:
            self.feedback.stop(self.found.failed.finding)
        reason = "Numbers count only if the program also works on other reviews."
        if not self.found.copying.unproven:
            reason = f"We could not find the {numbers(self.task)} in your program's output."
            title = f"Your {numbers(self.task)} {'are' if self.outputs[1:] else 'is'} not there yet"
            output = first_output(self.assignment, self.found)
            self.feedback.explain(Finding(title, reason, quote=output))
            self.flag_if_unexplained()
        self.feedback.credit(0, reason)
        pytest.fail(reason)
