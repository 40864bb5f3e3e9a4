"""Sets up a scratch copy, runs the child in it, and remembers the outcome."""

import compileall
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from autograder.assignment import Assignment
from autograder.errors import GraderError
from autograder.resources import HOME, PACKAGE
from autograder.reviews import corpus
from autograder.reviews.dataset import Dataset
from autograder.runner.records import Report, Run
from autograder.sandbox.copies import readable_copy
from autograder.sandbox.job import MEGABYTE, Job
from autograder.sandbox.sandbox import Sandbox
from autograder.storage import cache_folder, code_digest, digest, ensure_folder, write_atomically

MAX_REPORT_BYTES = 2 * MEGABYTE


@dataclass(frozen=True)
class Task:
    files: dict[str, bytes]
    program: str
    # Passed on to observe/child/main.py.
    request: dict[str, Any]
    datasets: Sequence[Dataset] = ()
    has_workers: bool = False


class Tools(NamedTuple):
    child: Path
    packages: list[Path]
    corpus: Path | None


class Stage:
    def __init__(self, sandbox: Sandbox, assignment: Assignment, cache: Path | None = None) -> None:
        self.sandbox = sandbox
        self.rubric = assignment.rubric
        self.corpus_root = next((d.root for d in assignment.datasets.values() if d.root), None)
        self.cache = cache
        self.cleanup = ExitStack()
        self.lock = threading.Lock()
        self.ready: Tools | None = None

    def close(self) -> None:
        self.sandbox.close()
        self.cleanup.close()

    def run(self, task: Task, seconds: float, output_mb: float) -> Run:
        name = digest(
            (task.files, task.program, task.request, [(d.id, d.digest) for d in task.datasets]),
            (output_mb, self.rubric.limits.memory_mb, self.rubric.packages),
            vars(self.sandbox.layers),
            (code_digest("runner", "sandbox"), sys.version),
        )
        path = self.cache / f"{name}.json" if self.cache else None
        # The time limit is not in the name: a run that ended is good under any limit it met.
        if path and (known := recall(path)) and known.seconds <= seconds:
            return known
        run = self.perform(task, seconds, output_mb)
        if not run.report.finished and not run.stopped and run.exit_code:
            self.prove_python_starts()
        # A busy machine can cause a timeout or a kill, so neither is final.
        if path and run.stopped != "timeout" and (run.stopped or run.exit_code >= 0):
            write_atomically(path, msgspec.json.encode(run))
        return run

    def prove_python_starts(self) -> None:
        run = self.perform(Task({"empty.py": b""}, "empty.py", {"task": "run"}), 60, 1)
        if not run.report.finished:
            raise GraderError(
                "Python does not start inside the sandbox. docs/containment.md says how to turn "
                f"off a layer. It said: {run.stderr[-500:]}"
            )

    def tools(self) -> Tools:
        """Made on first use, since a regrade may need none."""
        with self.lock:
            self.ready = self.ready or self.make_tools()
            return self.ready

    def make_tools(self) -> Tools:
        if self.sandbox.layers.user:
            os.umask(0o022)  # that user must be able to read what we lay out
        child = self.cleanup.enter_context(self.sandbox.scratch())
        child.chmod(0o755)
        (child / "_child").mkdir()
        for source in (PACKAGE / "runner" / "child").glob("*.py"):
            shutil.copyfile(source, child / "_child" / source.name)
        compileall.compile_dir(child, quiet=2)
        packages = [install(self.rubric.packages)] if self.rubric.packages else []
        root, as_nobody = self.corpus_root, self.sandbox.layers.user
        if as_nobody:
            packages = [readable_copy(folder) for folder in packages]
            root = root and readable_copy(root, corpus.is_whole)
        return Tools(child, packages, root)

    def perform(self, task: Task, seconds: float, output_mb: float) -> Run:
        tools = self.tools()
        with self.sandbox.scratch() as scratch:
            home = scratch / "home"
            work, report_path = home / "work", home / "report.json"
            write_files(work, task.files)
            request = task.request | {
                "program": str(work / task.program),
                "work": str(work),
                "report": str(report_path),
                "seconds": seconds,
                "packages": [str(folder) for folder in tools.packages],
                "sets": [
                    lay_out(dataset, scratch / f"data{index}", tools)
                    for index, dataset in enumerate(task.datasets)
                ],
            }
            (scratch / "request.json").write_bytes(msgspec.json.encode(request))
            readable = []
            if tools.corpus and any(dataset.root for dataset in task.datasets):
                readable.append(tools.corpus)
            job = Job(
                entry=str(tools.child),
                arguments=[str(scratch / "request.json")],
                scratch=str(scratch),
                writable=str(home),
                working_folder=str((work / task.program).parent),
                readable=[str(path) for path in (*readable, *tools.packages)],
                secret=[str(PACKAGE), str(HOME)],
                has_workers=task.has_workers,
                seconds=seconds,
                memory_bytes=int(self.rubric.limits.memory_mb * MEGABYTE),
                output_bytes=int(output_mb * MEGABYTE),
            )
            # Opened beforehand, so that the child cannot swap in a link to another file.
            with report_path.open("w+b") as report_file:
                outcome = self.sandbox.run(job)
                report = parse_report(report_file.read(MAX_REPORT_BYTES))
        stdout, stderr = (
            t.replace(f"{work}{os.sep}", "") for t in (outcome.stdout, outcome.stderr)
        )
        return Run(stdout, stderr, outcome.exit_code, outcome.stopped, outcome.seconds, report)


def recall(path: Path) -> Run | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Run)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def parse_report(data: bytes) -> Report:
    try:
        return msgspec.json.decode(data, type=Report)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return Report()


def write_files(root: Path, files: dict[str, bytes]) -> None:
    for folder in {os.path.dirname(name) for name in files}:
        (root / folder).mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (root / name).write_bytes(content)


def lay_out(dataset: Dataset, place: Path, tools: Tools) -> dict[str, Any]:
    if not dataset.root:
        write_files(place, dataset.contents)
    elif tools.corpus and sys.platform == "win32":  # where links need special rights
        place = tools.corpus
    elif tools.corpus:
        place.symlink_to(tools.corpus)
    return {
        "id": dataset.id,
        "root": str(place),
        "folders": dataset.folders,
        "reviews": dataset.reviews,
    }


def install(packages: list[str]) -> Path:
    def fill(folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(folder)]
        if subprocess.run([*pip, *packages], check=False).returncode:
            raise GraderError("The rubric's `packages` could not be installed. Check their names.")

    return ensure_folder(cache_folder() / f"packages-{digest(packages, sys.version)}", fill)
