"""Runs the student's code on their own computer, and says so when that takes a while."""

import sys
import threading
import time
from collections.abc import Callable

from autograder.kit.own_packages import OwnPackages
from autograder.rubric.schema import Rubric
from autograder.runner.records import Request, Run
from autograder.runner.runner import Runner
from autograder.sandbox.sandbox import Sandbox

# The longest silence during one run, and during many short ones.
QUIET_SECONDS, QUIET_SECONDS_IN_ALL = 2, 8


class LaptopRunner(Runner):
    """The kit's runner. Students run their own code, so limits are containment enough."""

    def __init__(self, rubric: Rubric) -> None:
        super().__init__(Sandbox(2, ()), rubric)
        self.own_packages = OwnPackages(rubric.packages) if rubric.packages else None
        if self.own_packages:
            self.tools.packages = self.own_packages.folders
        self.begin_check()

    def begin_check(self) -> None:
        """Forgets the runs of the last check."""
        self.runs: list[Run] = []
        self.last_spoke = time.monotonic()

    def how_to_install(self) -> str:
        """What to do, if a run lacked one of the rubric's packages."""
        not_found = [run.crash.missing_module for run in self.runs if run.crash]
        return self.own_packages.how_to_install(not_found) if self.own_packages else ""

    def start(self, request: Request, seconds: float, output_mb: float) -> Callable[[], Run]:
        if self.runs and time.monotonic() - self.last_spoke > QUIET_SECONDS_IN_ALL:
            self.say("Still checking your code, on one small example after another.")
        wait = super().start(request, seconds, output_mb)

        def finish() -> Run:
            timer = threading.Timer(
                QUIET_SECONDS, self.say, [_still_running_message(request, seconds)]
            )
            timer.start()
            try:
                self.runs.append(wait())
            finally:
                timer.cancel()
            return self.runs[-1]

        return finish

    def say(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)
        self.last_spoke = time.monotonic()


def _still_running_message(request: Request, seconds: float) -> str:
    """The message that tells the student which slow run is being waited for."""
    if "changes" in request.options:
        return "Still looking for the line that goes wrong. Your program itself has finished."
    titles = " and ".join(spec.title for spec in request.specs)
    what = request.options.get("name") or f"the code in {request.program}"
    return (
        f"Still running {what}{f' on {titles}' if titles else ''}. "
        f"It has {seconds:.0f} seconds; Ctrl-C stops it now."
    )
