"""The runs that start before pytest does change nothing but the time."""

import pytest

from autograder.errors import GraderError
from autograder.grading import engine
from autograder.reviews.assignment import ReviewAssignment
from tests.programs import edited, program, starting_with
from tests.support import AUTO_MAX

PROGRAMS = {
    "right": program(),
    "a mistake": program("file", "lowercases"),
    "a crash": starting_with("raise ValueError"),
    "a slip": edited(program(), "import glob", "imprt glob"),
}


@pytest.fixture
def events(grade, monkeypatch):
    """In order: each run, by its sets, and each start of pytest. The tricky set counts as large."""
    seen, perform, examine = [], grade.runner.perform, engine.examine

    def noting_perform(request, *limits):
        seen.append("+".join(dataset.id for dataset in request.datasets))
        return perform(request, *limits)

    def noting_examine(submission):
        seen.append("pytest")
        examine(submission)

    monkeypatch.setattr("autograder.dataset.LARGE", 20)
    monkeypatch.setattr(grade.runner, "perform", noting_perform)
    monkeypatch.setattr(engine, "examine", noting_examine)
    return seen


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_same_runs_are_made_and_the_same_is_found(grade, events, monkeypatch, name):
    checked, early = grade.check(PROGRAMS[name]), list(events)
    events.clear()
    monkeypatch.delattr(ReviewAssignment, "start_slow_runs")
    assert grade.check(PROGRAMS[name]) == checked
    assert sorted(events) == sorted(early)
    assert events[0] == "pytest"
    before = set(early[: early.index("pytest")])
    assert before == ({"tiny"} if name in ("a crash", "a slip") else {"tiny", "tricky"})


def test_the_machines_trouble_is_reported_by_the_checks(grade, events, monkeypatch):
    def refuse(job):
        raise GraderError("The disk is full.")

    assert grade(program()).auto_score == AUTO_MAX
    monkeypatch.setattr(grade.runner.sandbox, "start", refuse)
    result = grade(program())
    assert result.status == "error"
    assert any("The disk is full." in item.reason for item in result.items)
