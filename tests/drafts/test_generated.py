"""Seeded drafts, against what the policy gives. docs/mistakes.md says how to get its figures."""

import os

import pytest

from tests.drafts.generator import drawn, fair_score, files_of
from tests.drafts.policy import Draft

SEED = 471
# All 300 take half an hour, so CI grades the first few.
COUNTS = (
    {"a3": 230, "a2": 50, "a4": 20} if os.getenv("ALL_DRAFTS") else {"a3": 30, "a2": 10, "a4": 4}
)


@pytest.mark.slow
@pytest.mark.parametrize(
    "assignment", [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in COUNTS]
)
def test_drafts_score_what_the_policy_gives(grader_for, assignment):
    grade, off = grader_for(assignment), []
    for draft in drawn(assignment, COUNTS[assignment], SEED):
        result, fair = grade(files_of(draft)), fair_score(draft, grade)
        if abs(result.auto_score - fair) > 0.05 * fair:
            off.append((str(draft), result.auto_score, round(fair, 2), result.status))
        # One mistake can hide another, but none may be named that is not there.
        named = {each.id for each in result.findings} & set(grade.assignment.mistakes)
        unfinished = "no-table" if draft.stage == "table" else "unfilled-starter"
        assert named <= {*draft.mistakes, unfinished}, str(draft)
    print(
        f"\n{assignment}: {COUNTS[assignment] - len(off)} of {COUNTS[assignment]}", *off, sep="\n"
    )
    assert len(off) <= 0.1 * COUNTS[assignment], off
    assert [each for each in off if each[-1] == "graded"] == []


@pytest.mark.parametrize(
    ("draft", "points"),
    [
        (Draft("a3", "counters", "numbers", "prints-counts"), 74),
        (Draft("a3", "counters", "numbers", "missing-function"), 70),
        (Draft("a3", "counters", "labels", "prints-counts"), 34),
        (Draft("a3", "counters", "numbers", "missing-function", ("typed-in-path",)), 66),
        (Draft("a3", "counters", "labels", "ends", ("typed-in-path",)), 26),
        pytest.param(
            Draft("a3", "script", "numbers", "bad-index", (), ("none-dropped-from-recall",)),
            58.8,
            marks=pytest.mark.slow,
        ),
    ],
    ids=str,
)
@pytest.mark.slow
def test_one_function_with_counters_keeps_what_it_got_right(grader_for, draft, points):
    grade = grader_for("a3")
    result = grade(files_of(draft))
    assert result.auto_score == points == pytest.approx(fair_score(draft, grade))
    assert {*draft.slips, *draft.mistakes} <= set(result.diagnoses)
