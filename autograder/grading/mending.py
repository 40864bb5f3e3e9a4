"""Checks a student's work and, if its program stops on public data, a mended copy as well.

autograder.mends is imported only then, so a program that needs no mend pays nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING

import pytest

from autograder.assignment import Assignment
from autograder.dataset import DataPath
from autograder.grading.checked import Checked
from autograder.grading.scoring import mend_wins_anyway, score_items
from autograder.grading.submission import Submission
from autograder.runner.records import Request, Run, is_folder
from autograder.submissions.work import Work

if TYPE_CHECKING:
    from autograder.mends.fault import Argument, Trial
    from autograder.mends.search import Copy, Search

MAX_COPIES_CHECKED = 5
# What a try counts for, against the search's limit, if it is slow.
COST_IF_LARGE, COST_IF_STOPPED = 5, 20
# These may only mean that the program wants its folders in another form.
MAY_BE_THE_PATHS = ("FileNotFoundError", "ZeroDivisionError", "IndexError", "KeyError", "")

Files = Mapping[str, bytes]


@dataclass
class Version:
    """The student's work or a mended copy of it, once the checks have been through it."""

    submission: Submission
    # Each command line that they used on public data, and what came of it.
    runs: list[tuple[Request, Run]] = field(default_factory=list)
    copy: Copy | None = None
    # Whether any run was put off.
    incomplete: bool = False

    @property
    def checked(self) -> Checked:
        return self.submission.feedback.checked

    def lost(self) -> float:
        """The points that its code did not earn, leaving the unseen sets aside."""
        rubric = self.submission.assignment.rubric
        unseen = {spec.id for spec in rubric.datasets if spec.unseen}
        rows = zip(rubric.items, score_items(rubric, self.checked, capped=False), strict=True)
        return sum(
            row.points - row.score
            for item, row in rows
            if row.score is not None and item.check != "write_up" and item.dataset not in unseen
        )

    @property
    def printed(self) -> set[tuple[str, ...]]:
        return {(*map(str, request.arguments), run.stdout) for request, run in self.runs}


class Mender:
    """`make` gives the Submission for some work, and `judge` runs the checks on one."""

    def __init__(
        self,
        assignment: Assignment,
        work: Work,
        make: Callable[[Assignment, Work], Submission],
        judge: Callable[[Submission], None],
    ) -> None:
        self.assignment, self.work, self.make, self.judge = assignment, work, make, judge
        # Shared by every copy, and so is the rubric's limit on their total time.
        self.runs: dict[str, tuple[Request, Run]] = {}
        self.search: Search | None = None
        self.copies_checked = 0
        # Two copies that both run, and print different things.
        self.rivals: list[Copy] = []

    def check(self) -> Checked:
        """What the checks find in the work, with its slips and its mended copy if it has any."""
        original = self.version(None)
        best, *others = self.mend(original)
        rival = next((other for other in others if other.printed != best.printed), None)
        if rival and rival.copy and best.copy:
            self.rivals = [best.copy, rival.copy]
        found = self.found(best)
        # The work as handed in need not go over the large sets if it could not win even so.
        small = {name: each for name, each in self.assignment.datasets.items() if not each.large}
        if found.mended and self.assignment.rubric.slips and original.incomplete:
            checked = self.completed(original, replace(self.assignment, datasets=small))
            if mend_wins_anyway(self.assignment.rubric, with_mends(checked, found)):
                return with_mends(checked, found)
        return with_mends(self.completed(original, self.assignment), found)

    def found(self, best: Version) -> Checked:
        """Only the fields that tell of mends."""
        if not self.search:
            return Checked()

        from autograder.grading import slips

        work, furthest = self.work, self.search.furthest
        if self.rivals:
            first, second = (slips.of(copy, work) for copy in self.rivals)
            return Checked(slips=first, rival_slips=second)
        if not best.copy:
            stop = slips.stop_of(furthest, work) if furthest.mends else ""
            return Checked(slips=slips.of(furthest, work), stops_at=stop)
        if slips.leaves_the_starter(best.copy, best.submission):
            return Checked(slips=slips.of(best.copy, work))
        mended = slips.as_handed_in(self.completed(best, self.assignment), best.copy, work)
        return Checked(slips=slips.of(best.copy, work), mended=mended)

    def submission(self, assignment: Assignment, files: Files, program: str = "") -> Submission:
        work = replace(self.work, files=dict(files), program=program or self.work.program)
        submission = self.make(assignment, work)
        submission.runs = self.runs
        return submission

    def version(self, copy: Copy | None) -> Version:
        """A first pass of the checks, which puts off the runs that should wait for the mends."""
        self.copies_checked += bool(copy)
        submission = self.submission(self.assignment, copy.draft.files if copy else self.work.files)
        version = Version(submission, copy=copy)

        def has_failed() -> bool:
            return any(went_wrong(*each) and not is_large(each[0]) for each in commands(submission))

        def may_run(request: Request) -> bool:
            if not copy and is_large(request) and has_failed():
                version.incomplete = True
                pytest.skip("Put off, since a mended copy may make it needless.")
            # Where runs can pass files to each other, no public one may follow an unseen one.
            wait = request.unseen and not submission.runs_are_separate
            wait = wait and (bool(copy) or any(went_wrong(*each) for each in commands(submission)))
            version.incomplete |= wait
            return not wait

        submission.may_run = may_run
        self.judge(submission)
        version.runs = commands(submission)
        return version

    def completed(self, version: Version, assignment: Assignment) -> Checked:
        if not version.incomplete:
            return version.checked
        again = self.submission(assignment, version.submission.work.files)
        self.judge(again)
        return again.feedback.checked

    def mend(self, version: Version) -> list[Version]:
        """The copies that get furthest. A mended one may reach another slip on other data."""
        failing = any(outcome.state == "failed" for outcome in version.checked.outcomes)
        if not (failing or version.incomplete):
            return [version]
        files = version.submission.work.files | version.submission.portable.respelt
        failed = [request for request, run in version.runs if went_wrong(request, run)]
        # A check's own driver may have made it crash, so a plain run decides.
        request = next((r for r in failed[:2] if went_wrong(r, self.run(r, files))), None)
        if request is None or self.copies_checked >= MAX_COPIES_CHECKED:
            return [version]

        from autograder.mends.edits import Draft
        from autograder.mends.search import Copy, Search

        def by(search: Search) -> list[Copy]:
            return search.run(
                version.copy or Copy(Draft(files)),
                request.program,
                arguments_of(request),
                lambda edited: trial_of(request, self.run(request, edited)),
            )

        self.search = self.search or Search()
        running = by(self.search)
        if rival := [copy for copy in running if copy.trial.stdout != running[0].trial.stdout]:
            self.rivals = [running[0], rival[0]]
        if rival or not running:
            return [version]
        versions = [each for copy in running[:2] for each in self.mend(self.version(copy))]
        # The likeliest mend may itself have made the mistake. Staff decide that, and not points.
        if lost := versions[0].lost():
            known = [copy.draft.files for copy in running[:2]]
            others = [copy for copy in by(Search(thorough=True)) if copy.draft.files not in known]
            better = (v for v in map(self.version, others[:2]) if v.lost() < lost)
            versions += islice(better, 1)
        return versions

    def run(self, request: Request, files: Files) -> Run:
        """A plain run of these files, with the folders in the form that suits them best."""
        submission, runs = self.submission(self.assignment, files, request.program), []
        request = submission.request(request.arguments, None, {})
        for paths in submission.portable.ways_to_pass_folders():
            runs.append(run := submission.begin(request, paths)())
            settled = run.stopped or kind_of(run) not in MAY_BE_THE_PATHS
            if settled or not request.has_folders or not went_wrong(request, run):
                return run if run.opened >= runs[0].opened else runs[0]
        return max(runs, key=lambda run: run.opened)


def with_mends(checked: Checked, found: Checked) -> Checked:
    names = ("slips", "mended", "stops_at", "rival_slips")
    return replace(checked, **{name: getattr(found, name) for name in names})


def commands(submission: Submission) -> list[tuple[Request, Run]]:
    """Each public command line that the checks used, and its best run. The quick ones first."""

    def shape(request: Request) -> object:
        return request.program, [(type(each), is_folder(each)) for each in request.arguments]

    public = [submission.runs[name] for name in submission.asked if name in submission.runs]
    # A set that is not the rubric's must cost nothing, so no slip is looked for on it.
    known = submission.assignment.datasets
    public = [
        (request, run)
        for request, run in public
        if not request.unseen and all(dataset.id in known for dataset in request.datasets)
    ]
    public.sort(key=lambda each: (is_large(each[0]), bool(each[0].driver), went_wrong(*each)))
    shapes = [shape(request) for request, _ in public if not request.driver]
    found: dict[str, tuple[Request, Run]] = {}
    for request, run in public:
        if shape(request) in shapes and (run.stdout or run.crash or not request.driver):
            line = Request({}, request.program, request.arguments)
            found.setdefault(line.digest, (request, run))
    return list(found.values())


def is_large(request: Request) -> bool:
    return bool(request.kept_files) or any(dataset.large for dataset in request.datasets)


def kind_of(run: Run) -> str:
    return run.crash.kind if run.crash else ""


def went_wrong(request: Request, run: Run) -> bool:
    """Whether it crashed, or never looked at what it was given. No small edit cures a timeout."""
    if run.stopped:
        return False
    has_data = any(isinstance(each, DataPath) for each in request.arguments)
    # What a worker process opens is not seen.
    idle = not run.opened and has_data and not (request.has_workers and run.stdout)
    return bool(run.crash or run.kept_asking or idle or (run.exit_code and not run.stdout))


def trial_of(request: Request, run: Run) -> Trial:
    from autograder.mends.fault import NOTHING, STOPPED, Trial

    fault = kind_of(run) or NOTHING * went_wrong(request, run)
    return Trial(
        run.stdout,
        run.opened,
        STOPPED if run.stopped or run.kept_asking else fault,
        run.crash.message if run.crash else "",
        tuple((frame.file, frame.line) for frame in run.crash.frames) if run.crash else (),
        cost=COST_IF_STOPPED if run.stopped else COST_IF_LARGE if is_large(request) else 1,
    )


def arguments_of(request: Request) -> list[Argument]:
    """What the search needs to tell which argument a typed-in path stands for."""
    from autograder.mends.fault import Argument
    from autograder.mends.likeness import words

    found = []
    for each in request.arguments:
        named = isinstance(each, DataPath) and is_folder(each) and each.dataset.called(each.path)
        found.append(Argument(tuple(words(named or "")), is_folder(each)))
    return found
