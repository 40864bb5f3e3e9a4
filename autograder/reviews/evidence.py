"""What reviews add to the evidence: last year's task, and the reviews for the error analysis."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from autograder.classification.details import ShownExample
from autograder.classification.folder_evidence import FolderEvidence
from autograder.classification.observations import Observations
from autograder.feedback.result import Finding
from autograder.reviews import default_edition
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.cited import cited_reviews
from autograder.reviews.details import ReviewDetails
from autograder.reviews.marks import find_marks
from autograder.runner.records import Run


class ReviewEvidence(FolderEvidence):
    assignment: ReviewAssignment
    # In an edition: the run on a set of the default task, and whether the program prints that
    # task's numbers for a classifier of this one.
    default_run: Run | None = None
    prints_default_outputs = False

    def observe(self) -> Observations:
        seen = super().observe()
        if self.assignment.default_set:
            self.default_run = self.folder_runs.run_extra(self.assignment.default_set)
            if labels := default_edition.labels_behind_outputs(self.assignment, seen.outputs):
                self.prints_default_outputs = True
                return replace(seen, labels=labels, labels_sure=True)
        return seen

    def own_findings(self, part: str) -> list[Finding]:
        return (
            [default_edition.finding(self.assignment.rubric.task)] if self._follows_default else []
        )

    def finish(self) -> None:
        super().finish()
        if self.is_observed:
            for text in self._advice_on_the_analysis():
                self.feedback.advice(text)
            if self._follows_default:
                self.feedback.flag(default_edition.MISTAKE.flag)
                self.submission.find_fault = None  # staff must look, though one edit may do

    def details(self) -> ReviewDetails:
        """The tables, and the missed and the cited reviews with their counted words marked."""
        assignment, details = self.assignment, super().details()
        last = assignment.public_sets[-1]
        # The kit lacks the corpus until it is given one.
        for_practice = any(s.corpus for s in assignment.rubric.datasets) and not last.spec.corpus
        if for_practice and not details.missed:
            details = replace(details, missed_by_handout=[], more_missed=[])
        offered = details.missed + details.missed_by_handout
        marks = find_marks(assignment, self.diagnosis, self.folder_runs, offered + self._cited)
        command = ""
        if offered and assignment.example_to_explain:
            data = "--data PATH " if last.spec.corpus else ""
            command = f"python check.py {data}--explain {offered[0].name.partition('/')[2]}"
        return ReviewDetails(
            sets=details.sets,
            missed=list(map(marks.on, details.missed)),
            missed_by_handout=list(map(marks.on, details.missed_by_handout)),
            more_missed=details.more_missed,
            cited=list(map(marks.on, self._cited)),
            words=assignment.rubric.task.words.all,
            for_practice=for_practice,
            marked_by=marks.by,
            explain_command=command,
        )

    @cached_property
    def _follows_default(self) -> bool:
        diagnosis = self.diagnosis
        if self.prints_default_outputs and not (
            diagnosis.is_reproduced and diagnosis.facts.reading
        ):
            return True
        return default_edition.explains_better(self.assignment, self.default_run, diagnosis)

    @cached_property
    def _cited(self) -> list[ShownExample]:
        text = self.feedback.checked.write_up_text
        return cited_reviews(self.assignment, text, self.diagnosis.own_labels)

    def _advice_on_the_analysis(self) -> Iterator[str]:
        small = [each for each in self.assignment.public_sets if not each.root]
        practice = {path for each in small for path in each.examples}
        if self._cited and all(review.name in practice for review in self._cited):
            yield (
                "Your error analysis names only the short reviews that are for practice. It must "
                "be about real ones, from the full set."
            )
        if self.submission.work.write_up_state == "fine" and not self._cited:
            yield (
                "Your error analysis names no files. Names like 0_9.txt help a reader to find them."
            )
