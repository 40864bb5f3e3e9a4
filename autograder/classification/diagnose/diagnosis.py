"""What the runs show about one program. Each part is worked out when a check first asks for it."""

from dataclasses import replace
from functools import cached_property

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose import typed_in
from autograder.classification.diagnose.facts import gather_facts
from autograder.classification.diagnose.failures import Failure, find_failure
from autograder.classification.diagnose.format import format_mistakes
from autograder.classification.diagnose.functions import MetricFunction, judge_functions
from autograder.classification.formulas import RIGHT
from autograder.classification.mixes import REFERENCE
from autograder.classification.numbers import HALF_A_PLACE, Numbers, agreeing, values
from autograder.classification.observations import Observations
from autograder.classification.task import usual_outputs
from autograder.grading.submission import Submission


class Diagnosis:
    def __init__(
        self, assignment: ClassificationAssignment, submission: Submission, seen: Observations
    ) -> None:
        self.assignment = assignment
        self.task = assignment.task
        self.submission = submission
        self.seen = seen
        self.facts = gather_facts(assignment, seen)
        self.suspicion = typed_in.of_numbers(assignment, self.facts, seen, submission.source)
        if self.suspicion.unproven:
            # Nothing may be concluded from numbers that were perhaps typed in.
            for each in self.facts.sets.values():
                each.follows, each.matrices = None, each.matrices if each.labels else None

    @cached_property
    def failure(self) -> Failure | None:
        """Why the program gave no numbers of its own, or did not run to its end."""
        is_typed_in = self.suspicion.typed_in
        return find_failure(
            self.assignment, self.submission, self.seen, self.facts, is_typed_in, self.undefined_on
        )

    @cached_property
    def undefined_on(self) -> set[str]:
        """The sets on which it only divided by zero, because its classifier never said one class.

        The handout does not ask for a guard against that.
        """
        return set(filter(self._has_undefined_number, self.seen.runs))

    @cached_property
    def functions(self) -> dict[str, MetricFunction]:
        """How the student's function for each metric did, where one could be called."""
        rubric = self.assignment.rubric
        tolerances = [rubric.tolerance(item) for item in rubric.items if item.metric]
        tolerance = max([HALF_A_PLACE, self.task.half_a_place, *tolerances])
        return judge_functions(self.seen.metrics, tolerance, self.task)

    @cached_property
    def format_mistakes(self) -> list[str]:
        """The ids of the mistakes of format, on any set."""
        return self.format_mistakes_on(list(self.seen.runs))

    def format_mistakes_on(self, datasets: list[str]) -> list[str]:
        """The ids of the mistakes of format that the output for these sets has."""
        reading = self.facts.reading
        if reading is None:
            return []
        tokens = {name: row for name, row in reading.tokens.items() if name in datasets}
        return format_mistakes(replace(reading, tokens=tokens), self.seen.runs, self.task)

    def mistakes(self, *stages: str) -> list[str]:
        """The ids of the named mistakes that are in these stages, or in any."""
        stage_of = self.assignment.stage_of
        return [name for name in self.facts.ids if not stages or stage_of(name) in stages]

    @property
    def is_reproduced(self) -> bool:
        """Whether a known mix of mistakes, or of none, gives all the program's numbers."""
        return self.facts.reproduced

    def knows_classifier(self, tolerance: float = 0) -> bool:
        """Whether the output shows the classifier to be the right one, but for named mistakes.

        Where the formulas are wrong in an unknown way, the other numbers can still show that.
        """
        if self.facts.is_known or self.mistakes("classifier"):
            return True
        sets, every = self.assignment.datasets, set(self.task.by_name)
        printed = {n: got for n in sets if sets[n].load_key and (got := self.printed(n))}
        proof = [name for name in self.assignment.unpublished if name in printed]
        if not proof:
            return False
        right = {name: agreeing(got, sets[name].numbers()) for name, got in printed.items()}
        splits = {self.task.by_name[name].split for name in set.intersection(*right.values())}
        is_near = any(
            all(
                agreeing(got, sets[n].numbers(mix), tolerance) == every
                for n, got in printed.items()
            )
            for mix in (REFERENCE, *self.assignment.accepted_ways)
        )
        return splits == set(self.task.splits) or every in map(right.get, proof) or is_near

    @property
    def own_labels(self) -> dict[str, str]:
        """The letters that the program gives, by set, where we are sure of them."""
        labels = {name: each.labels for name, each in self.facts.sets.items() if each.labels}
        return labels if self.facts.labels_sure else {}

    def printed(self, dataset: str) -> Numbers | None:
        """The numbers that it printed for this set, unless they may have been typed in."""
        return None if self.suspicion.unproven else self.facts.sets[dataset].printed

    def worked_out(self, dataset: str) -> Numbers | None:
        """The numbers that it was seen to work out for this set, printed or not."""
        facts = self.facts.sets[dataset]
        if self.suspicion.unproven:
            return None
        if dataset not in self.undefined_on:
            return {**(facts.held or {}), **(facts.printed or {})} or None
        # It cannot get past the division, so its formulas are judged as they are elsewhere.
        if facts.fractions and facts.follows and self.facts.reproduced:
            return values(facts.fractions)
        right = [metric for metric, function in self.functions.items() if function.right]
        outputs = [output for output in self.task.outputs if output.metric in right]
        by_functions = RIGHT.numbers(facts.matrices or {}, outputs if facts.labels else [])
        return {**by_functions, **(facts.held or {}), **(facts.printed or {})}

    def holds(self, metric: str) -> bool:
        """Whether the values that it held show its formula for this metric, right or wrong."""
        names = {output.name for output in self.task.outputs if output.metric == metric}
        names = names or set(self.task.outputs_using(metric))
        held = self.facts.held.outputs if self.facts.held else set()
        # An unfinished program may have one class so far. One that prints has written them all.
        return names <= held if self.facts.reading else bool(names & held)

    def follows(self, dataset: LabelledSet, accepted: tuple[str, ...] = ()) -> Numbers | None:
        """What follows from its own labels, if its formulas had only the accepted mistakes."""
        follows = self.facts.sets[dataset.id].follows
        if not dataset.load_key:
            return follows or self._follows_by_other_sets(dataset, accepted)
        if not (self.facts.is_known and follows):
            return follows
        return dataset.numbers(self.assignment.part(self.facts.mix, "classifier", also=accepted))

    def sound_outputs(self, accepted: tuple[str, ...] = (), tolerance: float = 0) -> set[str]:
        """The outputs that are right, or follow from its labels, on every set that has a key."""
        tolerance, by_set = max(tolerance, self.task.half_a_place), []
        for name, dataset in self.assignment.datasets.items():
            if dataset.load_key and (printed := self.printed(name)):
                targets = filter(None, [self.follows(dataset, accepted), dataset.expected])
                by_set.append(set[str]().union(*(agreeing(printed, t, tolerance) for t in targets)))
        return set.intersection(*by_set) - self.facts.lucky if by_set else set()

    def _follows_by_other_sets(
        self, dataset: LabelledSet, accepted: tuple[str, ...]
    ) -> Numbers | None:
        """No key says what a mistaken classifier predicts here, so the other sets speak for it."""
        printed = self.printed(dataset.id)
        if not (printed and self.assignment.part(self.facts.mix, "classifier", also=accepted)):
            return None
        sound = self.sound_outputs(accepted) & printed.keys()
        return {**dataset.expected, **{name: printed[name] for name in sound}}

    def _has_undefined_number(self, dataset: str) -> bool:
        run, facts = self.seen.runs[dataset], self.facts.sets[dataset]
        if not (run.crash and run.crash.kind == "ZeroDivisionError" and facts.matrices):
            return False
        # On the way to the task's numbers, a program may work out others.
        names = [label.name for label in self.task.labels]
        usual = [output for split in self.task.splits for output in usual_outputs(names, split)]
        numbers = [
            *RIGHT.numbers(facts.matrices, [*self.task.outputs_by_class, *usual]).values(),
            *values(facts.fractions or {}).values(),
        ]
        return None in numbers and bool(run.opened or self.submission.source.calls_a_stub())
