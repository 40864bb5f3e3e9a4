"""The pytest plugin: one test for each rubric item, and how each of them ended."""

import sys
import traceback
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path

import pytest

from autograder.errors import GraderError
from autograder.grading import fixtures
from autograder.grading.checked import OUR_FAULT, Outcome
from autograder.grading.scoring import is_accepted
from autograder.grading.submission import Submission
from autograder.rubric.schema import Item
from autograder.text import one_line

HERE = Path(__file__).parent
# No configuration, conftest.py or plugin from anywhere else may take part.
ISOLATED = [
    *("-c", str(HERE / "pytest.ini"), "--rootdir", str(HERE), "--noconftest"),
    *("--import-mode=importlib", "--assert=plain", "--disable-plugin-autoload"),
    "--continue-on-collection-errors",
]
UNUSED_PLUGINS = [
    *("terminal", "capture", "cacheprovider", "stepwise", "faulthandler", "logging", "junitxml"),
    *("doctest", "unittest", "pastebin", "debugging", "legacypath", "warnings"),
    *("unraisableexception", "threadexception", "subtests", "terminalprogress"),
]
WITHHELD = "This is not right yet. The data that it was tried on stays hidden."


class NotRun(pytest.skip.Exception):  # type: ignore[name-defined, misc]
    """The grader leaves a check out, for want of a set or until a mend has been tried."""


class RubricPlugin:
    def __init__(self, submission: Submission) -> None:
        if not __debug__:
            raise GraderError("Python's -O (PYTHONOPTIMIZE) turns the checks off. Run without it.")
        self.submission = submission
        self.rubric = submission.assignment.rubric
        self.files = [str(path) for path in submission.assignment.checks]
        # With them, the files from which they import checks.
        self.check_files = set(self.files)
        self.outcomes = submission.feedback.checked.outcomes
        # Why a file of checks could not be loaded.
        self.broken = ""

    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[fixtures.SUBMISSION] = self.submission
        config.pluginmanager.register(fixtures)

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        self.check_files.add(metafunc.function.__code__.co_filename)
        check = metafunc.function.__name__.removeprefix("test_")
        items = [item for item in self.rubric.items if item.check == check]
        metafunc.parametrize("rubric_item", items, ids=[item.id for item in items])

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """Puts the checks in the rubric's order. Of two checks with one name, the later counts."""
        order = [item.id for item in self.rubric.items]
        tests = [(entry.id, test) for test in items if (entry := _rubric_item(test))]
        homes = {name: test.path for name, test in tests}
        kept = [pair for pair in tests if pair[1].path == homes[pair[0]]]
        items[:] = [test for _, test in sorted(kept, key=lambda pair: order.index(pair[0]))]

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[None]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            error = call.excinfo.value
            self.broken = self.our_fault(error.__cause__ or error)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        entry = _rubric_item(item)
        assert entry
        self.submission.feedback.begin(entry.id)
        self.submission.used_unseen = False
        if entry.dataset and entry.dataset not in self.submission.assignment.datasets:
            raise NotRun("Not run, since it needs your copy of the full set.")

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Generator[None, None, None]:
        try:
            yield
        except pytest.exit.Exception as error:  # it would pass for Ctrl-C, and end the whole class
            raise RuntimeError(error.msg).with_traceback(error.__traceback__) from None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        entry = _rubric_item(item)
        if entry and (call.when == "call" or call.excinfo):
            outcome = self.outcome_of(entry, call.excinfo and call.excinfo.value)
            feedback = self.submission.feedback
            # A check that goes on to judge a whole stage was not about the function it tried.
            is_about_it = outcome.state == "failed" and not feedback.stage
            function = feedback.function if is_about_it else ""
            self.outcomes.append(replace(outcome, stage=feedback.stage, function=function))
            # A student's own pytest must agree with their score.
            if report.failed and is_accepted(self.rubric, outcome):
                report.outcome, report.longrepr = "passed", None
        return report

    def outcome_of(self, item: Item, error: BaseException | None) -> Outcome:
        feedback = self.submission.feedback
        failed = Outcome(item.id, "failed", "", feedback.credits, named=feedback.named)
        if error is None and feedback.named and any(c.share < 1 for c in feedback.credits):
            return failed  # it said what is wrong, and what that is worth
        if error is None:
            return Outcome(item.id, "passed", feedback.remark)
        if isinstance(error, NotRun):
            return Outcome(item.id, "not-run", str(error.msg))
        unseen = any(spec.unseen for spec in self.rubric.datasets if spec.id == item.dataset)
        # A message may quote the data, or what the program made of it.
        withheld = (unseen or self.submission.used_unseen) and not feedback.blocked
        if isinstance(error, pytest.skip.Exception):
            return Outcome(item.id, "skipped", "" if withheld else one_line(str(error.msg), 1000))
        raised_in = traceback.extract_tb(error.__traceback__)[-1].filename
        asserted = isinstance(error, AssertionError) and raised_in in self.check_files
        if not (str(error) and (asserted or isinstance(error, pytest.fail.Exception))):
            return Outcome(item.id, "error", self.our_fault(error))
        reason = WITHHELD if withheld else one_line(str(error), 1000)
        return replace(failed, reason=reason, blocked=feedback.blocked)

    def our_fault(self, error: BaseException) -> str:
        if isinstance(error, GraderError):
            return f"{OUR_FAULT} {one_line(str(error), 600)}"
        frames = traceback.extract_tb(error.__traceback__)
        places = [(f.filename, f.lineno) for f in frames if f.filename in self.check_files]
        if isinstance(error, pytest.FixtureLookupError):
            code = error.request.function.__code__
            places, what = [(code.co_filename, code.co_firstlineno)], f"no fixture {error.argname}"
        elif isinstance(error, AssertionError) and not str(error):
            what = "an assert needs a message for the student"
        else:
            what = type(error).__name__
        # The error's text could quote anything, so it goes to staff only.
        self.submission.feedback.flag(f"The check's error: {one_line(repr(error), 300)}")
        file, line = places[-1] if places else (self.files[-1], 1)
        return f"{OUR_FAULT} A check is broken: {Path(file).name}, line {line}: {what}."


def _rubric_item(test: pytest.Item) -> Item | None:
    entry = test.callspec.params.get("rubric_item") if hasattr(test, "callspec") else None
    return entry if isinstance(entry, Item) else None


def run_checks(submission: Submission) -> None:
    """Runs pytest, which leaves an outcome for each automatic item in the submission's feedback."""
    plugin = RubricPlugin(submission)
    unused = [f"-pno:{name}" for name in UNUSED_PLUGINS]
    with pytest.MonkeyPatch.context() as patch:
        if plugin.rubric.checks:  # it may import the files beside it
            patch.setattr(sys, "path", [*sys.path, str(Path(plugin.files[-1]).parent)])
        patch.delenv("PYTEST_ADDOPTS", raising=False)
        patch.delenv("PYTEST_PLUGINS", raising=False)
        code = pytest.main([*plugin.files, *ISOLATED, *unused], [plugin])
    if code == pytest.ExitCode.INTERRUPTED:  # pytest swallows Ctrl-C
        raise KeyboardInterrupt
    if plugin.broken:  # a built-in check may have stood in for one of that file's
        plugin.outcomes.clear()
    judged = {outcome.item for outcome in plugin.outcomes}
    for item in plugin.rubric.automatic_items:
        if item.id not in judged:
            plugin.outcomes.append(Outcome(item.id, "error", plugin.broken or "It never ran."))
