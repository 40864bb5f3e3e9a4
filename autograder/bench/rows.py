"""What the benchmark measures. Each function in ROWS prints its own lines."""

import shutil
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from autograder.bench.bench import LEAN, Bench
from autograder.bench.marking import compare_class_sizes
from autograder.bench.timing import in_b, peak_memory, spread, timed
from autograder.errors import GraderError
from autograder.prepare import prepare
from autograder.resources import cores
from autograder.runner.records import Request
from autograder.runner.runner import Runner
from autograder.sandbox.sandbox import Sandbox, wanted_layers

REPEATS = 5
# One lean submission's ratio wanders by more than its margin to the target, so it gets more pairs.
LEAN_REPEATS = 35
# A large class is graded fewer times, so that no more than these are graded in all.
MOST_STUDENTS = 80
# As multiples of B.
LEAN_TARGET, CLASS_TARGET = 1.6, 1.5
LEAN_CODE = LEAN.read_text(encoding="utf-8")
# As many students clean a review: one character at a time.
SLOW_CODE = LEAN_CODE.replace(
    "review.read().translate(NO_PUNCTUATION)",
    '"".join(char for char in review.read() if char not in string.punctuation)',
)


def _empty_run(bench: Bench) -> None:
    """Times a whole run of an empty program: its layout, layers, report and clearing up."""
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


def _one_submission(bench: Bench) -> None:
    """Times a lean and a slow submission. The slow one hides fixed costs, so it has no target."""
    for name, code, target, repeats in (
        ("lean", LEAN_CODE, f" (target: {LEAN_TARGET})", LEAN_REPEATS),
        ("slow", SLOW_CODE, "", REPEATS),
    ):
        folder = bench.submission(code)
        pairs = [(bench.grade(folder), bench.by_hand(folder)) for _ in range(repeats)]
        print(f"One {name} submission{target}: {in_b(pairs)}")
        print(f"  B is {spread([base.clock for _, base in pairs], 's')}")


def _mended(bench: Bench) -> None:
    """Times two mends. A slip in the last line costs most, as the unmended program runs too."""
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


def class_repeats(size: int) -> int:
    """How many times a class of this size is graded."""
    return max(1, min(REPEATS, MOST_STUDENTS // size))


def _whole_class(bench: Bench) -> None:
    """Times a class, against the same programs run by hand with every core busy."""
    folder = bench.class_of(bench.students, LEAN_CODE)
    pairs, regrades = [], []
    with peak_memory() as peak:
        for _ in range(class_repeats(bench.students)):
            out = bench.new_folder()
            first = bench.grade(folder, out)
            pairs.append((first, bench.class_by_hand(folder)))
            regrades.append(100 * bench.grade(folder, out).clock / first.clock)
    print(f"A class of {bench.students} (target: {CLASS_TARGET}): {in_b(pairs)}")
    print(f"  B, with every core busy, is {spread([base.clock for _, base in pairs], 's')}")
    print(f"  the last took {first.clock:.0f} s; the largest process held {peak():.0f} MB")
    print(f"A regrade, of the first run (target for 16: 8%): {spread(regrades, '%')}")


def _kit(bench: Bench) -> None:
    """Times the public checks, as a student runs them."""
    dist, folder = bench.new_folder(), bench.new_folder()
    data: list[str | Path] = ["--data", bench.data] if bench.data else []
    build = [sys.executable, "-m", "autograder", "student"]
    timed([*build, "--rubric", bench.rubric, *data, "--out", dist])
    shutil.unpack_archive(dist / "student_kit.zip", folder)
    check: list[str | Path] = [sys.executable, bench.submission(LEAN_CODE, folder) / "check.py"]
    timed(check)  # the first run compiles the kit
    times = [timed(check).clock for _ in range(REPEATS)]
    print(f"The kit's public checks: {spread(times, 's')}")


def _marking_page(bench: Bench) -> None:
    """Times the marking page over HTTP, without the browser's drawing."""
    compare_class_sizes(bench, LEAN_CODE)


ROWS = [_empty_run, _one_submission, _mended, _whole_class, _kit, _marking_page]
