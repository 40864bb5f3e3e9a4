"""Finds the one fault of a program that prints one label: by its values, and by an edit."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.dataset import LabelledSet
from autograder.classification.locate.one_edit import OneEditSearch, can_be_searched
from autograder.classification.locate.places import Files
from autograder.classification.locate.screening import RIGHT_ANSWERS, RIGHT_FORMAT, WRONG, Screen
from autograder.classification.locate.search import kinds_for
from autograder.classification.locate.wrong_values import behind_crash
from autograder.classification.mixes import REFERENCE
from autograder.classification.record import Record
from autograder.dataset import DataPath
from autograder.grading.one_fault import Fault, ShortfallOf, WrongValue
from autograder.grading.submission import Submission
from autograder.runner.records import Run

# Gives the letter of the label in a run's output for a file. Empty if there is none.
LetterIn = Callable[[Run, DataPath], str]


class LabelFault:
    """`line` is the handout's line of output, with {file} and {label}, if a check gave one."""

    def __init__(
        self, submission: Submission, dataset: LabelledSet, letter_in: LetterIn, line: str
    ) -> None:
        self.submission, self.dataset = submission, dataset
        self.letter_in, self.line = letter_in, line
        self.assignment = cast(ClassificationAssignment, submission.assignment)
        self.files = Files(submission)
        self.runs = [submission.run(file, check=False) for file in dataset.files]

    def find(self, shortfall_of: ShortfallOf) -> Fault:
        """All that can be proved of the fault."""
        if not can_be_searched(self.runs):
            return Fault()
        checked = self.submission.feedback.checked
        wrong = {outcome.function for outcome in checked.outcomes if outcome.function}
        search = OneEditSearch(self.submission, self._screens(), wrong)
        named = [finding.id for finding in checked.findings if finding.id]
        known = [kind for mistake in named for kind in kinds_for(self.assignment, mistake)]
        return Fault(search.find(known, shortfall_of), self._wrong_value(wrong))

    def _screens(self) -> list[Screen]:
        """A few examples that show the fault and every label, and then all of them."""
        files, right = self.dataset.files, self.dataset.key.labels()
        said = list(map(self.letter_in, self.runs, files))
        places = range(len(files))
        missed = [at for at in places if said[at] != right[at] or self.runs[at].crash]
        few = list(dict.fromkeys([*missed[:1], *map(right.index, dict.fromkeys(right))]))
        return [self._screen(few), self._screen(places)]

    def _screen(self, places: Sequence[int]) -> Screen:
        files = [self.dataset.files[at] for at in places]
        return Screen(
            lambda copy: copy.run(*files, check=False),
            partial(self._merit, places),
            {"one_at_a_time": True},
        )

    def _merit(self, places: Sequence[int], outputs: list[str]) -> int:
        every, labels = self.dataset.files, self.dataset.task.by_letter
        pairs = [(every[at], output) for at, output in zip(places, outputs, strict=False)]
        said = [self.letter_in(Run(stdout=output), file) for file, output in pairs]
        for way in (REFERENCE, *self.assignment.accepted_ways):
            right = self.dataset.key.labels(way)
            if said == [right[at] for at in places]:
                is_exact = not self.line or all(
                    output.strip() == self.line.format(file=file, label=labels[letter].word)
                    for (file, output), letter in zip(pairs, said, strict=True)
                )
                return RIGHT_FORMAT if is_exact else RIGHT_ANSWERS
        return WRONG

    def _wrong_value(self, wrong: set[str]) -> WrongValue | None:
        crash = next((run.crash for run in self.runs if run.crash), None)
        if crash and (found := behind_crash(self.files, crash, Record())):
            return found
        names = list(filter(self.files.definitions, self.files.with_what_they_use(wrong)))
        return WrongValue(self.files.function_place(names[0])) if len(names) == 1 else None
