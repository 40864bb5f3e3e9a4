"""Makes one pytest item of each rubric item, and collects the verdicts."""

from collections.abc import Callable, Generator
from pathlib import Path
from typing import Literal, NamedTuple

import pytest

from autograder.assignment import Assignment
from autograder.diagnose.diagnosis import Diagnosis
from autograder.rubric.schema import Item

State = Literal["passed", "failed", "not-run", "error"]

HERE = Path(__file__).parent
# No configuration, conftest.py or plugin from anywhere else may take part.
ISOLATED = [
    *("-c", str(HERE / "pytest.ini"), "--rootdir", str(HERE), "--noconftest"),
    *("--import-mode=importlib", "--assert=plain", "--disable-plugin-autoload"),
]
UNUSED_PLUGINS = [
    *("terminal", "capture", "cacheprovider", "stepwise", "faulthandler", "logging", "junitxml"),
    *("doctest", "unittest", "pastebin", "tmpdir", "debugging", "legacypath", "warnings"),
    *("unraisableexception", "threadexception", "subtests", "terminalprogress"),
]


class Verdict(NamedTuple):
    state: State
    share: float = 0
    reason: str = ""
    # It failed only because of the program's one reported failure.
    blocked: bool = False


class Shortfall(AssertionError):
    """Raised by a check. Any other exception is the grader's fault."""

    def __init__(self, reason: str, share: float = 0, blocked: bool = False) -> None:
        super().__init__(reason)
        self.verdict = Verdict("failed", share, reason, blocked)


class RubricPlugin:
    def __init__(self, assignment: Assignment, diagnose: Callable[[], Diagnosis]) -> None:
        self.shared = assignment
        self.diagnose = diagnose
        self.verdicts: dict[str, Verdict] = {}

    @pytest.fixture
    def assignment(self) -> Assignment:
        return self.shared

    @pytest.fixture
    def diagnosis(self, item: Item) -> Diagnosis:
        if item.dataset and item.dataset not in self.shared.datasets:
            pytest.skip("Not run, since it needs your copy of the reviews.")
        return self.diagnose()

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "item" in metafunc.fixturenames:
            check = metafunc.function.__name__.removeprefix("test_")
            items = [item for item in self.shared.rubric.items if item.check == check]
            metafunc.parametrize("item", items, ids=[item.id for item in items])

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        entry = item.callspec.params.get("item") if hasattr(item, "callspec") else None
        if isinstance(entry, Item) and (call.when == "call" or call.excinfo):
            self.verdicts[entry.id] = verdict_of(item, call)
        return (yield)


def verdict_of(item: pytest.Item, call: pytest.CallInfo[None]) -> Verdict:
    error = call.excinfo.value if call.excinfo else None
    if error is None:
        return Verdict("passed", 1, str(dict(item.user_properties).get("note", "")))
    if isinstance(error, Shortfall):
        return error.verdict
    if isinstance(error, pytest.skip.Exception):
        return Verdict("not-run", 0, str(error.msg))
    return Verdict("error", 0, f"{type(error).__name__}: {error}")


def run_checks(assignment: Assignment, diagnosis: Diagnosis) -> dict[str, Verdict]:
    plugin = RubricPlugin(assignment, lambda: diagnosis)
    unused = [f"-pno:{name}" for name in UNUSED_PLUGINS]
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTEST_ADDOPTS", raising=False)
        patch.delenv("PYTEST_PLUGINS", raising=False)
        code = pytest.main([str(HERE / "checks.py"), *ISOLATED, *unused], [plugin])
    if code == pytest.ExitCode.INTERRUPTED:  # pytest swallows Ctrl-C
        raise KeyboardInterrupt
    never_ran = Verdict("error", 0, "The check never ran.")
    items = assignment.rubric.automatic_items
    return {item.id: plugin.verdicts.get(item.id, never_ran) for item in items}
