"""What the benchmark measures. Each function in ROWS prints its own lines."""

import shutil
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import mean, median

from autograder.cli import cores
from autograder.commands import student
from autograder.errors import GraderError
from autograder.prepare import prepare
from autograder.reviews.bench.bench import LEAN, Bench
from autograder.reviews.bench.marking import compare_class_sizes
from autograder.reviews.bench.model import table_and_model
from autograder.reviews.bench.timing import Time, in_b, peak_memory, spread, timed
from autograder.reviews.splits import SplitsAssignment
from autograder.reviews.task import DEFAULT
from autograder.runner.records import Request
from autograder.runner.runner import Runner
from autograder.sandbox.sandbox import Sandbox, wanted_layers

REPEATS = 5
# One lean submission's ratio wanders by more than its margin to the target, so it gets more pairs.
LEAN_REPEATS = 35
# A large class is graded fewer times, so that no more than these are graded in all.
MOST_STUDENTS = 80
# A class evens out a machine's drift, so its B does too: it is the mean of these, before and after.
RUNS_AROUND_A_CLASS = 4
LEAN_CODE = LEAN.read_text(encoding="utf-8")
# As many students clean a review: one character at a time.
SLOW_CODE = LEAN_CODE.replace(
    "review.read().translate(NO_PUNCTUATION)",
    '"".join(char for char in review.read() if char not in string.punctuation)',
)


def empty_run(bench: Bench) -> None:
    """All of a run: laying it out, the layers, the report and clearing up."""
    rubric = prepare(bench.rubric, bench.data).rubric
    ours, bare = [], []
    with closing(Runner(Sandbox(1, wanted_layers()), rubric)) as runner:
        print(f"{cores()} cores; {runner.sandbox.layers.describe()}")
        for _ in range(50):
            bare.append(timed([sys.executable, "-c", "pass"]).clock)
            started = time.perf_counter()
            run = runner.start(Request({"empty.py": b""}, "empty.py"), 10, 1)()
            ours.append(time.perf_counter() - started)
            if not (run.reported and run.ended_well):
                raise GraderError(f"An empty program failed: {run.stderr}")
    ratio = median(one / other for one, other in zip(ours, bare, strict=True))
    print(f"An empty contained run: {ratio:.2f} of `python -c pass` (target: 1)")
    print(f"  {1000 * median(ours):.1f} ms against {1000 * median(bare):.1f} ms")


def one_submission(bench: Bench) -> None:
    """A slow program hides our fixed costs, so the target is for the lean one."""
    for name, code, target, repeats in (
        ("lean", LEAN_CODE, " (target: 1.5)", LEAN_REPEATS),
        ("slow", SLOW_CODE, "", REPEATS),
    ):
        folder = bench.submission(code)
        pairs = [(bench.grade(folder), bench.by_hand(folder)) for _ in range(repeats)]
        print(f"One {name} submission{target}: {in_b(pairs)}")
        print(f"  B is {spread([base.clock for _, base in pairs], 's')}")


def mended(bench: Bench) -> None:
    """A slip at the very end is the dearest: the program as handed in does all its work too."""
    right = bench.submission(LEAN_CODE)
    for name, old, new in (
        ("a colon missing", "def main(argv):", "def main(argv)"),
        ("a name misspelt in its last line", "round(value", "round(valeu"),
    ):
        folder, out = bench.submission(LEAN_CODE.replace(old, new)), bench.new_folder()
        bench.grade(folder, out, full_marks=False)
        if "slip_points" not in (out / "grades.csv").read_text(encoding="utf-8"):
            raise GraderError("A slip was not mended, so the times mean nothing.")
        pairs = [
            (bench.grade(folder, full_marks=False), bench.by_hand(right)) for _ in range(REPEATS)
        ]
        print(f"One submission with {name} (target: 2.5): {in_b(pairs)}")


def whole_class(bench: Bench) -> None:
    """B is taken with the other cores idle, though the class keeps them all busy."""
    size, lean = bench.students, bench.submission(LEAN_CODE)
    folder, at_once = bench.class_of(size, LEAN_CODE), min(cores(), size)

    def by_hand() -> list[Time]:
        return [bench.by_hand(lean) for _ in range(RUNS_AROUND_A_CLASS)]

    pairs, floors, regrades = [], [], []
    with peak_memory() as peak:
        for _ in range(max(1, min(REPEATS, MOST_STUDENTS // size))):
            out = bench.new_folder()
            before, first, after = by_hand(), bench.grade(folder, out), by_hand()
            each = Time(first.clock * at_once / size, first.cpu / size)
            pairs.append((each, Time(*map(mean, zip(*before, *after, strict=True)))))
            floors.append(bench.by_hand(lean, at_once).clock / after[-1].clock)
            regrades.append(100 * bench.grade(folder, out).clock / first.clock)
    print(f"A class of {size}, for each student and core (target: 1.4): {in_b(pairs)}")
    print(f"  by hand, {at_once} at once: {spread(floors, 'B')}")
    print(f"  the last took {first.clock:.0f} s; the largest process held {peak():.0f} MB")
    print(f"A regrade, of the first run (target for 16: 8%): {spread(regrades, '%')}")


def kit(bench: Bench) -> None:
    """The public checks, as a student runs them."""
    dist, folder = bench.new_folder(), bench.new_folder()
    student.run(bench.rubric, bench.data, dist)
    shutil.unpack_archive(dist / "student_kit.zip", folder)
    check: list[str | Path] = [sys.executable, bench.submission(LEAN_CODE, folder) / "check.py"]
    timed(check)  # the first run compiles the kit
    times = [timed(check).clock for _ in range(REPEATS)]
    print(f"The kit's public checks: {spread(times, 's')}")


def marking_page(bench: Bench) -> None:
    """Over HTTP, without the browser's drawing."""
    compare_class_sizes(bench, LEAN_CODE)


ROWS = [empty_run, one_submission, mended, whole_class, kit, marking_page]


def run(rubric: Path, data: Path | None, students: int) -> None:
    """Prints every row."""
    assignment = prepare(rubric, data)
    real = [d for d in assignment.datasets.values() if getattr(d.spec, "corpus", False)]
    corpus = real[0].root if real else None
    if corpus is None:
        raise GraderError("The benchmark needs a rubric with the full set.")
    if getattr(assignment.rubric, "task", DEFAULT).is_edition:
        raise GraderError("The benchmark's programs solve the default task. Use a rubric for that.")
    with tempfile.TemporaryDirectory() as temporary:
        bench = Bench(rubric.resolve(), data, corpus, students, Path(temporary))
        if isinstance(assignment, SplitsAssignment):
            table_and_model(bench, assignment)
            return
        bench.grade(bench.submission(LEAN_CODE))  # what is set up only once is not measured
        for row in ROWS:
            row(bench)
