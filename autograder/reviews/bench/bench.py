"""The programs that are measured, and how to run them by hand and through the grader."""

import csv
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from autograder import resources
from autograder.errors import GraderError
from autograder.reviews.bench.timing import Time, timed

REFERENCE = resources.HOME / "fixtures" / "sample_class" / "reference"
LEAN = resources.HOME / "fixtures" / "lean" / "lean_assignment3.py"
PROGRAM = "ref_assignment3.py"


@dataclass
class Bench:
    rubric: Path
    data: Path | None
    corpus: Path
    students: int
    # Removed when the benchmark ends.
    temporary: Path

    def new_folder(self) -> Path:
        """An empty folder."""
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

    def by_hand(self, submission: Path, at_once: int = 1) -> Time:
        """B: the program on the full set, with no grader. Of several at once, the slowest."""
        folders = self.corpus / "pos", self.corpus / "neg"
        command: list[str | Path] = [sys.executable, "-B", submission / PROGRAM, *folders]
        with ThreadPoolExecutor(at_once) as pool:
            return max(pool.map(timed, [command] * at_once))

    def grade(self, path: Path, out: Path | None = None, full_marks: bool = True) -> Time:
        """Through `make grade` where there is a Makefile. A new `out` has nothing cached."""
        out = out or self.new_folder()
        command: list[str | Path] = [sys.executable, "-m", "autograder", "grade", path]
        command += ["--out", out, "--rubric", self.rubric]
        if (resources.HOME / "Makefile").exists() and sys.prefix != sys.base_prefix:
            variables = {"SUBMISSIONS": path, "OUT": out, "RUBRIC": self.rubric, "VENV": sys.prefix}
            command = ["make", "-s", "grade", f"--assume-old={sys.prefix}/ready"]
            command += [f"{name}={value}" for name, value in variables.items()]
        took = timed(command, resources.HOME)
        with (out / "grades.csv").open(encoding="utf-8-sig") as file:
            lost = any(row["auto_score"] != row["auto_max"] for row in csv.DictReader(file))
        if lost and full_marks:
            raise GraderError("A correct program lost points, so the times mean nothing.")
        return took
