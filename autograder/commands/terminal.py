"""What a TA sees while a class is graded."""

import sys
from pathlib import Path

from autograder.assignment import Assignment
from autograder.feedback.result import Result
from autograder.gradebook.grades import Grade
from autograder.text import counted, one_line, points


class Progress:
    """A line for each student, as they finish."""

    def __init__(self, assignment: Assignment, labels: list[str]) -> None:
        self.assignment = assignment
        self.width = min(32, max(len("student"), *(len(label) for label in labels)))
        self.size = len(labels)
        self.done = 0
        submissions = counted(self.size, "submission")
        print(f"Grading {submissions}. {assignment.columns_note}".strip(), end="\n\n")
        headings = tuple(assignment.columns(None))
        print(self.line("", "student", "auto", "status", headings, "mistakes"), flush=True)
        self.bar = None
        if sys.stderr.isatty():
            from tqdm import tqdm  # slow to import, and of use on a terminal only

            tqdm.monitor_interval = 0  # its thread would keep the workers from being forked
            self.bar = tqdm(total=self.size, unit="student", leave=False)

    def line(
        self, count: str, name: str, score: str, status: str, numbers: tuple[str, ...], rest: str
    ) -> str:
        return (
            f"{count:>{2 * len(str(self.size)) + 1}} {one_line(name, self.width):<{self.width}} "
            f"{score:>8} {status:<6} {' '.join(f'{n:>8}' for n in numbers)}  {rest}"
        ).rstrip()

    def add(self, result: Result) -> None:
        self.done += 1
        text = self.line(
            f"{self.done}/{self.size}",
            result.student,
            f"{points(result.auto_score) or '-'}/{points(result.auto_max)}",
            result.status,
            tuple(self.assignment.columns(result).values()),
            " ".join(result.diagnoses),
        )
        if self.bar is None:
            print(text, flush=True)
        else:
            self.bar.write(text)
            self.bar.update()

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()


def tell(grades: list[Grade], notices: list[str], changes: list[str] | None, out: Path) -> None:
    """The end of a run. `changes` is None if there is no earlier run to compare with."""
    flagged = [grade for grade in grades if grade.needs_attention]
    flags = [f"{grade.student}: {flag}" for grade in flagged for flag in grade.flags]
    if flags or notices:
        print("\nNeeds your attention:")
        for text in (*flags, *notices):
            print(f"  {text}")
    if changes:
        print("\nTotals that changed since the last run:", *changes, sep="\n  ")
    elif changes is not None:
        print("\nNo total changed since the last run.")
    print(f"\nOpen {out / 'report.html'} next. Manual points go in {out / 'manual.csv'}.")
