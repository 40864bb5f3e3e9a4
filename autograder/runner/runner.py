"""Sets up a scratch copy, runs the child in it, and remembers the run."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from autograder import resources
from autograder.errors import GraderError
from autograder.records import from_json, to_json
from autograder.rubric.schema import Rubric
from autograder.runner.kept import KeptFile, KeptFiles
from autograder.runner.layout import HOME, REPORT, REQUEST, WORK, lay_out
from autograder.runner.records import Report, Request, Run
from autograder.runner.tools import Tools, driver_files
from autograder.sandbox.disk import check_disk
from autograder.sandbox.job import DOES_NOT_START, MEGABYTE, Job
from autograder.sandbox.sandbox import Sandbox
from autograder.storage import code_digest, digest, write_atomically

MAX_REPORT_BYTES = 2 * MEGABYTE


class Runner:
    """Runs student code in a sandbox. With a `cache` folder, no finished run is repeated."""

    def __init__(self, sandbox: Sandbox, rubric: Rubric, cache: Path | None = None) -> None:
        self.sandbox = sandbox
        self.rubric = rubric
        self.cache = cache
        self.tools = Tools(sandbox, rubric.packages)
        self.kept = KeptFiles(sandbox)
        # Holds the scratch folders of the runs that nobody has waited for.
        self.under_way = ExitStack()

    def close(self) -> None:
        """Ends every run, and removes the files that were laid out for runs."""
        with closing(self.tools), closing(self.kept), self.under_way:
            self.sandbox.close()

    def start(self, request: Request, seconds: float, output_mb: float) -> Callable[[], Run]:
        """Starts the run, unless it is cached. Returns a function that waits for the run."""
        if seconds <= 0:
            return lambda: Run(stopped="timeout")
        name = digest(
            (
                request.digest,
                driver_files(request.driver),
                output_mb,
                self.sandbox.layers.describe(),
            ),
            (self.rubric.limits.memory_mb, self.rubric.packages),
            (code_digest("runner", "sandbox"), sys.version),
        )
        # Kept files may be large, so they are made again when needed, and never cached.
        path = self.cache / f"{name}.json" if self.cache and not request.keep_files else None
        # The time limit is not in the name: a run that ended is good under any limit it met.
        with suppress(OSError, ValueError):
            if path and (known := from_json(path.read_bytes(), Run)).seconds <= seconds:
                return lambda: known
        wait = self.perform(request, seconds, output_mb)

        def finish() -> Run:
            run = wait()
            if not run.reported and not run.stopped and run.exit_code:
                self.prove_python_starts()
            if path and run.final:
                write_atomically(path, to_json(run))
            return run

        return finish

    def cancel_the_rest(self) -> None:
        """Ends the runs that nobody waited for, so that none goes on beside the next student's."""
        self.under_way.close()

    def prove_python_starts(self) -> None:
        """Raises GraderError if even an empty program fails, which is no student's fault."""
        run = self.perform(Request({"empty.py": b""}, "empty.py"), 60, 1)()
        if not run.reported:
            raise GraderError(f"{DOES_NOT_START} {run.stderr[-500:]}")

    def perform(self, request: Request, seconds: float, output_mb: float) -> Callable[[], Run]:
        """Starts the run without looking in the cache. Returns a function that waits for it."""
        with ExitStack() as stack:
            scratch = stack.enter_context(self.sandbox.scratch())
            folders = [scratch / WORK, *lay_out(request, scratch, self.tools, seconds, stack)]
            job = self.job_for(request, scratch, seconds, output_mb)
            # Opened beforehand, so that the child cannot swap in a link to another file.
            report_file = stack.enter_context((scratch / REPORT).open("w+b"))
            running = self.sandbox.start(job)
            stack.callback(running.cancel)
            # Checking a large set is slow, so the run does not wait for it.
            if self.tools.repair_sets(request.datasets):
                stack.close()
                return self.perform(request, seconds, output_mb)
            cleanup = self.under_way.enter_context(stack.pop_all())

        def wait() -> Run:
            with cleanup:
                outcome = running.wait()
                report = _parse_report(report_file.read(MAX_REPORT_BYTES))
                if report.crash:  # the child keeps a crash out of stderr
                    check_disk(job.scratch, report.crash.message)
                files = self.written(request, job, folders[0]) if request.keep_files else []
            stdout, stderr = outcome.stdout, outcome.stderr
            for folder in folders:  # their names differ from run to run
                stdout, stderr = (t.replace(f"{folder}{os.sep}", "") for t in (stdout, stderr))
            return Run(
                **vars(report),
                stdout=stdout,
                stderr=stderr,
                exit_code=outcome.exit_code,
                stopped=outcome.stopped,
                seconds=outcome.seconds,
                files=files,
            )

        return wait

    def job_for(self, request: Request, scratch: Path, seconds: float, output_mb: float) -> Job:
        """What the sandbox is told of a run: the paths that it may use, and its limits."""
        on_disk = [self.tools.readable(dataset) for dataset in request.datasets if dataset.root]
        return Job(
            entry=str(self.tools.entry),
            arguments=[str(scratch / REQUEST)],
            scratch=str(scratch),
            writable=str(scratch / HOME),
            working_folder=str((scratch / WORK / request.program).parent),
            readable=[str(path) for path in (*on_disk, *self.tools.packages)],
            secret=[str(resources.PACKAGE), str(resources.HOME)],
            has_workers=request.has_workers,
            seconds=seconds,
            memory_bytes=int(self.rubric.limits.memory_mb * MEGABYTE),
            output_bytes=int(output_mb * MEGABYTE),
        )

    def written(self, request: Request, job: Job, work: Path) -> list[KeptFile]:
        """Keeps the files that the program wrote, for later runs."""
        given = {work / name: content for name, content in request.files.items()}
        return self.kept.take(Path(job.working_folder), given, request.specs)


def _parse_report(data: bytes) -> Report:
    """The child's report, or an empty report if the child left none that can be read."""
    try:
        return from_json(data, Report)
    except ValueError:
        return Report()
