"""Checks a student's work and, if its program stops on public data, a mended copy as well.

autograder.mends is imported only then, so a program that needs no mend pays nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING

from autograder.dataset import DataPath
from autograder.grading.checked import Checked
from autograder.grading.scoring import score_items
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


@dataclass
class Version:
    """The student's work or a mended copy of it, once the checks have been through it."""

    submission: Submission
    # Each command line that they used on public data, and what came of it.
    runs: list[tuple[Request, Run]] = field(default_factory=list)
    copy: Copy | None = None
    # Whether the unseen sets were kept from it.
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
        self, work: Work, make: Callable[[Work], Submission], judge: Callable[[Submission], None]
    ) -> None:
        self.work, self.make, self.judge = work, make, judge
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
        checked = self.completed(original)
        if not self.search:
            return checked

        from autograder.grading import slips

        if self.rivals:
            checked.slips, checked.rival_slips = (slips.of(c, self.work) for c in self.rivals)
        elif best.copy:
            checked.slips = slips.of(best.copy, self.work)
            if not slips.leaves_the_starter(best.copy, best.submission):
                checked.mended = slips.as_handed_in(self.completed(best), best.copy, self.work)
        elif (furthest := self.search.furthest).mends:
            checked.slips = slips.of(furthest, self.work)
            checked.stops_at = slips.stop_of(furthest, self.work)
        return checked

    def submission(self, files: Mapping[str, bytes], program: str) -> Submission:
        submission = self.make(replace(self.work, files=dict(files), program=program))
        submission.runs = self.runs
        return submission

    def version(self, copy: Copy | None) -> Version:
        """Where runs can pass files to each other, the unseen sets wait until mending is over."""
        files = copy.draft.files if copy else self.work.files
        self.copies_checked += bool(copy)
        version = Version(self.submission(files, self.work.program), copy=copy)
        submission = version.submission

        def may_see_unseen() -> bool:
            if not submission.runs_are_separate:
                failed = any(went_wrong(*each) for each in commands(submission))
                version.incomplete |= bool(copy or failed)
            return not version.incomplete

        submission.may_see_unseen = may_see_unseen
        self.judge(submission)
        version.runs = commands(submission)
        return version

    def completed(self, version: Version) -> Checked:
        if not version.incomplete:
            return version.checked
        again = self.submission(version.submission.work.files, self.work.program)
        self.judge(again)
        return again.feedback.checked

    def mend(self, version: Version) -> list[Version]:
        """The copies that get furthest. A mended one may reach another slip on other data."""
        if all(outcome.state != "failed" for outcome in version.checked.outcomes):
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

    def run(self, request: Request, files: Mapping[str, bytes]) -> Run:
        """A plain run of these files, with the folders in the form that suits them best."""
        submission, runs = self.submission(files, request.program), []
        request = submission.request(request.arguments, None, {})
        for paths in submission.portable.ways_to_pass_folders():
            runs.append(run := submission.begin(request, paths)())
            settled = run.stopped or kind_of(run) not in MAY_BE_THE_PATHS
            if settled or not request.has_folders or not went_wrong(request, run):
                return run if run.opened >= runs[0].opened else runs[0]
        return max(runs, key=lambda run: run.opened)


def commands(submission: Submission) -> list[tuple[Request, Run]]:
    """Each public command line that the checks used, and its first run. The quick ones first."""

    def shape(request: Request) -> object:
        return request.program, [(type(each), is_folder(each)) for each in request.arguments]

    public = [submission.runs[name] for name in submission.asked if name in submission.runs]
    public = [(request, run) for request, run in public if not request.unseen]
    shapes = [shape(request) for request, _ in public if not request.driver]
    found: dict[str, tuple[Request, Run]] = {}
    for request, run in sorted(public, key=lambda each: (is_large(each[0]), bool(each[0].driver))):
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
