"""The benchmark for Assignment 4: grading its reference, against running that by hand."""

import shutil
import sys

from autograder.assignment import Assignment
from autograder.bench.bench import Bench
from autograder.bench.timing import Time, in_b, spread, timed
from autograder.dataset import Dataset
from autograder.rubric.source import RubricFile
from autograder.runner.packages import install

# Each pair takes minutes.
PAIRS = 3


def table_and_model(bench: Bench, assignment: Assignment, real_set: Dataset) -> None:
    """Prints the reference's time. B is Part 1 on the real reviews, then Part 2 on its table."""
    reference = RubricFile(bench.rubric).folder(assignment.rubric.reference, ("reference",))
    python = ["env", f"PYTHONPATH={install(assignment.rubric.packages)}", sys.executable, "-B"]

    def by_hand() -> Time:
        folder = shutil.copytree(reference, bench.new_folder(), dirs_exist_ok=True)
        folders = [bench.corpus / name for name in real_set.folder_names]
        one = timed([*python, *folder.glob("*_imdb_dataframe.py"), *folders], folder)
        two = timed([*python, *folder.glob("*_assignment4.py"), *folder.glob("*.csv")], folder)
        return Time(one.clock + two.clock, one.cpu + two.cpu)

    bench.grade(reference)  # what is set up only once is not measured
    pairs = [(bench.grade(reference), by_hand()) for _ in range(PAIRS)]
    print(f"Both parts of the reference (target: 1.5): {in_b(pairs)}")
    clock, cpu = (spread(times, "s") for times in zip(*(base for _, base in pairs), strict=True))
    print(f"  B is {clock}, and {cpu} of CPU")
