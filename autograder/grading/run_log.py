"""The runs that have been made for one student, and how much time is left for more."""

from collections.abc import Callable
from dataclasses import replace

from autograder.rubric.schema import Limits
from autograder.runner.records import Request, Run
from autograder.runner.runner import Runner

# After a run was stopped, the next get this share of the limit: an endless loop is paid for once.
SECOND_CHANCE = 0.2
# A trial gets this many seconds or, if that is more, this many times what the student's run took.
TRIAL_SECONDS, TRIAL_TIMES = 1, 3
# All the trials together get this share of `total_seconds` or, likewise, this many times the run.
TRIALS_SHARE, TRIALS_TIMES = 0.05, 20
# The search for one edit gets this share, if the student's own runs have left it.
SEARCH_SHARE = 0.2


class RunLog:
    """Makes each request once. The work and its mended copies share one, and so `total_seconds`."""

    def __init__(self, runner: Runner, limits: Limits) -> None:
        self.runner = runner
        self.limits = limits
        # Both are by the request's digest. Calling one that is under way waits for it.
        self.done: dict[str, tuple[Request, Run]] = {}
        self.under_way: dict[str, Callable[[], Run]] = {}

    def start(self, request: Request, alone: bool = False) -> Callable[[], Run]:
        """Starts the run unless that has been done, and gives a function that waits for it.

        With `alone`, the runs that are under way end first.
        """
        name = request.digest
        if name in self.done:
            return lambda: self.done[name][1]
        if name in self.under_way:
            return self.under_way[name]
        for earlier in list(self.under_way.values()) if alone else ():
            earlier()
        sizes = [spec.output_mb or self.limits.output_mb for spec in request.specs]
        output_mb = max(sizes, default=self.limits.output_mb)
        wait = self.runner.start(request, self.seconds_for(request), output_mb)

        def finish() -> Run:
            if self.under_way.pop(name, None):
                self.done[name] = request, replace(wait(), unseen=request.unseen)
            return self.done[name][1]

        self.under_way[name] = finish
        return finish

    @property
    def spent(self) -> float:
        """The seconds that the runs have taken so far."""
        return sum(run.seconds for _, run in self.done.values())

    def seconds_for(self, request: Request) -> float:
        """The time limit for this run."""
        usual = self.limits.seconds
        seconds = max((spec.seconds or usual for spec in request.specs), default=usual)
        if any(run.stopped for _, run in self.done.values()) and not request.is_large:
            seconds *= SECOND_CHANCE
        return min(seconds, self.limits.total_seconds - self.spent)


class TrialLog(RunLog):
    """For copies that are tried only to find a line. An edit can make an endless loop, so each
    gets little time, and none of it is taken from the student's own runs."""

    def __init__(self, own: RunLog) -> None:
        super().__init__(own.runner, own.limits)
        self.own = own

    def seconds_for(self, request: Request) -> float:
        usual = max(
            (
                run.seconds
                for like, run in self.own.done.values()
                if (like.program, like.specs) == (request.program, request.specs)
                if not run.stopped
            ),
            default=0,
        )
        total = self.limits.total_seconds
        for_all = max(total * TRIALS_SHARE, min(usual * TRIALS_TIMES, total - self.own.spent))
        return min(max(TRIAL_SECONDS, usual * TRIAL_TIMES), for_all - self.spent)


class ManyTrialsLog(TrialLog):
    """For runs that each try many edits. Their driver stops any one edit that takes too long."""

    def seconds_for(self, request: Request) -> float:
        total = self.limits.total_seconds
        return min(total * SEARCH_SHARE, total - self.own.spent) - self.spent
