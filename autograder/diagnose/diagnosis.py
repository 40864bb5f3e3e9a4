"""Everything that the observations show about one submission, for the checks to judge."""

from dataclasses import dataclass, field

from autograder.assignment import Assignment
from autograder.diagnose.copying import look_for_copying
from autograder.diagnose.failures import NO_PROGRAM
from autograder.diagnose.functions import FunctionFacts, judge_functions
from autograder.diagnose.numbers import Account, SetFacts, account_for
from autograder.diagnose.reproduce import divided_by_zero, ended_well
from autograder.diagnose.slips import SLIPS
from autograder.diagnose.trouble import Trouble, find_trouble
from autograder.diagnose.write_up import WriteUp, read_write_up
from autograder.reviews.metrics import HALF_A_PLACE, POSITIONS, agreeing, values
from autograder.runner.records import Observations, Run
from autograder.source import Source
from autograder.submissions.work import Work
from autograder.text import one_line

MIN_WORDS_OF_AN_ATTEMPT = 20


@dataclass
class Diagnosis:
    account: Account
    write_up: WriteUp
    trouble: Trouble | None = None
    slips: list[str] = field(default_factory=list)
    functions: dict[str, FunctionFacts] = field(default_factory=dict)
    # For sets with no printed numbers: which of the five the program's own parts get right.
    vouched: dict[str, list[bool]] = field(default_factory=dict)
    # Sets on which it only divided by zero, because its classifier never said one class.
    excused: set[str] = field(default_factory=set)
    # Its right numbers on published sets may have been copied.
    unproven: bool = False
    attempted: bool = False
    # Its numbers appear only when its own paths are led to the given folders.
    redirected: bool = False

    @property
    def ids(self) -> list[str]:
        failure = [self.trouble.failure.id] if self.trouble and self.trouble.failure.id else []
        return [*failure, *self.account.ids, *self.slips]


def diagnose(assignment: Assignment, work: Work, source: Source, seen: Observations) -> Diagnosis:
    if not work.program:
        account = Account({dataset: SetFacts() for dataset in assignment.datasets})
        write_up = read_write_up(assignment, work, account.sets)
        return Diagnosis(account, write_up, no_program(assignment, work))
    account = account_for(assignment, seen)
    copying = look_for_copying(assignment, account, seen, source)
    if copying.unproven:
        for facts in account.sets.values():
            facts.follows, facts.matrix = None, facts.matrix if facts.imported else None
    excused = {name for name in seen.runs if is_excused(name, account, seen, source)}
    trouble = find_trouble(assignment, work, source, seen, account, copying.shown, excused)
    rubric = assignment.rubric
    tolerances = [rubric.tolerance(item) for item in rubric.items if item.metric]
    functions = judge_functions(seen.metrics, max([HALF_A_PLACE, *tolerances]))
    outputs = {name: without_prompt(run) for name, run in seen.runs.items()}
    reading = account.reading
    diagnosis = Diagnosis(
        account,
        read_write_up(assignment, work, account.sets),
        trouble,
        [name for name, slip in SLIPS.items() if reading and slip.shown_by(reading, outputs)],
        functions,
        excused=excused,
        unproven=copying.unproven,
        attempted=is_attempt(assignment, source, trouble),
        redirected=seen.paths == "redirected",
    )
    diagnosis.vouched = vouch(diagnosis, seen)
    return diagnosis


def without_prompt(run: Run) -> str:
    """Waiting for input is charged as that, and not again as extra text."""
    return run.stdout.rpartition("\n")[0] if run.report.asked and run.report.crash else run.stdout


def no_program(assignment: Assignment, work: Work) -> Trouble:
    wanted = assignment.rubric.files.program[0].replace("*", "yourNetID")
    found = "These are the files that we found." if work.listing else "We found no files at all."
    listing = [one_line(name) for name in work.listing[:20]] + ["..."] * (len(work.listing) > 20)
    message = f"We looked for a file with a name like {wanted}. {found}"
    return Trouble(NO_PROGRAM, message, detail="\n".join(listing))


def is_excused(name: str, account: Account, seen: Observations, source: Source) -> bool:
    """The handout does not ask for a guard against a zero denominator."""
    run, facts = seen.runs[name], account.sets[name]
    if not divided_by_zero(run) or facts.matrix is None:
        return False
    numbers = values(facts.fractions) if facts.fractions else facts.matrix.numbers()
    return None in numbers and bool(run.report.opened or source.calls_a_stub())


def vouch(diagnosis: Diagnosis, seen: Observations) -> dict[str, list[bool]]:
    """Silence is a slip of format, provided that the work behind the numbers is there."""
    account, trouble = diagnosis.account, diagnosis.trouble
    silent = trouble is not None and trouble.failure.id == "no-output"
    right = {
        position
        for metric, function in diagnosis.functions.items()
        if function.right
        for position in POSITIONS[metric]
    }
    vouched = {}
    for name, run in seen.runs.items():
        facts = account.sets[name]
        quit_early = not run.report.finished or (run.report.called_exit and not run.report.opened)
        eligible = name in diagnosis.excused or (silent and ended_well(run) and not quit_early)
        if eligible and facts.fractions and facts.follows:
            vouched[name] = agreeing(values(facts.fractions), facts.follows)
        elif eligible and facts.imported:
            vouched[name] = [position in right for position in range(5)]
    return vouched


def is_attempt(assignment: Assignment, source: Source, trouble: Trouble | None) -> bool:
    """Enough code of the student's own, whether or not it works."""
    failure = trouble.failure.id if trouble else ""
    starter = {
        line.strip() for data in assignment.starter.values() for line in data.decode().splitlines()
    }
    code = [
        line.partition("#")[0] for line in source.text.splitlines() if line.strip() not in starter
    ]
    enough = sum(len(line.split()) for line in code) >= MIN_WORDS_OF_AN_ATTEMPT
    return enough and failure != "hard-coded-output"
