"""A seeded sample of the benchmark. docs/mistakes.md has the figures for the whole of it."""

import pytest

from tests.drafts.conftest import grader_for  # noqa: F401
from tests.mutants.benchmark import graded, shares, verdict_on


@pytest.mark.slow
@pytest.mark.parametrize(("assignment", "count"), [("a3", 24), ("a2", 8)])
def test_most_mutants_are_shown_their_line(grader_for, assignment, count):  # noqa: F811
    results = graded(grader_for(assignment), assignment, count)
    verdicts = {str(case): verdict_on(case, result) for case, result in results}
    found = shares(list(verdicts.values()))
    assert found["the line"] >= 0.7, verdicts
    assert found["only another place"] <= 1 / 8, verdicts
    assert found["graded"] >= 0.7, verdicts
