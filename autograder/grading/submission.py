"""The `submission` fixture: a student's work, to run and to call. Nothing runs until asked for."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder.assignment import Assignment
from autograder.dataset import DataPath, Dataset
from autograder.feedback.result import Finding
from autograder.grading import failures
from autograder.grading.feedback import Feedback
from autograder.grading.portability import PATH_ADVICE, Portable
from autograder.runner.child.call import call_function
from autograder.runner.kept import KeptFile, kept
from autograder.runner.records import Paths, Request, Run
from autograder.runner.runner import Runner
from autograder.submissions.names import example_name
from autograder.submissions.work import Work
from autograder.text import one_line

# After a run was stopped, the next get this share of the limit: an endless loop is paid for once.
SECOND_CHANCE = 0.2
COPY_SECONDS = 1
COPIES_SHARE = 0.05

Rate = Callable[[Run], float]
Driver = Callable[..., Any]


class Submission:
    def __init__(
        self, assignment: Assignment, runner: Runner, work: Work, feedback: Feedback
    ) -> None:
        self.assignment = assignment
        self.runner = runner
        self.work = work
        self.feedback = feedback
        self.portable = Portable(work.files, work.program)
        self.source = self.portable.source
        # How the program gets folders. The first run that is given one settles it.
        self.paths: Paths | None = None
        # Each request is run once.
        self.runs: dict[str, tuple[Request, Run]] = {}
        # What to call to wait for each run that has been started, and not yet waited for.
        self.under_way: dict[str, Callable[[], Run]] = {}
        # Those that this submission asked for. Mended copies share `runs` with it.
        self.asked: list[str] = []
        self.may_run: Callable[[Request], bool] = lambda request: True
        # Whether the current check has run anything on an unseen set.
        self.used_unseen = False
        self.spent_on_copies = 0.0
        # The rubric's `other_programs` that checks have asked for, and the one that they belong to.
        self.others: dict[str, Submission] = {}
        self.main = self
        self.pattern = assignment.rubric.files.program[0]

    def other(self, name: str) -> "Submission":
        """The same work, with one of the rubric's `other_programs` as its program."""
        if name not in self.others:
            work = replace(self.work, program=self.work.programs[name])
            other = self.others[name] = Submission(
                self.assignment, self.runner, work, self.feedback
            )
            other.main, other.runs, other.under_way = self, self.runs, self.under_way
            other.pattern = self.assignment.rubric.files.other_programs[name][0]
        return self.others[name]

    def make_file(self, name: str, made_from: Dataset, write: Callable[[Path], object]) -> KeptFile:
        """A file to pass to `run`, which `write` puts at the path that it is given."""
        path = self.runner.kept.new_path()
        write(path)
        return kept(name, path, [made_from.spec])

    def run(
        self,
        *arguments: object,
        check: bool = True,
        rate: Rate | None = None,
        driver: Driver | None = None,
        keep_files: bool = False,
        **options: Any,
    ) -> Run:
        """Runs the program with these command-line arguments.

        With `check`, a crash fails the check and is explained to the student. `rate` says how
        right a run is, from 0 to 1, which helps to find how the program wants its folders.
        `driver` is a function that runs beside the student's code, and is given `options`.
        With `keep_files`, the run's `files` are what it wrote; each can be another's argument.
        """
        request = self.request(arguments, driver, options, keep_files)
        if self.paths is None and not driver and request.has_folders:
            self.paths = self.choose_paths(request, rate or ran_and_read)
        run = self.begin(request, self.paths or "plain")()
        if check:
            self.require(run)
        return run

    def start(
        self,
        *arguments: object,
        driver: Driver | None = None,
        keep_files: bool = False,
        **options: Any,
    ) -> Callable[[], Run]:
        """Starts a slow run, so that others can go on beside it.

        To wait for it, call what this gives, or `run` with the same arguments.
        """
        request = self.request(arguments, driver, options, keep_files)
        return self.begin(request, self.paths or "plain")

    def call(self, function: str, *arguments: object) -> Any:
        """What one of the student's functions returns. A crash fails the check."""
        self.require(run := self.run_function(function, arguments))
        if not isinstance(run.value, dict) or "returned" not in run.value:
            caller, said = sys._getframe(1), run.safe_to_show().value
            why = said.get("problem", "") if isinstance(said, dict) else "it did not return"
            self.feedback.flag(
                f"{Path(caller.f_code.co_filename).name}, line {caller.f_lineno} could not call "
                f"{function}: {one_line(str(why))}. See whether the check or the student is wrong."
            )
            self.feedback.stop(failures.no_function(function, len(arguments)))
        return run.value["returned"]

    def can_call(self, function: str, *arguments: object) -> bool:
        """False if there is no such function, or it takes other arguments."""
        run = self.run_function(function, arguments)
        return not (run.ended_well and isinstance(run.value, dict) and "problem" in run.value)

    def run_function(self, function: str, arguments: Sequence[object]) -> Run:
        paths = [argument for argument in arguments if isinstance(argument, DataPath)]
        # A file goes as a command-line argument, since only there is its real path known.
        values = [[] if isinstance(argument, DataPath) else [argument] for argument in arguments]
        return self.run(*paths, check=False, driver=call_function, name=function, values=values)

    def try_copy(self, files: dict[str, bytes], *arguments: object) -> Run:
        """Runs an edited copy, briefly. It counts for nothing, and is not explained."""
        request = Portable(files, self.work.program).applied_to(
            self.request(arguments, None, {}), self.paths or "plain"
        )
        limits = self.assignment.rubric.limits
        # Edits can make endless loops, so the copies have a share of the time to themselves.
        seconds = min(COPY_SECONDS, limits.total_seconds * COPIES_SHARE - self.spent_on_copies)
        run = self.runner.start(request, seconds, limits.output_mb)()
        self.spent_on_copies += run.seconds
        return run

    def require(self, run: Run) -> None:
        """Fails the check if this run went wrong, and tells the student where."""
        if not self.work.program:
            self.feedback.stop(self.no_program())
        if run.ended_well and not run.exit_code:
            return
        failure = failures.first_of(
            failures.BEFORE_RUNNING + failures.ANY_CRASH, self.symptoms(run)
        )
        assert failure
        self.feedback.stop(self.describe(failure, run))

    def symptoms(self, run: Run) -> failures.Symptoms:
        """What a failure is recognised by."""
        return failures.Symptoms(run.safe_to_show(), self.source)

    def describe(self, failure: failures.Failure, run: Run) -> Finding:
        """The finding for a failure in this run. Staff are asked to look at it."""
        self.feedback.flag(failure.flag)
        return failures.describe(failure, self.symptoms(run), self.work.files)

    def no_program(self) -> Finding:
        """The finding for a submission that has no program."""
        finding = failures.no_program(self.pattern, self.work.listing)
        if self.main is self:
            self.feedback.flag("No program was found.")
            return finding
        name = example_name(self.pattern)
        self.feedback.flag(f"No program with a name like {name} was found.")
        return replace(finding, title=f"We could not find {name}")

    @property
    def file_name(self) -> str:
        """The program's, among `files`. Empty if there is no program."""
        return self.work.program

    @property
    def files(self) -> dict[str, bytes]:
        """All that a run's folder starts with, by name."""
        return self.work.files

    @property
    def strings(self) -> list[str]:
        """The texts that are typed into the program, and into the files that it imports."""
        return self.source.strings()

    @property
    def is_starter(self) -> bool:
        """Whether the program holds no code but the starter's."""
        own = self.source.lines_not_in(self.assignment.given)
        return bool(self.work.program) and not any(map(str.strip, own))

    @property
    def runs_are_separate(self) -> bool:
        """If not, runs can pass files to each other, so no public one may follow an unseen one."""
        programs = self.main, *self.main.others.values()
        has_workers = any(program.source.has_workers for program in programs)
        return bool(self.runner.sandbox.layers.landlock) and not has_workers

    def request(
        self,
        arguments: Sequence[object],
        driver: Driver | None,
        options: dict[str, Any],
        keep_files: bool = False,
    ) -> Request:
        given = [each if isinstance(each, DataPath | KeptFile) else str(each) for each in arguments]
        request = Request(self.work.files, self.work.program, given, driver, options)
        return replace(request, has_workers=self.source.has_workers, keep_files=keep_files)

    def choose_paths(self, request: Request, rate: Rate) -> Paths:
        """Some programs need a slash after each folder, and others Windows's backslashes."""
        merits: dict[Paths, tuple[int, float, bool]] = {}
        for paths in self.portable.ways_to_pass_folders():
            run = self.begin(request, paths)()
            merits[paths] = run.opened, rate(run), not run.crash
            if run.stopped or rate(run) >= 1:
                break
        best = max(merits, key=lambda paths: merits[paths])
        if best in PATH_ADVICE:
            self.feedback.advice(PATH_ADVICE[best])
        return best

    def begin(self, request: Request, paths: Paths) -> Callable[[], Run]:
        self.main.used_unseen |= request.unseen
        if not self.work.program:
            return Run
        if not self.main.may_run(request):
            return lambda: Run(unseen=True)
        request = self.portable.applied_to(request, paths)
        name = request.digest
        self.main.asked.append(name)
        if name in self.runs:
            return lambda: self.runs[name][1]
        if name in self.under_way:
            return self.under_way[name]
        if request.unseen and not self.runs_are_separate:
            for earlier in list(self.under_way.values()):
                earlier()
        wait = self.runner.start(request, *self.limits_for(request))

        def finish() -> Run:
            if self.under_way.pop(name, None):
                self.runs[name] = request, replace(wait(), unseen=request.unseen)
            return self.runs[name][1]

        self.under_way[name] = finish
        return finish

    def limits_for(self, request: Request) -> tuple[float, float]:
        """Its seconds, and its megabytes of output."""
        limits, specs = self.assignment.rubric.limits, request.specs
        seconds = max((spec.seconds or limits.seconds for spec in specs), default=limits.seconds)
        size = max((spec.output_mb or limits.output_mb for spec in specs), default=limits.output_mb)
        done = [run for _, run in self.runs.values()]
        if any(run.stopped for run in done) and not request.is_large:
            seconds *= SECOND_CHANCE
        return min(seconds, limits.total_seconds - sum(run.seconds for run in done)), size


def ran_and_read(run: Run) -> float:
    return float(run.ended_well and run.opened > 0)
