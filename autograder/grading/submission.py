"""The `submission` fixture: a student's work, to run and to call. Nothing runs until asked for."""

import copy
import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from autograder.assignment import Assignment
from autograder.dataset import DataPath, Dataset
from autograder.feedback.result import Finding
from autograder.given import own_lines
from autograder.grading import failures
from autograder.grading.checked import Checked
from autograder.grading.feedback import Feedback
from autograder.grading.mistake import first_that_fits
from autograder.grading.one_fault import Fault, ShortfallOf
from autograder.grading.portability import PATH_ADVICE, Portable
from autograder.grading.run_log import ManyTrialsLog, RunLog, TrialLog
from autograder.runner.child.call import call_all, call_each
from autograder.runner.kept import KeptFile, kept
from autograder.runner.records import Call, Calls, Paths, Request, Run, value_of
from autograder.submissions.names import example_name
from autograder.submissions.work import Work
from autograder.text import one_line

Rate = Callable[[Run], float]
Driver = Callable[..., Any]


class Submission:
    def __init__(self, assignment: Assignment, log: RunLog, work: Work, feedback: Feedback) -> None:
        self.assignment = assignment
        self.log = log
        self.trials = TrialLog(log)
        self.work = work
        self.feedback = feedback
        self.portable = Portable(work.files, work.program)
        self.source = self.portable.source
        # How the program gets folders. The first run that is given one settles it.
        self.paths: Paths | None = None
        # The digests of the requests that were made of this work, and not of a copy.
        self.asked: list[str] = []
        self.may_run: Callable[[Request], bool] = lambda request: True
        # Whether the current check has run anything on an unseen set.
        self.used_unseen = False
        # The rubric's `other_programs` that checks have asked for, and the one that they belong to.
        self.others: dict[str, Submission] = {}
        self.main = self
        self.pattern = next(iter(assignment.rubric.files.program), "")
        # The driver of each run that names none, and its options.
        self.usual_driver: tuple[Driver | None, dict[str, Any]] = None, {}
        # A check may leave a search here, which is made once all the checks are done.
        self.find_fault: Callable[[ShortfallOf], Fault] | None = None

    def other(self, name: str) -> "Submission":
        """The same work, with one of the rubric's `other_programs` as its program."""
        if name not in self.others:
            work = replace(self.work, program=self.work.programs[name])
            other = self.others[name] = Submission(self.assignment, self.log, work, self.feedback)
            other.main, other.trials = self, self.trials
            other.pattern = self.assignment.rubric.files.other_programs[name][0]
        return self.others[name]

    def copy(
        self, files: Mapping[str, bytes], program: str = "", trial: bool = False
    ) -> "Submission":
        """The work with other files, to run like any submission. Nobody reads its feedback.

        A `trial` only shows something about the work, so it runs as that does, and briefly.
        """
        work = replace(self.work, files=dict(files), program=program or self.work.program)
        log = self.trials if trial else self.log
        changed = Submission(self.assignment, log, work, Feedback(Checked()))
        if trial:
            changed.paths = self.paths or "plain"
        return changed

    def for_many_trials(self) -> "Submission":
        """A trial copy of the work, with the time for runs that each try many edits."""
        trial = self.copy(self.portable.files, trial=True)
        trial.log = ManyTrialsLog(self.log)
        return trial

    def driven_by(self, driver: Driver, **options: Any) -> "Submission":
        """The same submission, but each run that names no driver of its own has this one."""
        driven = copy.copy(self)
        driven.usual_driver = driver, options
        return driven

    def make_file(self, name: str, made_from: Dataset, write: Callable[[Path], object]) -> KeptFile:
        """A file to pass to `run` or `call`, which `write` puts at the path that it is given."""
        path = self.log.runner.kept.new_path()
        write(path)
        return replace(kept(name, path, [made_from.spec]), large=made_from.large)

    def run(
        self,
        *arguments: object,
        check: bool = True,
        rate: Rate | None = None,
        driver: Driver | None = None,
        keep_files: bool = False,
        stdin: str = "",
        **options: Any,
    ) -> Run:
        """Runs the program with these command-line arguments.

        With `check`, a crash fails the check and is explained to the student. `rate` says how
        right a run is, from 0 to 1, which helps to find how the program wants its folders.
        `driver` is a function that runs beside the student's code, and is given `options`.
        With `keep_files`, the run's `files` are what it wrote; each can be another's argument.
        `stdin` is the program's standard input.
        """
        request = self.request(arguments, driver, options, keep_files, stdin)
        if self.paths is None and not request.driver and request.has_folders:
            self.paths = self._choose_paths(request, rate or _ran_and_read)
        run = self.begin(request, self.paths or "plain")()
        if check:
            self.require(run)
        return run

    def start(
        self,
        *arguments: object,
        driver: Driver | None = None,
        keep_files: bool = False,
        stdin: str = "",
        **options: Any,
    ) -> Callable[[], Run]:
        """Starts a slow run, so that others can go on beside it.

        To wait for it, call what this gives, or `run` with the same arguments.
        """
        request = self.request(arguments, driver, options, keep_files, stdin)
        return self.begin(request, self.paths or "plain")

    def call(self, function: str, *arguments: object) -> Any:
        """What one of the student's functions returns. A crash fails the check."""
        run, made = self.call_each(function, [arguments])
        self.require(run)
        if not made.calls:
            caller = sys._getframe(1)
            why = "" if run.unseen else one_line(made.problem)
            self.feedback.flag(
                f"{Path(caller.f_code.co_filename).name}, line {caller.f_lineno} could not call "
                f"{function}: {why or 'it did not return'}. "
                "See whether the check or the student is wrong."
            )
            self.feedback.stop(failures.no_function(function, len(arguments)))
        return made.calls[0].returned

    def can_call(self, function: str, *arguments: object) -> bool:
        """False if there is no such function, or it takes other arguments."""
        run, made = self.call_each(function, [arguments])
        return not (run.ended_well and made.problem)

    def call_each(self, function: str, calls: Sequence[Sequence[object]]) -> tuple[Run, Calls]:
        """Calls a function with each list of arguments, in one run, up to the first crash."""
        files = [each for arguments in calls for each in arguments if _is_file(each)]
        values = [_without_files(arguments) for arguments in calls]
        self.feedback.function = function.rpartition(".")[2]
        run = self.run(*files, check=False, driver=call_each, name=function, calls=values)
        return run, value_of(run, Calls) or Calls()

    def try_call(self, function: str, *arguments: object) -> Call | None:
        """What came of calling a function, or None if that did not return. Nothing fails."""
        return next(iter(self.call_each(function, [arguments])[1].calls), None)

    def try_functions(self, *arguments: object) -> list[Call]:
        """Calls each of the student's functions with these arguments. Gives those that returned."""
        files = filter(_is_file, arguments)
        run = self.run(*files, check=False, driver=call_all, call=_without_files(arguments))
        return (value_of(run, Calls) or Calls()).calls

    def require(self, run: Run, answered: bool = False) -> None:
        """Fails the check if this run went wrong, and tells the student where.

        Once a run has `answered`, its exit code does not matter.
        """
        if not self.work.program:
            self.feedback.stop(self.no_program())
        if run.went_wrong(answered):
            symptoms = failures.Symptoms(run.safe_to_show(), self.source)
            failure = first_that_fits(failures.ANY_FAILURE, symptoms)
            assert failure
            self.feedback.flag(failure.flag)
            self.feedback.stop(failures.describe(failure, symptoms, self.work.files))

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
        """The program's name among `files`. Empty if there is no program."""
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
        """Whether the program holds no code but a starter's. Its helpers may."""
        own = own_lines(self.source.texts[0], self.assignment.given)
        return bool(self.work.program) and not own

    @property
    def runs_are_separate(self) -> bool:
        """Whether runs cannot pass files to each other. If they can, none that is public may
        follow one on an unseen set."""
        programs = self.main, *self.main.others.values()
        has_workers = any(program.source.has_workers for program in programs)
        return bool(self.log.runner.sandbox.layers.landlock) and not has_workers

    def request(
        self,
        arguments: Sequence[object],
        driver: Driver | None,
        options: dict[str, Any],
        keep_files: bool = False,
        stdin: str = "",
    ) -> Request:
        """The request to run this work's program, before it is made portable."""
        given = [each if isinstance(each, DataPath | KeptFile) else str(each) for each in arguments]
        if not isinstance(stdin, str):
            raise TypeError("stdin must be text")
        if driver:
            inspect.signature(driver).bind("the program", **options)
        elif options:
            raise TypeError(f"run() has no keyword {', '.join(options)}")
        else:
            driver, options = self.usual_driver
        request = Request(self.work.files, self.work.program, given, driver, options)
        return replace(
            request, has_workers=self.source.has_workers, keep_files=keep_files, stdin=stdin
        )

    def begin(self, request: Request, paths: Paths) -> Callable[[], Run]:
        """Starts the run, with folders in this form. Gives a function that waits for it."""
        self.main.used_unseen |= request.unseen
        if not self.work.program:
            return Run
        if not self.main.may_run(request):
            return lambda: Run(unseen=True)
        request = self.portable.applied_to(request, paths)
        helpers = [PurePosixPath(name).stem for name in self.source.names[1:]]
        request = replace(request, settings=request.settings | {"helpers": helpers})
        self.main.asked.append(request.digest)
        return self.log.start(request, alone=request.unseen and not self.runs_are_separate)

    def _choose_paths(self, request: Request, rate: Rate) -> Paths:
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


def _ran_and_read(run: Run) -> float:
    return float(run.ended_well and run.opened > 0)


def _is_file(argument: object) -> bool:
    return isinstance(argument, DataPath | KeptFile)


def _without_files(arguments: Sequence[object]) -> list[list[object]]:
    """A file goes on the command line, since only there is its real path known."""
    return [[] if _is_file(argument) else [argument] for argument in arguments]
