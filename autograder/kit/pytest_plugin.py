"""Lets a student's own pytest run the same checks."""

from functools import cache
from pathlib import Path

import pytest

from autograder.errors import GraderError
from autograder.grading import engine
from autograder.grading.plugin import RubricPlugin
from autograder.kit.bundle import open_bundle
from autograder.kit.install import CHECKER
from autograder.kit.run import observe_own_work


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--data", type=Path, help="your aclImdb folder, or aclImdb_v1.tar.gz")


def pytest_configure(config: pytest.Config) -> None:
    try:
        assignment, _ = open_bundle(CHECKER, config.getoption("data"))
    except GraderError as error:
        raise pytest.UsageError(str(error)) from None
    diagnose = cache(lambda: engine.diagnose_case(assignment, observe_own_work(assignment)))
    config.pluginmanager.register(RubricPlugin(assignment, diagnose))


def pytest_terminal_summary(terminalreporter: "pytest.TerminalReporter") -> None:
    terminalreporter.line("For an explanation, and the points still to come: python check.py")
