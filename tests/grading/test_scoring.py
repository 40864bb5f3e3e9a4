"""The rules that move points, on made-up findings. No program is run."""

import random
from dataclasses import replace

import pytest

from autograder.feedback.result import Finding, Slip
from autograder.grading.checked import HARD_CODED, Checked, Credit, Decisions, Mark, Outcome
from autograder.grading.scoring import late_percent, score
from autograder.records import from_json, to_json
from autograder.rubric.schema import (
    Defaults,
    FilePatterns,
    Item,
    LatePolicy,
    LateStep,
    Limits,
    Rubric,
    SlipPolicy,
    total,
)

MISTAKES = ["one", "two", "three"]
SLIP = Slip("a.py", 1, "if x", "if x:")


def rubric_of(points, **settings):
    items = [Item(id=name, title=name, check=name, points=n) for name, n in points.items()]
    return Rubric(
        version=1,
        title="A rubric",
        total_points=total(items),
        files=FilePatterns(["*.py"]),
        limits=Limits(1, 1, 1, 1),
        datasets=[],
        defaults=Defaults(0, "visible"),
        items=items,
        **{"hard_coded_cap_percent": 30} | settings,
    )


RUBRIC = rubric_of({"runs": 4, "ideas": 72, "write_up": 4, "manual": 20}, slips=SlipPolicy(4, 3))


def found(*failed, **fields):
    outcomes = [
        Outcome(item.id, "failed" if item.id in failed else "passed", "Why.")
        for item in RUBRIC.automatic_items
    ]
    return Checked(outcomes, program="a.py", attempted=True, **fields)


def random_rubric(chance):
    names = ["runs", "write_up", "manual", *(f"c{n}" for n in range(chance.randint(1, 6)))]
    return rubric_of(
        {name: chance.choice([0, 0.1, 1, 2.5, 4, 33.33]) for name in names},
        accept=dict.fromkeys(chance.sample(MISTAKES, chance.randint(0, 2)), ""),
        grading=chance.choice(["correctness", "completion"]),
        hard_coded_cap_percent=chance.choice([0, 30, 100]),
        slips=chance.choice([None, SlipPolicy(chance.choice([0, 4]), 2)]),
        late=LatePolicy(chance.choice([0, 10, 60]), chance.choice([50, 100])),
    )


def random_checked(chance, rubric, may_be_mended=True):
    def outcome(item):
        credits = [
            Credit(chance.choice([0, 0.2, 1 / 3, 1]), "", tuple(chance.sample(MISTAKES, size)))
            for size in range(chance.randint(0, 3))
        ]
        return Outcome(item.id, chance.choice(["passed", "failed"]), "Why.", credits)

    ids = [item.id for item in rubric.automatic_items]
    checked = Checked(
        [outcome(item) for item in rubric.automatic_items for _ in range(chance.randint(1, 2))],
        [
            Finding(name, "", chance.sample(ids, 2), id=name, blocks=chance.random() < 0.3)
            for name in chance.sample([*MISTAKES, HARD_CODED, ""], chance.randint(0, 3))
        ],
        attempted=chance.random() < 0.7,
    )
    if may_be_mended and chance.random() < 0.4:
        checked.slips = [SLIP] * chance.randint(1, 3)
        checked.mended = random_checked(chance, rubric, may_be_mended=False)
    return checked


def cases():
    chance = random.Random(9)
    for _ in range(400):
        rubric = random_rubric(chance)
        yield chance, rubric, random_checked(chance, rubric)


def test_a_score_is_within_its_bounds():
    for chance, rubric, checked in cases():
        marks = {"manual": Mark(chance.uniform(-5, 50)), "c0": Mark(chance.choice([None, 1, 99]))}
        result = score(rubric, "s", checked, Decisions(marks, days_late=chance.randint(-1, 4)))
        assert all(0 <= row.score <= row.points for row in result.items)
        assert 0 <= result.auto_score <= result.auto_max
        assert 0 <= result.total <= result.earned <= result.total_max


def test_the_order_of_findings_never_changes_a_score():
    for chance, rubric, checked in cases():
        before = score(rubric, "s", checked)
        for each in filter(None, (checked, checked.mended)):
            for part in (each.findings, each.outcomes, *(o.credits for o in each.outcomes)):
                chance.shuffle(part)
        after = score(rubric, "s", from_json(to_json(checked), Checked))
        assert [(row.state, row.score) for row in after.items] == [
            (row.state, row.score) for row in before.items
        ]
        assert after.auto_score == before.auto_score


def test_the_cap_holds_whatever_else_was_found():
    for _, rubric, checked in cases():
        checked.findings.append(Finding("Typed in", "", id=HARD_CODED))
        result = score(rubric, "s", checked)
        assert result.auto_score <= result.auto_max * rubric.hard_coded_cap_percent / 100 + 1e-9


def test_accepting_a_mistake_or_mending_a_slip_never_lowers_a_score():
    for _, rubric, checked in cases():
        plain = score(rubric, "s", checked).auto_score
        lenient = replace(rubric, accept=dict.fromkeys(MISTAKES, ""))
        assert score(lenient, "s", checked).auto_score >= plain
        unmended = score(rubric, "s", replace(checked, mended=None, slips=[])).auto_score
        assert unmended <= plain or HARD_CODED in score(rubric, "s", checked).diagnoses


def test_every_lost_point_is_accounted_for_by_a_finding():
    for _, rubric, checked in cases():
        result = score(rubric, "s", replace(checked, mended=None, slips=[]))
        explained = {item for finding in result.to_fix for item in finding.items}
        lost = {row.id for row in result.automatic if row.state == "failed"}
        assert lost <= explained or HARD_CODED in result.diagnoses


@pytest.mark.parametrize(("slips", "points"), [(1, 72), (3, 64), (4, 4)])
def test_slips_cost_the_run_and_their_own_points_up_to_a_number(slips, points):
    checked = found("runs", "ideas", slips=[SLIP] * slips, mended=found())
    assert score(RUBRIC, "s", checked).auto_score == points
    assert score(replace(RUBRIC, slips=None), "s", checked).auto_score == 4


def test_a_broken_check_gives_no_score_until_staff_set_one():
    checked = found()
    checked.outcomes[1] = Outcome("ideas", "error", "A check is broken.")
    result = score(RUBRIC, "s", checked)
    assert (result.auto_score, result.status, result.error) == (None, "error", "A check is broken.")
    assert score(RUBRIC, "s", checked, Decisions({"ideas": Mark(70, "By hand.")})).auto_score == 78


def test_an_override_settles_the_finding():
    checked = found("ideas", findings=[Finding("Wrong", "", ["ideas"], id="one")])
    assert [finding.id for finding in score(RUBRIC, "s", checked).to_fix] == ["one"]
    result = score(RUBRIC, "s", checked, Decisions({"ideas": Mark(70, "Close enough.")}))
    assert (result.auto_score, result.to_fix, result.diagnoses) == (78, [], ["one"])


def test_lateness_comes_off_before_an_adjustment_and_an_excused_student_has_no_total():
    rubric = replace(RUBRIC, late=LatePolicy(percent_per_day=10))
    decisions = Decisions({"manual": Mark(20)}, days_late=2, adjustment=Mark(3, "A bonus."))
    assert score(rubric, "s", found(), decisions).total == 83
    assert score(rubric, "s", found(), replace(decisions, excused="Ill.")).total is None


def test_late_steps():
    policy = LatePolicy(max_percent=60, steps=[LateStep(3, 50), LateStep(1, 10), LateStep(7, 100)])
    assert [late_percent(policy, days) for days in (0, 1, 2, 3, 9)] == [0, 10, 10, 50, 60]
