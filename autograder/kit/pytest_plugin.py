"""Lets a student's own pytest run the same checks."""

import runpy
import sys
from pathlib import Path
from typing import Any

import pytest

from autograder.errors import GraderError
from autograder.grading import engine
from autograder.grading.plugin import RubricPlugin
from autograder.kit.bundle import open_bundle
from autograder.kit.folder import CHECKER, Folder
from autograder.kit.laptop import LaptopRunner


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--data", type=Path, help="your copy of the full set: its folder, or its .tar.gz"
    )


def pytest_configure(config: pytest.Config) -> None:
    try:
        assignment, _ = open_bundle(CHECKER, config.getoption("data"))
    except GraderError as error:
        raise pytest.UsageError(str(error)) from None
    runner = LaptopRunner(assignment.rubric)
    config.add_cleanup(runner.close)
    submission = engine.submission_of(assignment, runner, Folder(assignment).work())
    config.pluginmanager.register(RubricPlugin(submission))


def public_checks() -> dict[str, Any]:
    """Everything that the files of checks define, for test_public.py to hold."""
    paths = open_bundle(CHECKER, None)[0].checks
    sys.path.append(str(paths[-1].parent))
    names = {name: value for path in paths for name, value in runpy.run_path(str(path)).items()}
    return {name: value for name, value in names.items() if not name.startswith("__")}


def pytest_terminal_summary(terminalreporter: "pytest.TerminalReporter") -> None:
    terminalreporter.line("For an explanation, and the points still to come: python check.py")
