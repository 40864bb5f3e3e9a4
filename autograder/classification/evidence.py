"""The `evidence` fixture: what a program that prints numbers was seen to do, and what to say of it.

Nothing runs until a check asks. A subclass says how the program is run on a set.
"""

from dataclasses import replace
from functools import cached_property, partial
from typing import NoReturn, cast

import pytest

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.child.alone import call_metrics
from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose.diagnosis import Diagnosis
from autograder.classification.diagnose.facts import Facts, gather_facts
from autograder.classification.diagnose.failures import NEVER_READS, NO_OUTPUT, OWN_FOLDER, TYPED_IN
from autograder.classification.diagnose.functions import judge_functions
from autograder.classification.diagnose.printed import readings
from autograder.classification.explain import findings
from autograder.classification.explain.progress import with_progress
from autograder.classification.lecture import CALLS
from autograder.classification.locate.numbers_fault import NumbersFault
from autograder.classification.locate.places import Files
from autograder.classification.locate.proofs import Locator
from autograder.classification.numbers import Numbers
from autograder.classification.observations import MetricTrial, Observations
from autograder.classification.record import Record, RecordedCall, record_of, recording
from autograder.classification.recorded_runs import add_records, output_settles
from autograder.classification.spelling import ways_to_spell
from autograder.classification.task import METRICS
from autograder.feedback.result import Finding, Location
from autograder.grading.submission import Submission
from autograder.runner.records import Run, value_of
from autograder.text import last_lines

UNEXPLAINED = "No known mistake explains its output. Check that the score is fair."
UNFINISHED = "Not all its numbers were found, printed or held. Check that the score is fair."
UNPROVEN = "It prints published numbers, but fails on unseen {noun}s, so they earned nothing."
# What is said of each part of the work, as a check names it.
FINDINGS = {
    "labels": findings.of_classifier,
    "numbers": findings.of_numbers,
    "format": findings.of_format,
}


class Evidence:
    def __init__(self, submission: Submission) -> None:
        self.submission = submission
        self.feedback = submission.feedback
        self.assignment = cast(ClassificationAssignment, submission.assignment)
        self.task = self.assignment.task
        self._findings: dict[str, list[Finding]] = {}

    # What a subclass supplies.

    def run_on(self, program: Submission, dataset: LabelledSet) -> Run:
        """Runs the student's program, or a changed copy of it, on one set."""
        return program.run(*dataset.arguments, check=False)

    def runs(self) -> dict[str, Run]:
        """The run on each set that is worth running, by the set's id."""
        sets = sorted(self.assignment.datasets.values(), key=lambda each: each.unseen)
        return {each.id: self.run_on(self.submission, each) for each in sets}

    def own_findings(self, part: str) -> list[Finding]:
        """What is wrong with this part of the work, where the assignment knows more than a key."""
        return []

    def observe(self) -> Observations:
        """Makes the runs. Where their output leaves a doubt, it also records them, and then calls
        the function for any metric that the program was not seen to work out."""
        seen, assignment = Observations(self.runs()), self.assignment
        quick = {each.id: seen.runs.get(each.id, Run()) for each in assignment.quick_sets}
        if output_settles(assignment, quick):
            return seen
        add_records(seen.recorded, assignment.quick_sets, partial(self.record_on, self.submission))
        seen.runs |= {name: run for name, run in seen.recorded.items() if name not in seen.runs}
        seen.metrics = self._try_metrics(gather_facts(assignment, seen))
        return seen

    def record_on(self, program: Submission, dataset: LabelledSet) -> Run:
        """Like `run_on`, but it keeps the record of the run."""
        return self.run_on(recording(program), dataset)

    # What the checks ask for.

    @cached_property
    def diagnosis(self) -> Diagnosis:
        """What the runs show. Only all the sets together can name a mistake."""
        seen = self.observe() if self.submission.file_name else Observations()
        diagnosis = Diagnosis(self.assignment, self.submission, seen)
        if self.submission.file_name:
            self.submission.find_fault = lambda lost: NumbersFault(diagnosis, self.run_on).find(
                lost
            )
        return diagnosis

    def diagnose(self, runs: dict[str, Run]) -> Diagnosis:
        """What these runs alone would show, by the ids of their sets."""
        return Diagnosis(self.assignment.with_only(runs), self.submission, Observations(runs))

    def record(self, dataset: LabelledSet) -> Record:
        """The record of the run on one set. It is empty if the output made that needless."""
        return record_of(self.diagnosis.seen.recorded.get(dataset.id, Run()))

    def place_of(self, call: RecordedCall) -> Location | None:
        """The line that made a recorded call, if it is one of the student's."""
        files = Files(self.submission)
        if files.has_line(call.from_file, call.from_line):
            return files.line_place(call.from_file, call.from_line)
        return None

    def numbers_in(self, run: Run) -> Numbers:
        """The numbers that one run printed, by name, in the plainest reading of its output."""
        return next((each.numbers("") for each in readings({"": run.stdout}, self.task)), {})

    def explain(self, part: str) -> None:
        """Tells the student what is wrong with the "labels", the "numbers" or the "format"."""
        if part not in self._findings:
            self._findings[part] = list(map(self._located, FINDINGS[part](self.diagnosis)))
        for finding in [*self.own_findings(part), *self._findings[part]]:
            self.feedback.explain(replace(finding, items=[self.feedback.item]))

    def explain_failure(self) -> None:
        """Tells the student why the program has no numbers of its own, if it has none."""
        failure, suspicion = self.diagnosis.failure, self.diagnosis.suspicion
        if self.diagnosis.seen.redirected and not suspicion.typed_in:
            self.feedback.explain(self.own_folder)
        if failure:
            self.feedback.explain(self._failure_finding)
            if not self._sees_past_the_failure():
                self.feedback.flag(failure.flag)
        if suspicion.typed_in:
            self.feedback.explain(TYPED_IN.finding(self.task.terms, items=[self.feedback.item]))
            self.feedback.flag(TYPED_IN.flag)
        elif suspicion.unproven:
            self.feedback.flag(UNPROVEN.format(noun=self.task.noun))

    def flag_if_unexplained(self) -> None:
        """Asks staff to look, if no known cause accounts for the points that were just lost."""
        diagnosis = self.diagnosis
        has_cause = diagnosis.failure or diagnosis.facts.reproduced or diagnosis.suspicion.unproven
        if not (has_cause or self.own_findings("numbers")):
            self.feedback.flag(UNEXPLAINED if diagnosis.facts.reading else UNFINISHED)

    def require_own_folders(self) -> None:
        """Fails the check if the program works only with its own folders led to ours."""
        if self.diagnosis.seen.redirected:
            self.explain_failure()
            self.feedback.stop(self.own_folder)

    def give_up(self) -> NoReturn:
        """Fails the check for want of numbers to judge."""
        if not self.submission.file_name:
            self.feedback.stop(self.submission.no_program())
        self.explain_failure()
        if self.diagnosis.failure:
            for cause in self.own_findings("numbers"):
                self.feedback.explain(replace(cause, items=[self.feedback.item]))
            self.feedback.stop(self._failure_finding)
        reason = f"Numbers count only if the program also works on other {self.task.noun}s."
        if not self.diagnosis.suspicion.unproven:
            output = self.diagnosis.seen.outputs.get(self.assignment.public_sets[0].id, "")
            finding = self.assignment.finding("numbers-not-found", quote=last_lines(output))
            for cause in self.own_findings("numbers") or [with_progress(finding, self.diagnosis)]:
                self.feedback.explain(replace(cause, items=[self.feedback.item]))
            self.flag_if_unexplained()
            reason = finding.message
        # As a credit's reason it is shown even after a run on an unseen set.
        self.feedback.credit(0, reason)
        pytest.fail(reason)

    @cached_property
    def locator(self) -> Locator:
        """Finds the lines of the named mistakes."""
        return Locator(self.diagnosis, self.run_on, self.record_on)

    @cached_property
    def _failure_finding(self) -> Finding:
        failure = self.diagnosis.failure
        assert failure
        finding = failure.finding
        if failure.mistake is NEVER_READS:
            finding = replace(finding, quote="", location=self.locator.place_of_unread_file())
        # All the work may be there, behind an import that fails only here.
        return finding if finding.id == "missing-module" else with_progress(finding, self.diagnosis)

    @property
    def own_folder(self) -> Finding:
        """The finding for a program whose own folders were led to ours."""
        return OWN_FOLDER.finding(self.task.terms | {"redirected": True}, blocks=True)

    def _try_metrics(self, facts: Facts) -> list[MetricTrial]:
        """Calls the functions alone, for the metrics that were not seen to be worked out.

        If nothing known explains the printed numbers, the others are called too, to find the fault.
        Of those only the wrong ones are kept, since what was printed outranks a right function.
        """
        shown = {*(facts.held.outputs if facts.held else ())}
        shown |= {name for each in facts.sets.values() for name in each.printed or ()}
        left = set(METRICS) - {self.task.by_name[name].metric for name in shown}
        is_unexplained = facts.reading and not facts.reproduced
        if not (left or is_unexplained):
            return []
        options = {"lists": CALLS, "spellings": ways_to_spell(self.task)}
        run = self.submission.driven_by(call_metrics, **options).run(check=False)
        trials = value_of(run, list[MetricTrial]) or []
        if is_unexplained:
            judged = judge_functions(trials, self.task.half_a_place, self.task)
            left |= {metric for metric, function in judged.items() if function.lecture_misses}
        return [trial for trial in trials if trial.metric in left]

    def _located(self, finding: Finding) -> Finding:
        return (
            replace(finding, location=self.locator.place_of(finding.id)) if finding.id else finding
        )

    def _sees_past_the_failure(self) -> bool:
        """Whether all the work could be judged in spite of the failure, so nobody need look."""
        diagnosis, runs = self.diagnosis, self.diagnosis.seen.runs
        if not (diagnosis.failure and all(run.ended_well for run in runs.values())):
            return False
        is_whole = diagnosis.facts.reproduced and all(map(diagnosis.worked_out, runs))
        return diagnosis.failure.mistake is NO_OUTPUT and is_whole
