"""Finds the one fault of a program that prints numbers: by its values, and by an edit."""

import ast
import json
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose.diagnosis import Diagnosis
from autograder.classification.diagnose.format import format_mistakes
from autograder.classification.diagnose.functions import judge_functions
from autograder.classification.diagnose.printed import readings
from autograder.classification.lecture import CALLS
from autograder.classification.locate.one_edit import OneEditSearch, can_be_searched
from autograder.classification.locate.places import Files
from autograder.classification.locate.proofs import RunCopy
from autograder.classification.locate.screening import RIGHT_ANSWERS, RIGHT_FORMAT, WRONG, Screen
from autograder.classification.locate.search import kinds_for
from autograder.classification.locate.wrong_values import behind_crash
from autograder.classification.mixes import REFERENCE, formula_mixes, ids_of, joined
from autograder.classification.numbers import Numbers
from autograder.classification.observations import MetricTrial
from autograder.classification.record import record_of
from autograder.classification.spelling import ways_to_spell
from autograder.grading.one_fault import Fault, ProvedEdit, ShortfallOf, WrongValue
from autograder.records import converter
from autograder.runner.records import Run


class NumbersFault:
    def __init__(self, diagnosis: Diagnosis, run_copy: RunCopy) -> None:
        self.diagnosis, self.run_copy = diagnosis, run_copy
        self.assignment, self.task = diagnosis.assignment, diagnosis.task
        self.files = Files(diagnosis.submission)
        self.sets = [each for each in self.assignment.quick_sets if not each.unseen]
        self.runs = [diagnosis.seen.runs.get(each.id, Run()) for each in self.sets]

    def find(self, shortfall_of: ShortfallOf) -> Fault:
        """All that can be proved of the fault."""
        seen, failure = self.diagnosis.seen, self.diagnosis.failure
        if seen.redirected or self.diagnosis.suspicion.unproven or not can_be_searched(self.runs):
            return Fault()
        advice = failure.finding.message if failure else ""
        return Fault(self._edit(shortfall_of), self._wrong_value(), advice)

    def _edit(self, shortfall_of: ShortfallOf) -> ProvedEdit | None:
        failure, is_slow = self.diagnosis.failure, self.sets[0].large
        named = [*self._charged, *([failure.mistake.id] if failure else [])]
        known = [kind for mistake in named for kind in kinds_for(self.assignment, mistake)]
        # Where a run is slow, only a wrong metric function can be searched in earnest.
        is_alone = is_slow and bool(self._wrong_metrics())
        has_few = known and not self.diagnosis.mistakes("metrics", "printing")
        if not self._may_be_finished() or (is_slow and not (is_alone or has_few)):
            return None
        # The catalogue places mistakes of format, and each of several mistakes.
        facts = self.diagnosis.facts
        is_explained = facts.reproduced and facts.reading and not failure
        if is_explained and (len(self._charged) > 1 or set(ids_of(facts.mix)) <= self._accepted):
            return None
        metrics = self.diagnosis.functions.values()
        wrong, right = self._wrong_metrics(), {each.name for each in metrics if each.right}
        if (labels_right := self._labels_are_right()) is not None:
            (right if labels_right else wrong).update(self.diagnosis.seen.classifier_steps)
        screens = [self._screen_of_metrics()] if is_alone else list(map(self._screen_on, self.sets))
        search = OneEditSearch(self.diagnosis.submission, screens, wrong, right)
        return search.find(known, shortfall_of, general=is_alone or not is_slow)

    @property
    def _accepted(self) -> set[str]:
        return set(self.assignment.rubric.accept)

    @property
    def _charged(self) -> list[str]:
        """The ids of the named mistakes in the numbers that the rubric does not accept."""
        return [mistake for mistake in self.diagnosis.mistakes() if mistake not in self._accepted]

    def _may_be_finished(self) -> bool:
        """A program that divides nothing, or prints nothing, needs more than a small edit."""
        source = self.diagnosis.submission.source
        divides = any(isinstance(node, ast.Div | ast.FloorDiv) for node in source.nodes)
        return divides and bool({"print", "stdout"} & source.used_names())

    def _screen_of_metrics(self) -> Screen:
        options = {"metrics": {"lists": CALLS, "spellings": ways_to_spell(self.task)}}
        # Each change gives every result of every call, and a run's report has a limit.
        return Screen(
            lambda copy: copy.run(check=False), self._merit_of_metrics, options, changes_in_a_run=40
        )

    def _screen_on(self, dataset: LabelledSet) -> Screen:
        merit = partial(self._merit, self._right_numbers(dataset))
        return Screen(lambda copy: self.run_copy(copy, dataset), merit)

    def _right_numbers(self, dataset: LabelledSet) -> list[Numbers]:
        """What a right program may print, with any mistake that the rubric accepts."""
        singles = formula_mixes(self.task).up_to(1)
        of_formulas = [mix for mix in singles if set(ids_of(mix)) <= self._accepted]
        return [
            dataset.numbers(joined(of_labels, other))
            for of_labels in (REFERENCE, *self.assignment.accepted_ways)
            for other in of_formulas
        ]

    def _merit(self, choices: list[Numbers], outputs: list[str]) -> int:
        output = "".join(outputs)
        for reading in readings({"": output}, self.task):
            got = reading.numbers("")
            is_whole = reading.is_precise and len(got) == len(self.task.outputs)
            if is_whole and any(reading.agree(got, wanted) for wanted in choices):
                mistakes = format_mistakes(reading, {"": Run(stdout=output)}, self.task)
                return RIGHT_ANSWERS if mistakes else RIGHT_FORMAT
        return WRONG

    def _merit_of_metrics(self, outputs: list[str]) -> int:
        with suppress(Exception):  # the output is untrusted, and can be wrong in any way
            trials = converter().structure(json.loads("".join(outputs)), list[MetricTrial])
            judged = judge_functions(trials, self.task.half_a_place, self.task)
            if all(judged[metric].right for metric in self.diagnosis.functions):
                return RIGHT_FORMAT
        return WRONG

    def _wrong_metrics(self) -> set[str]:
        functions = self.diagnosis.functions.values()
        return {each.name for each in functions if each.sure and not each.right}

    def _labels_are_right(self) -> bool | None:
        """Whether the functions that we called give right labels. None if we are not sure."""
        seen, ways = self.diagnosis.seen, (REFERENCE, *self.assignment.accepted_ways)
        if not (seen.labels_sure and all(each.id in seen.labels for each in self.sets)):
            return None
        return any(all(seen.labels[s.id] == s.key.labels(way) for s in self.sets) for way in ways)

    def _wrong_value(self) -> WrongValue | None:
        for dataset, run in zip(self.sets, self.runs, strict=True):
            if run.crash:
                record = record_of(self.diagnosis.seen.recorded.get(dataset.id, Run()))
                if found := behind_crash(self.files, run.crash, record):
                    return found
        if self._labels_are_right() is False:
            return self._the_one_function_among(self.diagnosis.seen.classifier_steps)
        return self._the_one_function_among(self._wrong_metrics())

    def _the_one_function_among(self, wrong: Collection[str]) -> WrongValue | None:
        """A function that gives a wrong result, if it leaves none of the work to another."""
        names = list(filter(self.files.definitions, self.files.with_what_they_use(wrong)))
        return WrongValue(self.files.function_place(names[0])) if len(names) == 1 else None
