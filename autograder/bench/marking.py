"""The marking page with a small class and a large one, used in turn."""

import shutil
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import count, cycle
from pathlib import Path
from statistics import mean, median

from autograder.bench.bench import Bench
from autograder.gradebook.store import Store
from autograder.gradebook.stored import write_stored
from autograder.marking.client import PageClient
from autograder.sheets import write_sheet
from autograder.submissions.upload import Person

SIZES = (10, 300)
ROUNDS, STUDENTS_A_ROUND = 6, 5
# Spread, so that some steps meet the server while it rewrites the class's files.
PAUSES = (0.1, 0.3, 0.5, 0.7, 0.9, 1.1, 1.3)
COMMENT = "You name the reviews that were missed, but not what it was in them that misled it. "


def compare_class_sizes(bench: Bench, code: str) -> None:
    """Prints what opening a student and saving a mark cost in the large class."""
    graded = bench.new_folder()
    bench.grade(bench.class_of(1, code), graded)
    small, large = (_class_of_copies(graded, size, bench.new_folder()) for size in SIZES)
    times: list[list[tuple[float, float]]] = [[], []]
    with closing(PageClient(small)) as one, closing(PageClient(large)) as other:
        tas = _marking_times(one, small), _marking_times(other, large)
        for _ in range(ROUNDS):
            for ta, taken in zip(tas, times, strict=True):
                taken += [next(ta) for _ in range(STUDENTS_A_ROUND)]
                time.sleep(2)  # one server's catching up must not slow the other
    for index, step in enumerate(("Opening the next student", "Saving a mark")):
        few, many = ([1000 * pair[index] for pair in taken] for taken in times)
        ratio = median(many) / median(few)
        print(f"{step}, with {SIZES[1]} students against {SIZES[0]}: {ratio:.2f} (target: about 1)")
        for name, measure in (("median", median), ("mean", mean), ("worst", max)):
            print(f"  {name}: {measure(many):.0f} ms against {measure(few):.0f} ms")


def _class_of_copies(graded: Path, size: int, out: Path) -> Path:
    """A marked class of copies of one graded student, since grading 300 takes many minutes."""
    source = Store(graded)
    [first] = source.students()
    students = [
        replace(first, key=name, label=name, person=Person(name), record=name)
        for name in (f"student-{index:03}" for index in range(size))
    ]
    shutil.copytree(source.records / "rubrics", out / "records" / "rubrics")
    for student in students:
        shutil.copytree(source.records / first.record, out / "records" / student.record)
    write_stored(Store(out).roster_path, replace(source.roster, students=students))
    items = [item.id for item in source.rubric.manual_items]
    rows = [[s.label, item, "1", COMMENT + s.label] for s in students for item in items]
    write_sheet(out / "manual.csv", [["student", "item", "points", "comment"], *rows])
    return out


def _marking_times(page: PageClient, out: Path) -> Iterator[tuple[float, float]]:
    """The seconds that each next student takes to open, and to save. It asks as the page does."""
    rubric, pauses = Store(out).rubric, cycle(PAUSES)
    item = (rubric.manual_items or rubric.items)[0].id
    for number in count():
        rows = page.ask("queue")["rows"]
        student = f"students/{rows[number % len(rows)]['id']}"
        time.sleep(next(pauses))
        started = time.perf_counter()
        view = page.ask(student)
        for manual in rubric.manual_items:
            page.ask(f"{student}/comments?item={manual.id}")
        opening = time.perf_counter() - started

        time.sleep(next(pauses))
        change = {"item": item, "new": ["0", f"{COMMENT}{number}"], "work": view["work"]}
        started = time.perf_counter()
        page.ask(f"{student}/marks", change | {"seen": view["marks"].get(item, [])})
        page.ask(f"{student}?known={view['stamp']}")  # the new total, and the feedback files
        yield opening, time.perf_counter() - started
