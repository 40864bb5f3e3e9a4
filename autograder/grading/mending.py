"""Checks a student's work and, if its program stops on public data, a mended copy as well."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise

from autograder.assignment import Assignment
from autograder.grading import slips
from autograder.grading.checked import Checked
from autograder.grading.one_fault import Fault, with_fault
from autograder.grading.plugin import NotRun
from autograder.grading.scoring import mend_wins_anyway, score_items
from autograder.grading.submission import Submission
from autograder.grading.trials import (
    arguments_of,
    command_line,
    commands,
    output_of,
    run_plainly,
    trial_of,
    went_wrong,
)
from autograder.mends.edits import Draft
from autograder.mends.search import Copy, Search
from autograder.runner.records import Request, Run
from autograder.submissions.work import Work

MAX_COPIES_CHECKED = 5
Files = Mapping[str, bytes]


@dataclass
class CheckedCopy:
    """The student's work or a mended copy of it, once the checks have been through it."""

    submission: Submission
    # Each command line that they used on public data, and what came of it.
    runs: list[tuple[Request, Run]] = field(default_factory=list)
    copy: Copy | None = None
    # Whether any run was put off.
    incomplete: bool = False
    # If so: the same files, once they have been checked with every run.
    whole: "CheckedCopy | None" = None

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

    def run(self, like: Request, files: Files) -> Run:
        """Runs a copy with these files, on the arguments of one of this work's runs."""
        return run_plainly(self.submission.copy(files, like.program), like)

    @property
    def printed(self) -> set[tuple[str, ...]]:
        """Each command line, with its output."""
        return {(*command_line(request), output_of(run)) for request, run in self.runs}


class Mender:
    """`make` gives the Submission for some work, and `examine` runs the checks on one."""

    def __init__(
        self,
        assignment: Assignment,
        work: Work,
        make: Callable[[Assignment, Work], Submission],
        examine: Callable[[Submission], None],
    ) -> None:
        self.assignment, self.work, self.make, self.examine = assignment, work, make, examine
        self.search: Search | None = None
        self.copies_checked = 0
        self.on_public: dict[object, CheckedCopy] = {}
        # Two copies that both run, and print different things.
        self.rivals: list[Copy] = []

    def check(self) -> Checked:
        """What the checks find in the work, with its slips and its mended copy if it has any."""
        original = self.first_pass(None)
        best, *others = self.mend(original)
        rival = next((other for other in others if other.printed != best.printed), None)
        if rival and rival.copy and best.copy:
            self.rivals = [best.copy, rival.copy]
        found, rubric = self.mends_found(best), self.assignment.rubric
        # Mends that leave a doubt may have misread a single fault.
        if not found.mended or found.mended.flags:
            checked = self.with_fault(self.completed(original))
            if checked.has_one_fault and not self.rivals:
                return checked
            if not found.mended:
                return _with_mends(checked, found)
        assert best.copy
        mended = self.with_fault(self.completed(best))
        found.mended = slips.as_handed_in(mended, best.copy.draft, self.work)
        # The work as handed in need not go over the large sets if it could not win even so.
        small = {name: each for name, each in self.assignment.datasets.items() if not each.large}
        if rubric.slips and original.incomplete and not original.whole:
            checked = self.examined(replace(self.assignment, datasets=small), self.work).checked
            if mend_wins_anyway(rubric, _with_mends(checked, found)):
                return _with_mends(checked, found)
        return _with_mends(self.completed(original).checked, found)

    def with_fault(self, version: CheckedCopy) -> Checked:
        """What the checks found in the work or a mended copy, and what a search adds to that."""
        submission, find = version.submission, version.submission.find_fault
        if not find:
            return version.checked

        def shortfall_of(draft: Draft) -> float:
            return self.on_public_sets(Copy(draft)).lost()

        def check_copy(draft: Draft) -> Checked:
            edited = self.examined(self.assignment, replace(self.work, files=dict(draft.files)))
            return slips.as_handed_in(edited.checked, draft, submission.work)

        def find_fault() -> Fault:
            fault = find(shortfall_of)
            edit, value = fault.edit, fault.wrong_value
            return replace(
                fault,
                edit=edit and replace(edit, place=slips.under_own_name(edit.place, self.work)),
                wrong_value=value
                and replace(value, place=slips.under_own_name(value.place, self.work)),
            )

        return with_fault(self.assignment.rubric, version.checked, find_fault, check_copy)

    def mends_found(self, best: CheckedCopy) -> Checked:
        """A record with only the fields that tell of mends."""
        if not self.search:
            return Checked()
        work, furthest = self.work, self.search.furthest
        if self.rivals:
            first, second = (slips.slips_in(copy, work) for copy in self.rivals)
            return Checked(slips=first, rival_slips=second)
        if not best.copy:
            stop = slips.stop_of(furthest, work) if furthest.mends else ""
            return Checked(slips=slips.slips_in(furthest, work), stops_at=stop)
        if slips.leaves_the_starter(best.copy, best.submission):
            return Checked(slips=slips.slips_in(best.copy, work))
        mended = self.completed(best).checked
        stop = slips.stop_of(best.copy, work) if best.copy.trial.fault else ""
        return Checked(slips=slips.slips_in(best.copy, work), mended=mended, stops_at=stop)

    def first_pass(self, copy: Copy | None) -> CheckedCopy:
        """Checks the work or a copy, but puts off the runs that should wait for the mends."""
        self.copies_checked += bool(copy)
        work = replace(self.work, files=dict(copy.draft.files)) if copy else self.work
        submission = self.make(self.assignment, work)
        version = CheckedCopy(submission, copy=copy)

        def has_failed() -> bool:
            return any(went_wrong(*each) and not each[0].is_large for each in commands(submission))

        def may_run(request: Request) -> bool:
            if not copy and request.is_large and has_failed():
                version.incomplete = True
                raise NotRun("Put off, since a mended copy may make it needless.")
            # Where runs can pass files to each other, no public one may follow an unseen one.
            wait = request.unseen and not submission.runs_are_separate
            wait = wait and (bool(copy) or any(went_wrong(*each) for each in commands(submission)))
            version.incomplete |= wait
            return not wait

        submission.may_run = may_run
        self.examine(submission)
        version.runs = commands(submission)
        return version

    def completed(self, version: CheckedCopy) -> CheckedCopy:
        """The work or a copy, checked with no run put off."""
        if version.incomplete and not version.whole:
            version.whole = self.examined(self.assignment, version.submission.work)
        return version.whole or version

    def examined(self, assignment: Assignment, work: Work) -> CheckedCopy:
        """Some work, checked on an assignment's sets."""
        submission = self.make(assignment, work)
        self.examine(submission)
        return CheckedCopy(submission)

    def mend(self, version: CheckedCopy, given_up: tuple[str, ...] = ()) -> list[CheckedCopy]:
        """The copies that get furthest. A mended one may reach another slip on other data.

        `given_up` are the programs that no mend can bring to their end.
        """
        failing = any(outcome.state == "failed" for outcome in version.checked.outcomes)
        if not (failing or version.incomplete):
            return [version]
        files = version.submission.work.files | version.submission.portable.respelt
        failed = [request for request, run in version.runs if went_wrong(request, run)]
        # However a starter ends, that is no slip of the student's.
        programs = version.submission, *version.submission.others.values()
        given_up += tuple(each.file_name for each in programs if each.is_starter)
        for program in dict.fromkeys(r.program for r in failed if r.program not in given_up):
            own = [request for request in failed if request.program == program][:2]
            # A check's own driver may have made it crash, so a plain run decides.
            request = next((r for r in own if went_wrong(r, version.run(r, files))), None)
            if request and (versions := self.mend_for(request, files, version, given_up)):
                return versions
            given_up += (program,)
        return [version]

    def mend_for(
        self, request: Request, files: Files, version: CheckedCopy, given_up: tuple[str, ...]
    ) -> list[CheckedCopy]:
        """The copies that get through this request or, failing that, one that gets further.

        Empty if two of them disagree.
        """
        if self.copies_checked >= MAX_COPIES_CHECKED:
            return []

        def copies_from(search: Search) -> list[Copy]:
            return search.run(
                version.copy or Copy(Draft(files)),
                request.program,
                arguments_of(request),
                lambda edited: trial_of(request, version.run(request, edited)),
            )

        self.search = self.search or Search()
        running = copies_from(self.search)
        if rival := [copy for copy in running if copy.trial.stdout != running[0].trial.stdout]:
            self.rivals = [running[0], rival[0]]
            return []
        running = [copy for copy in running if self.keeps_the_work(copy)]
        if not running:
            partly_mended = self.best_partial_mend(self.search.furthest_run)
            rest = (*given_up, request.program)
            return self.mend(self.first_pass(partly_mended), rest) if partly_mended else []
        passes = map(self.first_pass, running[:2])
        versions = [each for checked in passes for each in self.mend(checked, given_up)]
        # The likeliest mend may itself have made the mistake. Staff decide that, and not points.
        if lost := versions[0].lost():
            known = [copy.draft.files for copy in running[:2]]
            found = copies_from(Search(thorough=True))
            others = [copy for copy in found if copy.draft.files not in known]
            better = (v for v in map(self.first_pass, others[:2]) if v.lost() < lost)
            versions += islice(better, 1)
        return versions

    def best_partial_mend(self, furthest: Copy) -> Copy | None:
        """The copy on the way to `furthest` that scores best, of those that show more work.

        The last mends on the way may only have turned one crash into another.
        """
        start, *later = furthest.steps_so_far[: 1 + MAX_COPIES_CHECKED]

        def shortfall(copy: Copy) -> tuple[float, bool]:
            # An edit shows the student the line, which leading their folders to ours cannot.
            version = self.on_public_sets(copy)
            return version.lost(), bool(version.checked.led_folders)

        better = [copy for copy in later if shortfall(copy) < shortfall(start)]
        return min(better, key=self.points_lost_by, default=None)

    def keeps_the_work(self, copy: Copy) -> bool:
        """False if a copy runs only because the line that would give an answer was taken out."""
        before_removals = [
            step for step, after in pairwise(copy.steps_so_far) if after.mends[-1].last_resort
        ]
        if not before_removals:
            return True
        checked = self.on_public_sets(copy).checked
        is_finished = not (checked.flags or any(finding.blocks for finding in checked.findings))
        return is_finished or self.points_lost_by(copy) < self.points_lost_by(before_removals[-1])

    def points_lost_by(self, copy: Copy) -> float:
        """The points that a copy loses on the quick public sets, and for its slips."""
        policy = self.assignment.rubric.slips
        count = len(slips.slips_in(copy, self.work))
        version = self.on_public_sets(copy)
        count += bool(version.checked.led_folders)
        return version.lost() + (policy.points_each * count if policy else 0)

    def on_public_sets(self, copy: Copy) -> CheckedCopy:
        """What the checks find in a copy on the quick public sets, which alone may choose mends."""
        files = tuple(copy.draft.files.items())
        if files not in self.on_public:
            quick = {each.id: each for each in self.assignment.quick_sets if not each.unseen}
            assignment = replace(self.assignment, datasets=quick)
            self.on_public[files] = self.examined(assignment, replace(self.work, files=dict(files)))
        return self.on_public[files]


def _with_mends(checked: Checked, found: Checked) -> Checked:
    names = ("slips", "mended", "stops_at", "rival_slips")
    return replace(checked, **{name: getattr(found, name) for name in names})
