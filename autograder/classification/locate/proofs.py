"""What a changed copy must print or hold, on the quick public sets, to prove a mistake's line."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose.diagnosis import Diagnosis
from autograder.classification.diagnose.format import format_mistakes
from autograder.classification.diagnose.held import Held, find_held
from autograder.classification.diagnose.places import Places
from autograder.classification.diagnose.printed import Reading, readings
from autograder.classification.diagnose.reproduce import fitting, run_test
from autograder.classification.locate.search import kinds_for, locate
from autograder.classification.mixes import without
from autograder.classification.numbers import Numbers, agreeing, close
from autograder.feedback.result import Location
from autograder.grading.submission import Submission
from autograder.runner.records import Run

# A try that is judged by its record takes ten times as long as one judged by its output.
MOST_RECORDED_TRIES = 24

RunCopy = Callable[[Submission, LabelledSet], Run]


class Locator:
    """Finds the lines of the mistakes in a program that prints its numbers."""

    def __init__(self, diagnosis: Diagnosis, run_copy: RunCopy, record_copy: RunCopy) -> None:
        self.diagnosis = diagnosis
        self.facts = diagnosis.facts
        self.task = diagnosis.task
        self.run_copy, self.record_copy = run_copy, record_copy
        self.quick = quick = [each for each in diagnosis.assignment.quick_sets if not each.unseen]
        # The largest first, since it is the likeliest to show that a change does not work.
        self.sets = [each for each in reversed(quick) if diagnosis.printed(each.id)]

    def place_of(self, mistake: str) -> Location | None:
        """Where a named mistake is, if a change there can be shown to make it go away."""
        if self.facts.held and self.facts.is_known and mistake in self.facts.ids:
            return self._place_by_values(mistake)
        if not (self.sets and self.facts.reproduced):
            return None
        is_without = partial(self._is_without, mistake)
        if mistake not in self.facts.ids:
            # Where these sets do not show a mistake, any harmless change would seem to mend it.
            if mistake not in self.diagnosis.format_mistakes_on([each.id for each in self.sets]):
                return None
        elif self._only_extra_sets_show(mistake):
            is_without = partial(self._is_without_on_extra_sets, mistake)
        elif self.facts.ids == [mistake] and not kinds_for(self.diagnosis.assignment, mistake):
            return None  # one_edit.py will try the same guesses, and far more quickly
        return locate(self.diagnosis.submission, mistake, is_without)

    def place_of_unread_file(self) -> Location | None:
        """Where a file's name is used for its text: reading the file there gives a classifier."""

        def labels_rightly(copy: Submission) -> bool:
            held = self._held_by(copy)
            return bool(held and not held.unknown_labels)

        return locate(self.diagnosis.submission, "never-reads", labels_rightly)

    def _place_by_values(self, mistake: str) -> Location | None:
        """The place of a mistake that the program's values show, and not its output."""
        held, rest = self.facts.held, without(self.facts.mix, mistake)

        def results(mix: str) -> list[object]:
            return [(each.matrices(mix), each.numbers(mix)) for each in self.quick]

        def holds_a_new_number(copy: Submission) -> bool:
            """A quick test, which spares most wrong copies the weighing of their values."""
            for each in self.quick:
                if new := {*each.numbers(rest).values()} - {*each.numbers(self.facts.mix).values()}:
                    got = Places(each, self.record_copy(copy, each)).numbers().values()
                    return any(close(n / s, x, 0.006) for n in got for s in (1, 100) for x in new)
            return True

        def is_without(copy: Submission) -> bool:
            if mistake in self.diagnosis.mistakes("metrics") and not holds_a_new_number(copy):
                return False
            now = self._held_by(copy)
            if not (now and held) or now.unknown_labels:
                return False
            return len(now.outputs) >= len(held.outputs) and results(now.mix) == results(rest)

        if results(self.facts.mix) == results(rest):
            return None
        return locate(self.diagnosis.submission, mistake, is_without, MOST_RECORDED_TRIES)

    def _held_by(self, copy: Submission) -> Held | None:
        runs = {dataset.id: self.record_copy(copy, dataset) for dataset in self.quick}
        return find_held(self.diagnosis.assignment.with_only(runs), runs)

    def _only_extra_sets_show(self, mistake: str) -> bool:
        mix, rest = self.facts.mix, without(self.facts.mix, mistake)

        def show_it(sets: list[LabelledSet]) -> bool:
            return any(each.numbers(mix) != each.numbers(rest) for each in sets)

        return not show_it(self.sets) and show_it(self.diagnosis.assignment.extra_sets)

    def _is_without_on_extra_sets(self, mistake: str, copy: Submission) -> bool:
        return all(
            fitting([without(self.facts.mix, mistake)], [run_test(each, self.run_copy(copy, each))])
            for each in (*self.diagnosis.assignment.extra_sets, *self.sets)
        )

    def _is_without(self, mistake: str, copy: Submission) -> bool:
        """Whether the copy prints what the program would, were it not for this mistake."""
        mix = without(self.facts.mix, mistake)
        # Formulas are often written out for each class, and then one change mends one number.
        partly = mistake in self.diagnosis.mistakes("metrics", "printing")
        runs: dict[str, Run] = {}
        # Each reading of the output that fits, and whether its numbers are better than before.
        gains: list[tuple[Reading, bool]] = []
        for dataset in self.sets:
            runs[dataset.id] = self.run_copy(copy, dataset)
            outputs = {name: each.stdout for name, each in runs.items()}
            gains = [
                (reading, gain)
                for reading in map(self._as_precise, readings(outputs, self.task))
                if reading.tokens.keys() == runs.keys() and reading.is_precise
                if (gain := self._gain(reading, mix, partly)) is not None
            ]
            if not gains:
                return False
        reading, gain = gains[0]
        left = set(format_mistakes(reading, runs, self.task))
        before = set(self.diagnosis.format_mistakes)
        return left <= before - {mistake} and (gain or mistake in before)

    def _as_precise(self, reading: Reading) -> Reading:
        """A number such as 0.6 hides its places, but the program as handed in showed them."""
        least = self.facts.reading.fewest_places if self.facts.reading else 0
        return replace(reading, places={name: max(n, least) for name, n in reading.places.items()})

    def _gain(self, reading: Reading, mix: str, partly: bool) -> bool | None:
        """Whether a wrong number became the mix's. None if any became another wrong number."""
        right, same, was_right = (set(self.task.by_name) for _ in range(3))
        for name in reading.tokens:
            got = reading.numbers(name)
            wanted = self.diagnosis.assignment.datasets[name].numbers(mix)
            before: Numbers = self.facts.sets[name].printed or {}
            right &= reading.agreeing(got, wanted)
            same &= reading.agreeing({n: got[n] for n in got if n in before}, before)
            was_right &= agreeing(before, wanted)
        if right | (same if partly else set()) != set(self.task.by_name):
            return None
        return bool(right - was_right)
