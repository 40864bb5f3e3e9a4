"""Sets up a scratch copy, runs the child in it, and remembers the run."""

import json
import os
import shutil
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from autograder.dataset import DataPath, Dataset
from autograder.errors import GraderError
from autograder.records import from_json, to_json
from autograder.resources import HOME, PACKAGE
from autograder.rubric.schema import Rubric
from autograder.runner.kept import KeptFile, KeptFiles
from autograder.runner.records import Argument, Report, Request, Run, is_folder
from autograder.runner.tools import Tools, driver_files
from autograder.sandbox.job import MEGABYTE, Job
from autograder.sandbox.sandbox import Sandbox
from autograder.storage import code_digest, digest, write_atomically

REPORT = "home/report.json"
MAX_REPORT_BYTES = 2 * MEGABYTE


class Runner:
    def __init__(self, sandbox: Sandbox, rubric: Rubric, cache: Path | None = None) -> None:
        self.sandbox = sandbox
        self.rubric = rubric
        self.cache = cache
        self.tools = Tools(sandbox, rubric.packages)
        self.kept = KeptFiles(sandbox)
        # Holds the scratch folders of the runs that nobody has waited for.
        self.under_way = ExitStack()

    def close(self) -> None:
        """Ends every run, and removes what was laid out for them."""
        with closing(self.tools), closing(self.kept), self.under_way:
            self.sandbox.close()

    def start(self, request: Request, seconds: float, output_mb: float) -> Callable[[], Run]:
        """Starts the run, unless it is remembered. Call what this gives to wait for it."""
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
        """Lets no run of one student's go on beside the next student's."""
        self.under_way.close()

    def prove_python_starts(self) -> None:
        run = self.perform(Request({"empty.py": b""}, "empty.py"), 60, 1)()
        if not run.reported:
            raise GraderError(
                "Python does not start inside the sandbox. docs/containment.md says how to turn "
                f"off a layer. It said: {run.stderr[-500:]}"
            )

    def perform(self, request: Request, seconds: float, output_mb: float) -> Callable[[], Run]:
        with ExitStack() as stack:
            scratch = stack.enter_context(self.sandbox.scratch())
            job, folders = self.lay_out_job(request, scratch, seconds, output_mb)
            # Opened beforehand, so that the child cannot swap in a link to another file.
            report_file = stack.enter_context((scratch / REPORT).open("w+b"))
            running = self.sandbox.start(job)
            stack.callback(running.cancel)
            cleanup = self.under_way.enter_context(stack.pop_all())

        def wait() -> Run:
            with cleanup:
                outcome = running.wait()
                report = parse_report(report_file.read(MAX_REPORT_BYTES))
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

    def written(self, request: Request, job: Job, work: Path) -> list[KeptFile]:
        given = {work / name: content for name, content in request.files.items()}
        return self.kept.take(Path(job.working_folder), given, request.specs)

    def lay_out_job(
        self, request: Request, scratch: Path, seconds: float, output_mb: float
    ) -> tuple[Job, list[Path]]:
        """The job, and the folders that hold the student's files and the sets."""
        tools, work = self.tools, scratch / "home" / "work"
        entry = tools.entry
        write_files(work, request.files)
        for file in request.kept_files:
            copy = (work / request.program).parent / file.name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file.path, copy)
        roots = {
            dataset.id: self.lay_out(dataset, scratch / f"data{index}")
            for index, dataset in enumerate(request.datasets)
        }
        message = child_request(request, roots) | {
            "program": str(work / request.program),
            "work": str(work),
            "report": str(scratch / REPORT),
            "seconds": seconds,
            "packages": [str(folder) for folder in tools.packages],
            "driver": request.driver and tools.driver(request.driver),
        }
        (scratch / "request.json").write_text(json.dumps(message), encoding="ascii")
        on_disk = [tools.readable(dataset) for dataset in request.datasets if dataset.root]
        job = Job(
            entry=str(entry),
            arguments=[str(scratch / "request.json")],
            scratch=str(scratch),
            writable=str(work.parent),
            working_folder=str((work / request.program).parent),
            readable=[str(path) for path in (*on_disk, *tools.packages)],
            secret=[str(PACKAGE), str(HOME)],
            has_workers=request.has_workers,
            seconds=seconds,
            memory_bytes=int(self.rubric.limits.memory_mb * MEGABYTE),
            output_bytes=int(output_mb * MEGABYTE),
        )
        return job, [work, *roots.values()]

    def lay_out(self, dataset: Dataset, place: Path) -> Path:
        if not dataset.root:
            write_files(place, dataset.contents)
        elif sys.platform == "win32":  # where links need special rights
            return self.tools.readable(dataset)
        else:
            place.symlink_to(self.tools.readable(dataset))
        return place


def child_request(request: Request, roots: dict[str, Path]) -> dict[str, object]:
    def real(path: DataPath) -> str:
        inside = str(path).replace("/", os.sep) if is_folder(path) else path
        return f"{roots[path.dataset.id]}{os.sep}{inside}"

    def passed(argument: Argument) -> str:
        if isinstance(argument, DataPath):
            return real(argument) + os.sep * (request.paths == "slash" and is_folder(argument))
        return argument.name if isinstance(argument, KeptFile) else argument

    return {
        "arguments": list(map(passed, request.arguments)),
        "given": [os.path.normpath(real(p)) for p in request.arguments if isinstance(p, DataPath)],
        "roots": [str(root) for root in roots.values()],
        "options": request.options,
        "paths": request.paths,
        "settings": request.settings,
    }


def parse_report(data: bytes) -> Report:
    try:
        return from_json(data, Report)
    except ValueError:
        return Report()


def write_files(root: Path, files: dict[str, bytes]) -> None:
    for folder in {os.path.dirname(name) for name in files}:
        (root / folder).mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (root / name).write_bytes(content)
