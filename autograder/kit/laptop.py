"""Runs the student's code on their own computer, and says so when that takes a while."""

import sys
import threading
from collections.abc import Callable

from autograder.rubric.schema import Rubric
from autograder.runner.records import Request, Run
from autograder.runner.runner import Runner
from autograder.sandbox.sandbox import Sandbox

QUIET_SECONDS = 2


class LaptopRunner(Runner):
    """It is the student's own code, so the limits are all the containment that it needs."""

    def __init__(self, rubric: Rubric) -> None:
        super().__init__(Sandbox(2, ()), rubric)
        # Modules that the runs could not import.
        self.not_found: set[str] = set()
        self.own_packages = None
        if rubric.packages:  # reading about packages is slow to import
            from autograder.kit.own_packages import OwnPackages

            self.own_packages = OwnPackages(rubric.packages)
            self.tools.packages = self.own_packages.folders

    def how_to_install(self) -> str:
        """What to do, if the runs since the last call lacked one of the rubric's packages."""
        not_found, self.not_found = self.not_found, set()
        return self.own_packages.how_to_install(not_found) if self.own_packages else ""

    def start(self, request: Request, seconds: float, output_mb: float) -> Callable[[], Run]:
        wait = super().start(request, seconds, output_mb)

        def finish() -> Run:
            timer = threading.Timer(QUIET_SECONDS, say_what_runs, (request, seconds))
            timer.start()
            try:
                run = wait()
            finally:
                timer.cancel()
            self.not_found.add(run.crash.missing_module if run.crash else "")
            return run

        return finish


def say_what_runs(request: Request, seconds: float) -> None:
    titles = " and ".join(dataset.spec.title for dataset in request.datasets)
    what = request.options.get("name") or f"the code in {request.program}"
    print(
        f"Still running {what}{f' on {titles}' if titles else ''}. "
        f"It has {seconds:.0f} seconds; Ctrl-C stops it now.",
        file=sys.stderr,
        flush=True,
    )
