"""`autograder handout`: prints the handout's part for a rubric, and warns of its weak points."""

import sys
from pathlib import Path

from autograder.prepare import handout_and_warnings, prepare


def run(rubric: Path, data: Path | None) -> None:
    text, warnings = handout_and_warnings(prepare(rubric, data))
    print(text, end="", flush=True)
    # These are for staff, and must not end up in a file that students read.
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
