"""The figures in docs/mistakes.md. Run with -s to see them."""

from collections import Counter

import pytest

from tests.mends.slips import slipped
from tests.support import AUTO_MAX, item

pytestmark = pytest.mark.slow
PROGRAMS = 300


@pytest.fixture
def grade(grader_with, tmp_path):
    """Many mended copies are the same program, so their runs are remembered."""
    grader = grader_with()
    grader.runner.cache = tmp_path / "runs"
    return grader


def test_one_seeded_slip_in_a_right_program_costs_a_slips_worth(grade):
    verdicts = Counter()
    for case in slipped(seed=2026):
        result = grade(case.files)
        if item(result, "program-runs").score and not result.slips:
            continue  # the change stopped nothing
        places = {(p.file, p.line) for slip in result.slips for p in [slip, *slip.also]}
        assert result.auto_score <= AUTO_MAX - 4, case.label
        if result.status != "graded":
            verdict = "sent to staff"
        elif result.auto_score < 0.8 * AUTO_MAX:
            verdict = "scored too low"
        elif not places & {(case.file, line) for line in case.lines}:
            verdict = "shown another line"
        else:
            verdict = "fair"
        verdicts[verdict] += 1
        if verdict != "fair":
            print(verdict, case.label, result.auto_score, result.diagnoses)
        if verdicts.total() == PROGRAMS:
            break
    print(verdicts)
    assert verdicts["fair"] >= 0.9 * PROGRAMS
    assert not verdicts["scored too low"]
