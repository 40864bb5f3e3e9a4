"""`autograder handout`: prints the handout's part for a rubric, and warns of its weak points."""

import sys
from pathlib import Path

from autograder.prepare import prepare


def run(rubric: Path, data: Path | None) -> None:
    text, warnings = prepare(rubric, data).handout()
    print(text, end="", flush=True)
    # These are for staff, and must not end up in a file that students read.
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
