"""Where the files that come with the grader are, in a checkout or once installed."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
HOME = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent

RUBRIC = HOME / "rubric.yaml"
CORE_CHECKS = PACKAGE / "grading" / "checks.py"
