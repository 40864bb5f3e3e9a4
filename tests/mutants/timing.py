"""Times the grading of a class of Assignment 3's mutants, against their right programs by hand.

python -m tests.mutants.timing 16
"""

import argparse
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from autograder import resources
from autograder.bench.bench import Bench
from autograder.bench.timing import in_b, run_quietly, time_of
from autograder.prepare import prepare
from tests.drafts.conftest import open_grader
from tests.mutants.benchmark import SEED, cases, changing_the_output
from tests.programs import WRITE_UP
from tests.support import write

PAIRS = 3


def by_hand(folder, corpus):
    programs = sorted(folder.glob("*/*assignment3*.py"))
    commands = [
        [sys.executable, "-B", each, f"{corpus}/pos/", f"{corpus}/neg/"] for each in programs
    ]
    with ThreadPoolExecutor(resources.cores()) as pool:
        return time_of(lambda: list(pool.map(run_quietly, commands)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    count = parser.parse_args().count
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        home, corpus = Path(scratch), prepare(resources.RUBRIC).datasets["full"].root
        grader = open_grader("a3", home, stack)
        chosen = changing_the_output(grader, "a3", cases("a3", "programs", SEED))
        for number, case in enumerate(islice(chosen, count)):
            write(home / "mutants" / f"s{number}", case.files | WRITE_UP)
            write(home / "right" / f"s{number}", case.right)
        bench = Bench(resources.RUBRIC, None, corpus, count, home)
        pairs = [
            (bench.grade(home / "mutants", full_marks=False), by_hand(home / "right", corpus))
            for _ in range(PAIRS)
        ]
    print(f"A class of {count} mutants (target: 2.5): {in_b(pairs)}")
    print(f"  B, with every core busy, is {pairs[-1][1].clock:.0f} s")


if __name__ == "__main__":
    main()
