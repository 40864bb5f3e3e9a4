"""The programs that are measured, and how to run them by hand and through the grader."""

import csv
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import mkdtemp

from autograder import resources
from autograder.bench.timing import Time, run_quietly, time_of, timed
from autograder.errors import GraderError
from autograder.resources import cores

REFERENCE = resources.HOME / "fixtures" / "sample_class" / "reference"
LEAN = resources.HOME / "fixtures" / "lean" / "lean_assignment3.py"
PROGRAM = "ref_assignment3.py"


@dataclass
class Bench:
    """What every measurement needs: a grader, its rubric, the full set, and room to work."""

    rubric: Path
    data: Path | None
    corpus: Path
    students: int
    # Removed when the benchmark ends.
    temporary: Path
    # The folder whose grader is timed.
    checkout: Path = resources.HOME

    def in_checkout(self, checkout: Path) -> "Bench":
        """The same benchmark for another checkout, with its own copy of a bundled rubric."""
        rubric = self.rubric
        if rubric.is_relative_to(self.checkout):
            counterpart = checkout / rubric.relative_to(self.checkout)
            rubric = counterpart if counterpart.is_file() else rubric
        return replace(self, checkout=checkout, rubric=rubric)

    def new_folder(self) -> Path:
        """Makes an empty folder."""
        return Path(mkdtemp(dir=self.temporary))

    def submission(self, code: str, place: Path | None = None) -> Path:
        """A student's folder: the reference solution, with this code as its program."""
        folder = place or self.new_folder()
        shutil.copytree(REFERENCE, folder, dirs_exist_ok=True)
        (folder / PROGRAM).write_text(code, encoding="utf-8")
        return folder

    def class_of(self, size: int, code: str) -> Path:
        """A class folder. No two copies are the same, so they share no cached run."""
        folder = self.new_folder()
        for index in range(size):
            self.submission(f"{code}# Copy {index}\n", folder / f"student-{index}")
        return folder

    def by_hand(self, submission: Path) -> Time:
        """B: the time that the program takes on the full set, with no grader."""
        return timed(self._command_for(submission))

    def class_by_hand(self, folder: Path) -> Time:
        """The time that all of a class's programs take with no grader, one on each core."""
        commands = [self._command_for(submission) for submission in sorted(folder.iterdir())]
        with ThreadPoolExecutor(cores()) as pool:
            return time_of(lambda: list(pool.map(run_quietly, commands)))

    def _command_for(self, submission: Path) -> list[str | Path]:
        folders = self.corpus / "pos", self.corpus / "neg"
        return [sys.executable, "-B", submission / PROGRAM, *folders]

    def grade(self, path: Path, out: Path | None = None, full_marks: bool = True) -> Time:
        """Times grading, through `make grade` if there is a Makefile. A new `out` has no cache."""
        out = out or self.new_folder()
        command: list[str | Path] = [sys.executable, "-m", "autograder", "grade", path]
        command += ["--out", out, "--rubric", self.rubric]
        if (self.checkout / "Makefile").exists() and sys.prefix != sys.base_prefix:
            variables = {"SUBMISSIONS": path, "OUT": out, "RUBRIC": self.rubric, "VENV": sys.prefix}
            command = ["make", "-s", "grade", f"--assume-old={sys.prefix}/ready"]
            command += [f"{name}={value}" for name, value in variables.items()]
        took = timed(command, self.checkout)
        with (out / "grades.csv").open(encoding="utf-8-sig") as file:
            lost = any(row["auto_score"] != row["auto_max"] for row in csv.DictReader(file))
        if lost and full_marks:
            raise GraderError("A correct program lost points, so the times mean nothing.")
        return took
