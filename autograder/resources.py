"""What the grader has to work with: its own files, in a checkout or once installed, and cores."""

import os
import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
HOME = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent

RUBRIC = HOME / "rubric.yaml"
CORE_CHECKS = PACKAGE / "grading" / "checks.py"


def cores() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
