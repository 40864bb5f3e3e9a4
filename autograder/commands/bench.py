"""`autograder bench`: grading against B, the same program run by hand on the full set."""

import csv
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from autograder import resources
from autograder.cli import cores
from autograder.commands import student
from autograder.errors import GraderError
from autograder.prepare import prepare

REPEATS = 5
REFERENCE = resources.HOME / "fixtures" / "sample_class" / "reference"


def run(rubric: Path, data: Path | None, students: int) -> None:
    corpus = next((d.root for d in prepare(rubric, data).datasets.values() if d.root), None)
    if corpus is None:
        raise GraderError("The benchmark needs a rubric with the full set.")
    program = next(REFERENCE.glob("*_assignment3.py"))
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)

        def grade(path: Path, out: str) -> tuple[float, float]:
            return timed_grading(path, folder / out, rubric.resolve())

        def by_hand() -> float:
            return timed([sys.executable, "-B", program, corpus / "pos", corpus / "neg"])[0]

        grade(program.parent, "warm-up")
        # A machine's speed drifts, so B is timed afresh beside each measurement.
        pairs = [(by_hand(), grade(program.parent, f"one-{n}")[0]) for n in range(REPEATS)]
        times = sorted(base for base, _ in pairs)
        ratios = sorted(seconds / base for base, seconds in pairs)
        print(f"B, the reference solution by hand: {spread(times)} s; {cores()} cores to use")
        print(f"One submission: {spread(ratios)} B (target: 2.0)")

        for size in sorted({min(students, 30), students}):
            path = make_class(folder / f"class-{size}", program, size)
            before = [by_hand(), by_hand()]
            first, memory = grade(path, f"out-{size}")
            base = median([*before, by_hand(), by_hand()])
            again, _ = grade(path, f"out-{size}")
            each = first * min(cores(), size) / size / base
            print(f"A class of {size}: {each:.2f} B for each student and core (target: 2.6)")
            print(f"  in {first:.0f} s with B at {base:.2f} s; the grader's peak: {memory:.0f} MB")
            print(f"  a regrade: {100 * again / first:.1f}% of the first run (target: 15%)")

        check: list[str | Path] = [sys.executable, make_kit(folder, rubric, data)]
        timed(check)  # its set-up
        times = sorted(timed(check)[0] for _ in range(REPEATS))
        print(f"The kit's public checks: {spread(times)} s (target: about 2)")


def spread(ordered: list[float]) -> str:
    return f"{median(ordered):.2f} ({ordered[0]:.2f} to {ordered[-1]:.2f})"


def timed(command: list[str | Path], folder: Path | None = None) -> tuple[float, float]:
    """Seconds, and the peak memory of the grader's main process in MB."""
    started, peak = time.perf_counter(), 0
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=folder)
    while process.poll() is None:
        with suppress(psutil.Error):
            top = psutil.Process(process.pid)
            for member in (top, *top.children(recursive=True)):
                if "grade" in member.cmdline():
                    peak = max(peak, member.memory_info().rss)
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.5)
    if process.returncode:
        raise GraderError(f"The benchmark's command failed: {command}")
    return time.perf_counter() - started, peak / 1e6


def timed_grading(path: Path, out: Path, rubric: Path) -> tuple[float, float]:
    command: list[str | Path] = [sys.executable, "-m", "autograder", "grade", path]
    command += ["--out", out, "--rubric", rubric]
    if (resources.HOME / "Makefile").exists():
        command = ["make", "-s", "grade", f"SUBMISSIONS={path}", f"OUT={out}", f"RUBRIC={rubric}"]
    measured = timed(command, resources.HOME)
    with (out / "grades.csv").open(encoding="utf-8") as file:
        if any(row["auto_score"] != row["auto_max"] for row in csv.DictReader(file)):
            raise GraderError("The reference solution lost points, so the times mean nothing.")
    return measured


def make_class(path: Path, program: Path, size: int) -> Path:
    for index in range(size):
        copy = shutil.copytree(program.parent, path / f"student-{index}")
        with (copy / program.name).open("a", encoding="utf-8") as file:
            file.write(f"# Copy {index} differs from the others, so no run is shared.\n")
    return path


def make_kit(folder: Path, rubric: Path, data: Path | None) -> Path:
    student.run(rubric, data, folder)
    shutil.unpack_archive(folder / "student_kit.zip", folder / "kit")
    shutil.copytree(REFERENCE, folder / "kit", dirs_exist_ok=True)
    return folder / "kit" / "check.py"
