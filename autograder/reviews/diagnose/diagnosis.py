"""Everything that the runs show about one submission, for the checks to judge."""

from dataclasses import dataclass, field, replace

from autograder.grading.submission import Submission
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.diagnose.copying import Copying, look_for_copying
from autograder.reviews.diagnose.default_edition import solves_default
from autograder.reviews.diagnose.facts import Facts, gather_facts
from autograder.reviews.diagnose.failures import NO_OUTPUT, Failed, find_failure
from autograder.reviews.diagnose.format import format_mistakes
from autograder.reviews.diagnose.functions import FunctionFacts, judge_functions
from autograder.reviews.key import variants_of
from autograder.reviews.metrics import HALF_A_PLACE, Numbers, metric_of, values
from autograder.reviews.observe import Observations
from autograder.reviews.task import DEFAULT, Task
from autograder.source import Source


@dataclass
class Diagnosis:
    seen: Observations
    facts: Facts
    copying: Copying = field(default_factory=Copying)
    failed: Failed | None = None
    format_mistakes: list[str] = field(default_factory=list)
    functions: dict[str, FunctionFacts] = field(default_factory=dict)
    # Sets on which it only divided by zero, because its classifier never said one class.
    undefined_on: set[str] = field(default_factory=set)
    task: Task = DEFAULT
    solves_default: bool = False

    def printed(self, dataset: str) -> Numbers | None:
        """What it printed for this set, unless that may have been copied."""
        return None if self.copying.unproven else self.facts.sets[dataset].printed

    def format_mistakes_on(self, datasets: list[str]) -> list[str]:
        """Those that its output for these sets has. Another set's may have more."""
        reading = self.facts.reading
        if reading is None:
            return []
        tokens = {name: row for name, row in reading.tokens.items() if name in datasets}
        return format_mistakes(replace(reading, tokens=tokens), self.seen.runs, self.task)

    def unprinted(self, dataset: str) -> Numbers | None:
        """For a set where it printed no numbers: those that its own parts are shown to work out."""
        run, facts = self.seen.runs.get(dataset), self.facts.sets[dataset]
        if run is None:
            return None
        silent = self.failed is not None and self.failed.failure is NO_OUTPUT
        quit_early = not run.reported or (run.called_exit and not run.opened)
        if dataset not in self.undefined_on and not (silent and run.ended_well and not quit_early):
            return None
        if facts.fractions and facts.follows:
            return values(facts.fractions)
        if not (facts.imported and facts.matrix):
            return None
        right = [metric for metric, function in self.functions.items() if function.right]
        numbers = facts.matrix.numbers(self.task.outputs)
        return {name: n for name, n in numbers.items() if metric_of(name) in right}


def diagnose(assignment: ReviewAssignment, submission: Submission, seen: Observations) -> Diagnosis:
    """Matches what was seen against the answer key."""
    rubric, source = assignment.rubric, submission.source
    facts = gather_facts(assignment, seen)
    if not seen.runs:
        return Diagnosis(seen, facts)
    copying = look_for_copying(assignment, facts, seen, source)
    if copying.unproven:
        for each in facts.sets.values():
            each.follows, each.matrix = None, each.matrix if each.imported else None
    undefined_on = {
        name for name in seen.runs if is_undefined(name, facts, seen, source, rubric.task)
    }
    tolerances = [rubric.tolerance(item) for item in rubric.items if item.metric]
    slips = format_mistakes(facts.reading, seen.runs, rubric.task) if facts.reading else []
    mistakes = len(variants_of(facts.mix) + slips) if facts.reproduced else None
    return Diagnosis(
        seen,
        facts,
        copying,
        find_failure(assignment, submission, seen, facts, copying.typed_in, undefined_on),
        slips,
        judge_functions(
            seen.metrics, max([HALF_A_PLACE, rubric.task.half_a_place, *tolerances]), rubric.task
        ),
        undefined_on,
        rubric.task,
        facts.prints_default or solves_default(assignment, seen.default, mistakes),
    )


def is_undefined(name: str, facts: Facts, seen: Observations, source: Source, task: Task) -> bool:
    """The handout does not ask for a guard against a zero denominator."""
    run, each = seen.runs[name], facts.sets[name]
    if not (run.crash and run.crash.kind == "ZeroDivisionError" and each.matrix):
        return False
    numbers = values(each.fractions) if each.fractions else each.matrix.numbers()
    # On the way to an edition's numbers, a program may work out others.
    on_the_way = each.matrix.numbers([*task.outputs, *DEFAULT.outputs]) if task.is_edition else {}
    return None in [*numbers.values(), *on_the_way.values()] and bool(
        run.opened or source.calls_a_stub()
    )
