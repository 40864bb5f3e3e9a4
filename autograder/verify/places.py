"""Grades a program in each of the three places, in the way that its users there would."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from markupsafe import Markup

from autograder.assignment import Assignment
from autograder.gradebook.copies import write_files
from autograder.grading import engine
from autograder.grading.scoring import score
from autograder.runner.packages import install
from autograder.runner.runner import Runner
from autograder.sandbox.sandbox import Sandbox, wanted_layers
from autograder.source import decode_source, find_imports
from autograder.storage import cache_folder
from autograder.submissions.entries import folder_entries
from autograder.text import last_lines, one_line
from autograder.verify.programs import Verdict

Files = dict[str, bytes]
Grade = Callable[[Files], Verdict]
# What check.py exits with.
KIT_PASSED, KIT_FAILED = 0, 1
SUPPORT = "If a check reads a file, list it under the rubric's `support`, and name it in the check."


@contextmanager
def here(assignment: Assignment) -> Iterator[Grade]:
    """As `autograder grade` does."""
    runner = Runner(Sandbox(2, wanted_layers()), assignment.rubric)
    with tempfile.TemporaryDirectory() as scratch, closing(runner):

        def grade(files: Files) -> Verdict:
            work = engine.work_in(assignment, folder_entries(_only(files, Path(scratch, "work"))))
            result = score(assignment.rubric, "you", engine.check(assignment, runner, work)[0])
            failures = [f"{i.id}: {i.reason}" for i in result.automatic if i.state != "passed"]
            error = " ".join(result.flags) if result.error else ""
            return Verdict(result.auto_score, failures, result.diagnoses, error)

        yield grade


@contextmanager
def in_kit(assignment: Assignment, kit: Files, mistakes: dict[str, str]) -> Iterator[Grade]:
    """With check.py, on a Python that has only the rubric's packages. `mistakes` has the title of
    each that may be named, by id."""
    packages = assignment.rubric.packages
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "kit")
        write_files(folder, {name: kit[name] for name in kit if name not in assignment.starter})

        def grade(files: Files) -> Verdict:
            work = _only(files, folder / "work")
            # Installing needs the network, which building a kit otherwise need not.
            path = str(install(packages)) if packages and _imports_a_package(files) else ""
            settings = {"PYTHONPATH": path, "PYTHONUTF8": "1"}
            done = _python(["-S", "check.py"], folder, settings)
            shutil.rmtree(work)
            words = " ".join(done.stdout.split())
            named = [name for name, title in mistakes.items() if name in words or title in words]
            end = last_lines(done.stdout + done.stderr)
            if done.returncode not in (KIT_PASSED, KIT_FAILED) or "Traceback" in done.stderr:
                return Verdict(None, [], error=f"{end}\n{SUPPORT}")
            return Verdict(None, [end] if done.returncode else [], named)

        yield grade


@contextmanager
def in_package(package: Files) -> Iterator[Grade]:
    """With the package's own copy of the grader, as Gradescope does, but on this Python."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        write_files(root / "source", package)

        def grade(files: Files) -> Verdict:
            _only(files, root / "submission")
            command = ["-m", "autograder.gradescope", "grade", scratch, str(cache_folder())]
            done = _python(command, root / "source", {})
            if done.returncode:
                return Verdict(None, [], error=last_lines(done.stderr, 3))
            results = json.loads((root / "results" / "results.json").read_bytes())
            extra = results["extra_data"]
            failures = [
                f"{test['extra_data']['id']}: {one_line(Markup(test['output']).striptags())}"
                for test in results["tests"]
                if test["status"] != "passed"
            ]
            error = " ".join([*extra["flags"], SUPPORT]) if extra["status"] == "error" else ""
            return Verdict(results["score"], failures, extra["diagnoses"], error)

        yield grade


def _imports_a_package(files: Files) -> bool:
    """Whether this code imports anything besides its own files and the standard library."""
    own = {part for name in files for part in Path(name).with_suffix("").parts}
    texts = [decode_source(code).text for name, code in files.items() if name.endswith(".py")]
    imported = {each.package for text in texts for each in find_imports(text)}
    return bool(imported - own - sys.stdlib_module_names - {""})


def _only(files: Files, folder: Path) -> Path:
    """The folder, which now holds these files and no others."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    write_files(folder, files)
    return folder


def _python(
    arguments: list[str], folder: Path, settings: dict[str, str]
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | settings,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
