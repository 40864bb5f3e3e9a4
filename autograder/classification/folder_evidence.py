"""The evidence for a program that is given a whole set, and prints its numbers."""

import re

from autograder.classification.dataset import LabelledSet
from autograder.classification.details import ClassificationDetails
from autograder.classification.evidence import FINDINGS, Evidence
from autograder.classification.explain.advice import advice
from autograder.classification.explain.missed import missed_examples
from autograder.classification.explain.tables import set_report
from autograder.classification.folder_runs import FolderRuns
from autograder.classification.observations import Observations
from autograder.feedback.result import Slip
from autograder.grading.submission import Submission
from autograder.runner.records import Run

SIGNS_OF_SCORING = re.compile("(?i)accura|precis|recall|csv|glob|listdir|scandir|iterdir|walk")


class FolderEvidence(Evidence):
    def __init__(self, submission: Submission) -> None:
        super().__init__(submission)
        self.folder_runs = FolderRuns(self.assignment, submission)
        self.is_observed = False

    def observe(self) -> Observations:
        seen = self.folder_runs.observe()
        self.is_observed = True
        if seen.redirected:
            name, message = self.submission.file_name, self.own_folder.title
            self.feedback.checked.led_folders = Slip(name, 1, "", "", "typed-in-path", message)
        return seen

    def run_on(self, program: Submission, dataset: LabelledSet) -> Run:
        return self.folder_runs.run_on(program, dataset)

    def record_on(self, program: Submission, dataset: LabelledSet) -> Run:
        return self.folder_runs.recording(program).run(*dataset.arguments, check=False)

    def finish(self) -> None:
        """After the last check: adds to the feedback whatever belongs to no one item."""
        if not self.submission.file_name:
            self.feedback.show(self.details())
        if not self.is_observed:  # no check asked, or the runs were put off
            return
        # A mistake that cost nothing is named all the same, and accounts for no item.
        self.feedback.begin("")
        self.explain_failure()
        for part in FINDINGS:
            self.explain(part)
        for text in advice(self.diagnosis):
            self.feedback.advice(text)
        self.feedback.checked.is_another_assignment = not self._tries_to_score()
        self.feedback.show(self.details())

    def details(self) -> ClassificationDetails:
        """The tables for each public set, and examples for the error analysis."""
        sets, seed = self.assignment.public_sets, self.submission.file_name
        own_labels = self.diagnosis.own_labels.get(sets[-1].id)
        missed, more = missed_examples(sets[-1], own_labels, seed) if seed else ([], [])
        return ClassificationDetails(
            sets=[report for each in sets if (report := set_report(self.diagnosis, each))],
            missed=missed if own_labels else [],
            missed_by_handout=[] if own_labels else missed,
            more_missed=more,
            missed_in=sets[-1].title,
        )

    def _tries_to_score(self) -> bool:
        """Whether anything in the program goes through a folder, or scores the labels."""
        own_code = "\n".join(self.submission.source.lines_not_in(self.assignment.given))
        facts = self.diagnosis.facts
        return bool(facts.reading or facts.held or SIGNS_OF_SCORING.search(own_code))
