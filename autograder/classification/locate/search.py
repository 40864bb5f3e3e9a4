"""Tries changes, a limited number of them, until one is shown to make a mistake go away."""

from collections.abc import Callable, Sequence
from typing import cast

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.locate import averages, files, format, formulas
from autograder.classification.locate.edits import Change, KindOfChange
from autograder.classification.locate.general import KINDS
from autograder.classification.locate.places import Files
from autograder.feedback.result import Location
from autograder.grading.submission import Submission
from autograder.mends.code import Code

# For each mistake. It is a count and not a time, so that the same files get the same line.
MOST_TRIES = 150
MOST_TOGETHER = 12
CHANGES = files.CHANGES | formulas.CHANGES | averages.CHANGES | format.CHANGES

# Tells whether a changed copy is free of the mistake, and has no new one.
Works = Callable[[Submission], bool]


def locate(
    submission: Submission, mistake: str, works: Works, tries: int = MOST_TRIES
) -> Location | None:
    """The line at which a small change makes a mistake go away; if several do, their function.

    `works` is given each changed copy, to run like any submission:

        locate(submission, "lowercases", lambda copy: "Good" in copy.run(file, check=False).stdout)
    """
    assignment = cast(ClassificationAssignment, submission.assignment)
    if mistake in assignment.rubric.accept:
        return None
    # Where every set is large, each try is too slow to spend on changes that are only guesses.
    guesses = [] if assignment.public_sets[0].large else KINDS
    search = _Search(submission, works, tries)
    for kind in kinds_for(assignment, mistake) or guesses:
        if found := search.working(kind):
            return search.files.location(found)
    return None


def kinds_for(assignment: ClassificationAssignment, mistake: str) -> list[KindOfChange]:
    """The kinds of change that may undo a named mistake, the likeliest first."""
    return {**CHANGES, **assignment.own_edits}.get(mistake, [])


class _Search:
    def __init__(self, submission: Submission, works: Works, tries: int) -> None:
        self.submission = submission
        self.files = Files(submission)
        self.works, self.tries = works, tries
        self.tried: dict[tuple[object, ...], bool] = {}

    def working(self, kind: KindOfChange) -> list[Change]:
        """The changes of this kind that work, each at a line of its own."""
        changes = [change for code in self.files.codes.values() for change in kind(code) if change]
        found: dict[tuple[str, int], Change] = {}
        for change in changes:
            if self.files.place(change) not in found and self._work_together([change]):
                found[self.files.place(change)] = change
        if found or not 1 < len(changes) <= MOST_TOGETHER or not self._work_together(changes):
            return list(found.values())
        # The same mistake is often made once for each class. Keep the changes that it takes.
        for change in list(changes):
            fewer = [other for other in changes if other is not change]
            if len(self.tried) >= self.tries:
                return []
            if self._work_together(fewer):
                changes = fewer
        return [[edit for change in changes for edit in change]]

    def _work_together(self, changes: Sequence[Change]) -> bool:
        edits = tuple(edit for change in changes for edit in change)
        if edits not in self.tried and len(self.tried) < self.tries:
            edited = self.files.edited(list(edits)).files
            changed = [Code(name, edited[name]) for name in {edit.file for edit in edits}]
            is_new = any(code.text != self.files.codes[code.file].text for code in changed)
            if not is_new or any(code.refusal for code in changed):
                return False
            self.tried[edits] = self.works(self.submission.copy(edited, trial=True))
        return self.tried.get(edits, False)
