"""`autograder bench --against DIR`: times this checkout and another, in turn."""

from collections.abc import Callable
from pathlib import Path

from autograder.bench.bench import Bench
from autograder.bench.rows import CLASS_TARGET, LEAN_CODE, LEAN_REPEATS, LEAN_TARGET, class_repeats
from autograder.bench.timing import Time, in_b, spread


def compare_checkouts(this: Bench, checkout: Path) -> None:
    """Prints what one lean submission and a class take in each checkout, and the differences."""
    other = this.in_checkout(checkout)
    lean, size = this.submission(LEAN_CODE), this.students
    for bench in (this, other):
        bench.grade(lean)  # what is set up only once is not measured
    print(f"One lean submission (target: {LEAN_TARGET})", flush=True)
    _compare(this, other, lean, this.by_hand, LEAN_REPEATS)
    print(f"A class of {size} (target: {CLASS_TARGET})", flush=True)
    _compare(this, other, this.class_of(size, LEAN_CODE), this.class_by_hand, class_repeats(size))


def _compare(
    this: Bench, other: Bench, folder: Path, by_hand: Callable[[Path], Time], rounds: int
) -> None:
    """In each round, B is timed between the two checkouts, which take turns to go first."""
    here: list[Time] = []
    there: list[Time] = []
    bases: list[Time] = []
    turns = [(this, here), (other, there)]
    for _ in range(rounds):
        (first, first_times), (second, second_times) = turns
        first_times.append(first.grade(folder))
        bases.append(by_hand(folder))
        second_times.append(second.grade(folder))
        turns.reverse()
    differences = [
        (this_time.clock - other_time.clock) / base.clock
        for this_time, other_time, base in zip(here, there, bases, strict=True)
    ]
    print(f"  this checkout: {in_b(list(zip(here, bases, strict=True)))}")
    print(f"  {other.checkout}: {in_b(list(zip(there, bases, strict=True)))}")
    print(f"  this checkout less the other, round by round: {spread(differences, 'B')}")
    print(f"  B is {spread([base.clock for base in bases], 's')}", flush=True)
