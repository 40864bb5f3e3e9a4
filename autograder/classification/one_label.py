"""The checks for a program that is given one example, and prints its label."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import NoReturn, cast

import pytest

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.child.labels import LabelReader
from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose import typed_in
from autograder.classification.diagnose.held_label import labels_held, place_of_label
from autograder.classification.diagnose.reproduce import by_labels
from autograder.classification.diagnose.tokens import lines_of, without_prompt
from autograder.classification.explain.findings import of_labels
from autograder.classification.locate.label_fault import LabelFault
from autograder.classification.locate.search import locate
from autograder.classification.mixes import REFERENCE, choices_among, without
from autograder.classification.spelling import label_patterns
from autograder.classification.words import WORDS
from autograder.dataset import DataPath
from autograder.grading.scoring import share_for_labels
from autograder.grading.submission import Submission
from autograder.runner.records import Call, Run

# On fewer examples, an unknown mistake could pass for a known one.
ENOUGH_TO_NAME = 20
# What Python prints for a function that returned nothing.
NOTHING = "None"
UNEXPLAINED = "No known mistake explains its labels. Check that the score is fair."


class OneLabel:
    """Runs a program on each example of a set, and judges the labels that it prints.

        def test_labels(submission, item):
            OneLabel(submission, item.dataset).check_labels()

    `example` is a file whose answer the handout prints. `read(run)` gives the name of a run's
    label, for a program that does not print it as a word.
    """

    def __init__(
        self,
        submission: Submission,
        dataset: LabelledSet,
        example: str = "",
        read: Callable[[Run], str | None] | None = None,
    ) -> None:
        self.submission, self.feedback = submission, submission.feedback
        self.assignment = cast(ClassificationAssignment, submission.assignment)
        self.task, self.dataset, self.example, self.read = dataset.task, dataset, example, read
        self.reader = LabelReader(label_patterns(self.task))
        if not (dataset.unseen or submission.find_fault):
            self._offer_search("")

    @property
    def runs(self) -> bool:
        """Whether the program gives a label for every example."""
        return all(self._letter(self.submission, file) for file in self.dataset.files)

    @property
    def is_right(self) -> bool:
        """Whether every label is the handout's."""
        letters = [self._own_letter(self.submission, file) for file in self.dataset.files]
        return letters == list(self.dataset.key.labels())

    def label_from(self, call: Call) -> str | None:
        """The handout's word for the label that a call returned or, failing that, printed."""
        last_word = "".join(re.findall(r"\w+", call.printed)[-1:])
        letter = self.reader.meaning(last_word if call.returned is None else call.returned)
        return self.task.by_letter[letter].word if letter else None

    def check_runs(self) -> None:
        """Fails unless the program runs to its end on every example."""
        for file in self.dataset.files:
            answered = bool(self._said and self._letter(self.submission, file))
            self.submission.require(_run(self.submission, file), answered)

    def check_line(self, line: str) -> None:
        """Fails unless the output is just this line, with {file} and {label} filled in."""
        self.feedback.stage = "format"
        if not self.dataset.unseen:
            self._offer_search(line)
        for file, letter in zip(self.dataset.files, self._said, strict=True):
            if self._held_at and not self._letter(self.submission, file):
                self._stop_for_printing(file)
            if not self._prints_only(self.submission, line, file, letter):
                self._fail_for_line(line, file, letter)

    def check_labels(self) -> None:
        """Fails unless the labels are the handout's. Names, locates and credits a known mistake."""
        self.feedback.stage = "classifier"
        said, dataset = self._said, self.dataset
        if self._held_at:
            self.feedback.note("Judged by the labels that your program worked out.")
        if said == dataset.key.labels():
            return
        known = {dataset.id: said}
        match = by_labels(self.assignment, known) if len(said) >= ENOUGH_TO_NAME else None
        mix = match.mix if match else REFERENCE
        for finding in of_labels(self.assignment, mix, match.ids if match else [], known):
            if finding.id and not dataset.unseen:
                wanted = dataset.key.labels(without(mix, finding.id))
                works = self._labels_as(wanted)
                place = locate(self.submission, finding.id, works) if wanted != said else None
                finding = replace(finding, location=place)
            self.feedback.explain(finding)
        if not match:
            self.feedback.flag(UNEXPLAINED)
        for accepted in choices_among(mix):
            wanted = dataset.key.labels(self.assignment.part(mix, also=accepted))
            wrong = sum(mine != theirs for mine, theirs in zip(said, wanted, strict=True))
            reason = (
                f"{wrong} of your {len(said)} labels differ from the handout's." if wrong else ""
            )
            self.feedback.credit(share_for_labels(wrong, wanted), reason, accepted)
        pytest.fail("Some of your labels differ from the handout's.")

    def _offer_search(self, line: str) -> None:
        """Lets the grader search this set for the program's fault, once the checks are done."""
        search = partial(LabelFault, self.submission, self.dataset, self._letter_in, line)
        self.submission.find_fault = lambda shortfall_of: search().find(shortfall_of)

    @cached_property
    def _said(self) -> str:
        """The program's letter for each example. Fails the check unless they are its own."""
        letters = []
        for file in self.dataset.files:
            letters.append(self._own_letter(self.submission, file))
            if not letters[-1]:
                self.submission.require(_run(self.submission, file))
        if not all(letters):
            self._stop_for("no-label")
        if self._held_at:
            return "".join(letters)
        runs = [_run(self.submission, file) for file in self.dataset.files]
        if typed_in.of_labels(
            letters, runs, self.example, self.feedback.checked.attempted
        ).typed_in:
            self._stop_for("typed-in-label")
        return "".join(letters)

    @cached_property
    def _held_at(self) -> str:
        """Where the program holds its label, if it does not print one. Else empty."""
        files = self.dataset.files
        printed = (self._letter(self.submission, file) for file in files)
        # What Python prints for a function with no return is the same for every example.
        is_nothing = all(self._word(_run(self.submission, file), file) == NOTHING for file in files)
        if all(printed) and not is_nothing:
            return ""
        return place_of_label(self.submission, self.dataset)

    def _own_letter(self, program: Submission, file: DataPath) -> str:
        """The letter of the label that a program prints or, failing that, holds. Empty if none."""
        if self._held_at:
            return labels_held(program, file, self.reader).get(self._held_at, "")
        return self._letter(program, file)

    def _stop_for_printing(self, file: DataPath) -> NoReturn:
        """Fails the check of the output, for a program that has its labels and prints none."""
        self.submission.require(_run(self.submission, file))
        terms = self.task.terms | {"labels_right": self.is_right}
        self.feedback.stop(WORDS["unprinted-label"].finding(terms))

    def _stop_for(self, mistake: str) -> NoReturn:
        self.feedback.flag(WORDS[mistake].flag)
        self.feedback.stop(self.assignment.finding(mistake))

    def _letter(self, program: Submission, file: DataPath) -> str:
        """The letter of the label that a program gives, however its run ends. Empty if none."""
        return self._letter_in(_run(program, file), file)

    def _letter_in(self, run: Run, file: DataPath) -> str:
        if self.read:
            name = self.read(run)
            return next((x for x, label in self.task.by_letter.items() if label.name == name), "")
        return self.reader.meaning(self._word(run, file)) or ""

    def _word(self, run: Run, file: DataPath) -> str:
        """The last word of the output that is a label, as it is spelt there.

        The handout's spellings come first, and Python's None only if nothing else is a label.
        """
        lines = lines_of(without_prompt(run))
        words = [re.findall(r"\w+", line.replace(str(file), " ")) for line in lines]
        handouts = {label.word.upper() for label in self.task.by_letter.values()}
        exact = [word for found in words for word in found if word.upper() in handouts]
        # Another spelling could be any word, so it must stand where a label would.
        other = [
            found[-1]
            for line, found in zip(lines, words, strict=True)
            if found and self.reader.meaning(found[-1]) and (len(found) == 1 or str(file) in line)
        ]
        for candidates in (exact, other):
            if labels := [word for word in candidates if word != NOTHING]:
                return str(labels[-1])
        return NOTHING if NOTHING in exact else ""

    def _labels_as(self, wanted: str) -> Callable[[Submission], bool]:
        """A test of whether a changed copy gives these letters."""
        files = self.dataset.files
        # Those that the change must alter come first, since most changes fail there.
        order = sorted(range(len(wanted)), key=lambda at: self._said[at] == wanted[at])
        return lambda copy: all(self._own_letter(copy, files[at]) == wanted[at] for at in order)

    def _prints_only(self, program: Submission, line: str, file: DataPath, letter: str) -> bool:
        wanted = line.format(file=file, label=self.task.by_letter[letter].word)
        return without_prompt(_run(program, file)).strip() == wanted

    def _fail_for_line(self, line: str, file: DataPath, letter: str) -> NoReturn:
        run, said = (
            _run(self.submission, file),
            list(zip(self.dataset.files, self._said, strict=True)),
        )
        printed, word = without_prompt(run).strip(), self._word(run, file)
        right = self.task.by_letter[self.dataset.key.labels()[self.dataset.files.index(file)]].word
        reason = (
            f"For {file} it prints {printed[-200:]!r}. It should print one line and nothing else: "
            f"{line.format(file=file, label=right)!r}."
        )

        def has_line_with(label: str) -> bool:
            return line.format(file=file, label=label) in lines_of(printed)

        def works(copy: Submission) -> bool:
            pairs = [(file, letter), *said]
            return all(self._prints_only(copy, line, *pair) for pair in pairs)

        if has_line_with(self.task.by_letter[letter].word):
            mistake = "extra-lines"
        elif word == NOTHING or not (has_line_with(NOTHING) or has_line_with(word)):
            pytest.fail(reason)
        else:
            mistake = "prints-not-returns" if has_line_with(NOTHING) else "misspelt-label"
        finding = self.assignment.finding(mistake)
        if not self.dataset.unseen:
            place = locate(self.submission, finding.id, works)
            example = f"For {file} it prints:"
            finding = replace(finding, example=example, quote=printed[-400:], location=place)
        self.feedback.explain(finding)
        pytest.fail(reason)


def _run(program: Submission, file: DataPath) -> Run:
    return program.run(file, check=False)
