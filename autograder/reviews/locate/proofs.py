"""What an edited program must do, on the small public sets, to prove a mistake's line."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from autograder.grading.submission import Submission
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.dataset import Reviews
from autograder.reviews.diagnose.diagnosis import Diagnosis
from autograder.reviews.diagnose.format import format_mistakes
from autograder.reviews.diagnose.printed import Reading, readings
from autograder.reviews.diagnose.reproduce import printed_by
from autograder.reviews.key import RARE, ids_of, without_rare
from autograder.reviews.locate.search import LineSearch
from autograder.reviews.metrics import Numbers, agreeing
from autograder.runner.records import Run


class Locator:
    """For a program that prints its numbers."""

    def __init__(
        self, assignment: ReviewAssignment, submission: Submission, found: Diagnosis
    ) -> None:
        self.assignment = assignment
        self.submission = submission
        self.found = found
        self.task = assignment.rubric.task
        # The largest first, since it is the likeliest to show that an edit does not work.
        self.sets = [
            dataset
            for dataset in reversed(assignment.public_sets)
            if not dataset.large and found.facts.sets[dataset.id].printed
        ]

    def locate_all(self) -> None:
        """Gives each named mistake its place. For an unnamed one, staff are told what mends it."""
        facts, feedback = self.found.facts, self.submission.feedback
        if not self.sets or self.found.seen.redirected or self.found.copying.unproven:
            return
        # Where these sets do not show a mistake, any harmless edit would seem to mend it.
        of_format = self.found.format_mistakes_on([dataset.id for dataset in self.sets])
        for mistake in [*facts.ids, *of_format] if facts.reproduced else ():
            if mistake not in self.assignment.rubric.accept:
                works = (
                    self.is_without_rare if mistake in RARE else partial(self.is_without, mistake)
                )
                search = LineSearch(self.submission, works)
                feedback.locate(mistake, search.locate(mistake, self.task.places))
        if not (facts.reproduced or self.found.failed):
            place = LineSearch(self.submission, partial(self.is_without, "")).locate(
                "", self.task.places
            )
            if place and place.line:
                feedback.flag(f"One edit gives the right numbers. In {place.file}, {place.edit}")

    def is_without(self, mistake: str, files: dict[str, bytes]) -> bool:
        """Whether these files give what the program would, were it not for this mistake."""
        facts, key = self.found.facts, self.assignment.key
        row = key.rows[key.part(facts.mix, also=tuple(set(ids_of(facts.mix)) - {mistake}))]
        # Formulas are often written out for each class, and then one edit mends one number.
        partly = mistake in key.mistakes and key.mistakes[mistake].stage in ("metrics", "printing")
        runs: dict[str, Run] = {}
        gains: list[tuple[Reading, bool]] = []
        for dataset in self.sets:
            runs[dataset.id] = self.submission.try_copy(files, *dataset.folders)
            outputs = {name: each.stdout for name, each in runs.items()}
            gains = [
                (reading, gain)
                for reading in map(self.as_precise, readings(outputs, self.task))
                if reading.tokens.keys() == runs.keys() and reading.fewest_places >= 2
                if (gain := self.gain(reading, row, partly)) is not None
            ]
            if not gains:
                return False
        reading, gain = gains[0]
        left = set(format_mistakes(reading, runs, self.task))
        before = set(self.found.format_mistakes)
        return left <= before - {mistake} and (gain or mistake in before)

    def as_precise(self, reading: Reading) -> Reading:
        """A number such as 0.6 hides its places, but the program as handed in showed them."""
        before = self.found.facts.reading
        least = before.fewest_places if before else 0
        return replace(reading, places={name: max(n, least) for name, n in reading.places.items()})

    def is_without_rare(self, files: dict[str, bytes]) -> bool:
        """The same, for a mistake that only the rare set shows."""
        rare, mix = self.assignment.rare_set, without_rare(self.found.facts.mix)
        assert rare
        return all(
            printed_by(self.assignment, dataset, self.submission.try_copy(files, *dataset.folders))(
                mix
            )
            for dataset in (rare, *self.sets)
        )

    def gain(self, reading: Reading, row: int, partly: bool) -> bool | None:
        """Whether a wrong number became right. None if any became another wrong number."""
        right, same, was_right = (set(self.task.outputs) for _ in range(3))
        for name in reading.tokens:
            got, wanted = reading.numbers(name), self.assignment.datasets[name].numbers(row)
            before: Numbers = self.found.facts.sets[name].printed or {}
            right &= reading.agreeing(got, wanted)
            same &= reading.agreeing(got, before)
            was_right &= agreeing(before, wanted)
        if right | (same if partly else set()) != set(self.task.outputs):
            return None
        return bool(right - was_right)


def locate_by_labels(
    submission: Submission,
    mistake: str,
    dataset: Reviews,
    said: str,
    wanted: str,
    read: Callable[[Run], str],
) -> None:
    """For a program that labels one review. `wanted` are its labels without the mistake."""
    # Those that the edit must change come first, since most edits fail there.
    order = sorted(range(len(wanted)), key=lambda index: said[index] == wanted[index])
    reviews = dataset.files

    def works(files: dict[str, bytes]) -> bool:
        return all(read(submission.try_copy(files, reviews[at])) == wanted[at] for at in order)

    if said != wanted:
        submission.feedback.locate(mistake, LineSearch(submission, works).locate(mistake, 0))
