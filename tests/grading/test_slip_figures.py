"""The figures in docs/mistakes.md. Run with -s to see them."""

from collections import Counter

import pytest
import yaml

from tests.mends.slips import slipped
from tests.programs import WRITE_UP
from tests.support import AUTO_MAX, ROOT, item

pytestmark = pytest.mark.slow
PROGRAMS = 300


@pytest.fixture
def grade(grader_with, tmp_path):
    """Many mended copies are the same program, so their runs are remembered."""
    grader = grader_with()
    grader.runner.cache = tmp_path / "runs"
    return grader


def places_in(result):
    return {(place.file, place.line) for slip in result.slips for place in [slip, *slip.also]}


def test_one_seeded_slip_in_a_right_program_costs_a_slips_worth(grade):
    verdicts = Counter()
    for case in slipped(seed=2026):
        result = grade(case.files)
        if item(result, "program-runs").score and not result.slips:
            continue  # the change stopped nothing
        assert result.auto_score <= AUTO_MAX - 4, case.label
        if result.status != "graded":
            verdict = "sent to staff"
        elif result.auto_score < 0.8 * AUTO_MAX:
            verdict = "scored too low"
        elif not places_in(result) & {(case.file, line) for line in case.lines}:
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


def test_drafts_written_without_sight_of_the_mends(grade):
    written = yaml.safe_load((ROOT / "tests" / "mends" / "drafts.yaml").read_text("utf-8"))
    verdicts = Counter()
    for draft in written["drafts"]:
        files = WRITE_UP | written["programs"][draft["program"]]
        for name, first, count, new in reversed(draft["changes"]):
            lines = files[name].splitlines(keepends=True)
            files[name] = "".join([*lines[: first - 1], new, *lines[first - 1 + count :]])
        if draft["program"] in written["saved_on_windows"]:
            files = {name: text.replace("\n", "\r\n") for name, text in files.items()}
        result = grade(files)
        fair = result.auto_score == AUTO_MAX - 4 - 4 * len(draft["slips"])
        verdict = (
            "sent to staff" if result.status != "graded" else "fair" if fair else "other score"
        )
        verdicts[verdict] += 1
        shown = all((file, line) in places_in(result) for file, line, _ in draft["slips"])
        verdicts["fair, with the labelled lines"] += verdict == "fair" and shown
        if verdict != "fair":
            print(verdict, draft["slips"], result.auto_score, result.diagnoses)
    print(verdicts)
    assert verdicts["fair"] >= 57
    # One draft's slip is a debugging print, which still prints once its indentation is mended.
    assert verdicts["other score"] <= 1
