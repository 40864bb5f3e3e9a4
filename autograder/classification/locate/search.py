"""Tries changes, a limited number of them, until one is shown to make a mistake go away."""

from collections.abc import Callable, Sequence
from typing import cast

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.locate import files, format, formulas
from autograder.classification.locate.edits import ANY_MISTAKE, Change, KindOfChange, TaskCode
from autograder.feedback.result import Location
from autograder.grading.submission import Submission
from autograder.mends.code import Code
from autograder.mends.edits import Draft
from autograder.source import FUNCTIONS, excerpt
from autograder.text import one_line

# For each mistake. It is a count and not a time, so that the same files get the same line.
MOST_TRIES = 150
MOST_TOGETHER = 12
CHANGES = files.CHANGES | formulas.CHANGES | format.CHANGES

# Tells whether a changed copy is free of the mistake, and has no new one.
Works = Callable[[Submission], bool]


def locate(submission: Submission, mistake: str, works: Works) -> Location | None:
    """The line at which a small change makes a mistake go away; if several do, their function.

    `works` is given each changed copy, to run like any submission:

        locate(submission, "lowercases", lambda copy: "Good" in copy.run(file, check=False).stdout)
    """
    assignment = cast(ClassificationAssignment, submission.assignment)
    if mistake in assignment.rubric.accept:
        return None
    # Where every set is large, each try is too slow to spend on changes that are only guesses.
    guesses = [] if assignment.public_sets[0].large else ANY_MISTAKE
    search = _Search(submission, assignment, works)
    for kind in {**CHANGES, **assignment.own_edits}.get(mistake, guesses):
        if found := search.working(kind):
            return search.location(found)
    return None


class _Search:
    def __init__(
        self, submission: Submission, assignment: ClassificationAssignment, works: Works
    ) -> None:
        self.submission = submission
        self.files = submission.portable.files
        self.codes = {
            name: TaskCode(name, self.files[name], assignment.task)
            for name in submission.source.names
            if name in self.files
        }
        self.works = works
        self.tried: dict[tuple[object, ...], bool] = {}

    def working(self, kind: KindOfChange) -> list[Change]:
        """The changes of this kind that work, each at a line of its own."""
        changes = [change for code in self.codes.values() for change in kind(code) if change]
        found: dict[tuple[str, int], Change] = {}
        for change in changes:
            if self._place(change) not in found and self._work_together([change]):
                found[self._place(change)] = change
        if found or not 1 < len(changes) <= MOST_TOGETHER or not self._work_together(changes):
            return list(found.values())
        # The same mistake is often made once for each class. Keep the changes that it takes.
        for change in list(changes):
            fewer = [other for other in changes if other is not change]
            if len(self.tried) >= MOST_TRIES:
                return []
            if self._work_together(fewer):
                changes = fewer
        return [[edit for change in changes for edit in change]]

    def location(self, found: list[Change]) -> Location | None:
        """The line of the one change that works, or the function that holds them all."""
        functions = {(file, self._function_at(file, n)) for file, n in map(self._place, found)}
        file, line = self._place(found[0])
        function = self._function_at(file, line)
        if len(found) > 1:
            return Location(file, function=function) if len(functions) == 1 and function else None
        edit = "; ".join(
            f"line {each.line}: {one_line(each.before) or 'nothing'} becomes "
            f"{one_line(each.after) or 'nothing'}"
            for each in Draft(self.files).edited(found[0])[1][:3]
        )
        return Location(file, line, function, excerpt(self.codes[file].lines, line), edit)

    def _work_together(self, changes: Sequence[Change]) -> bool:
        edits = tuple(edit for change in changes for edit in change)
        if edits not in self.tried and len(self.tried) < MOST_TRIES:
            edited = Draft(self.files).edited(edits)[0].files
            changed = [Code(name, edited[name]) for name in {edit.file for edit in edits}]
            is_new = any(code.text != self.codes[code.file].text for code in changed)
            if not is_new or any(code.refusal for code in changed):
                return False
            self.tried[edits] = self.works(self.submission.copy(edited, trial=True))
        return self.tried.get(edits, False)

    def _place(self, change: Change) -> tuple[str, int]:
        return change[0].file, self.codes[change[0].file].line_at(change[0].start)

    def _function_at(self, file: str, line: int) -> str:
        code = self.codes[file]
        statement = code.statement_at(line)
        scope = statement and code.scope(statement)
        return scope.name if isinstance(scope, FUNCTIONS) else ""
