"""Every rule that moves a point. It is a pure function; docs/mistakes.md gives the policy."""

import math
from collections.abc import Sequence
from dataclasses import replace

from autograder.feedback.result import ItemResult, Result, Totals
from autograder.grading.checked import HARD_CODED, Checked, Credit, Decisions, Mark, Outcome
from autograder.grading.findings import findings_to_show
from autograder.grading.slip_words import of_slips, why_staff_decide
from autograder.records import converter
from autograder.rubric.schema import Item, LatePolicy, Rubric, total
from autograder.text import points

NO_DECISIONS = Decisions()
SHARE_DESPITE_A_FAULT = 0.8
SKIPPED = "The check for {} was skipped, so there is no total until you give it points."
NO_ATTEMPT = "No attempt at this assignment was recognised, so completion earned it nothing."
NOTHING_RIGHT = "Its code points are for completion alone: nothing that it works out is right."
# A program can pass these with no idea right.
CHECKS_OF_FORM = ("runs", "format", "line", "write_up")
# In the order in which a program goes through them.
STAGES = ("classifier", "metrics", "format")
ZEROED = "Your work could not be graded, and staff gave it 0"
ON_A_COPY = "Judged on a copy of your program with its one fault put right."


def score(
    rubric: Rubric, student: str, checked: Checked, decisions: Decisions = NO_DECISIONS
) -> Result:
    """The result that follows from what the checks found and what staff decided."""
    graded, rows, slip_points = _choose_graded_copy(rubric, checked)
    is_zeroed = decisions.zero is not None and any(row.state == "error" for row in rows)
    for row in rows:
        if row.id in decisions.marks:
            _apply_mark(row, decisions.marks[row.id])
        if is_zeroed:
            _apply_mark(row, Mark(0, row.comment))
    findings = findings_to_show(rubric, graded, rows)
    broken = [row.reason for row in rows if row.state == "error" and row.reason]
    error = "" if is_zeroed else graded.error or next(iter(broken), "")
    flags = [*filter(None, [error]), *_flags_of(rubric, checked)]
    flags += [SKIPPED.format(row.id) for row in rows if row.state == "awaiting" and not row.manual]
    diagnoses = [finding.id for finding in graded.findings]
    if checked.mended:
        is_graded = graded is checked.mended
        findings.insert(0 if is_graded else 1, of_slips(rubric, checked, is_graded))
        if is_graded:
            stopped_by = [finding.id for finding in checked.findings if finding.blocks]
            diagnoses = [*stopped_by, *(slip.kind for slip in checked.slips), *diagnoses]
    if rubric.grading == "completion" and graded.program and not _is_an_attempt(graded):
        flags.append(NO_ATTEMPT)
    elif rubric.grading == "completion" and graded.program and _has_nothing_right(rubric, graded):
        flags.append(NOTHING_RIGHT)
    adjustment = adjustment_of(decisions) or Mark(0)
    lost = {row.dataset for row in rows if row.state != "passed"}
    details = converter().structure(rubric.DETAILS.upgraded(graded.details), rubric.DETAILS)
    result = Result(
        student,
        rubric.title,
        rows,
        error,
        add_up=add_up,
        program=checked.program,
        diagnoses=list(dict.fromkeys(filter(None, diagnoses))),
        findings=findings,
        advice=list(graded.advice),
        details=details.allowing(rubric.accept, lost),
        write_up=checked.write_up,
        write_up_text=checked.write_up_text,
        graded=checked.graded,
        slips=[*checked.slips, *filter(None, [graded.led_folders if slip_points else None])],
        rival_slips=checked.rival_slips,
        slip_points=slip_points,
        flags=flags,
        late=decisions.late,
        penalty_percent=late_percent(rubric.late, decisions.days_late),
        adjustment=round(adjustment.points or 0, 2),
        adjustment_reason=adjustment.comment,
        excused=decisions.excused,
        is_held_back=decisions.is_held_back,
    )
    if is_zeroed:
        result.staff_notes.append((ZEROED, decisions.zero or ""))
    if decisions.slip_refund and slip_points:
        _refund_slips(result, decisions.slip_refund)
    return result


def _refund_slips(result: Result, refund: Mark) -> None:
    """Gives back some of what slips cost, and lowers the cost that each finding states."""
    amount = min(refund.points or 0, result.slip_points)
    share_left = 1 - amount / result.slip_points
    result.slip_points = round(result.slip_points - amount, 2)
    result.findings = [
        replace(each, slip_points=each.slip_points * share_left) for each in result.findings
    ]
    heading = f"Staff gave back {points(amount)} of the points that slips cost"
    result.staff_notes.append((heading, refund.comment))


def add_up(result: Result) -> Totals:
    """The items' points, less the slips, less the late penalty, plus staff's adjustment."""
    from_items = sum(item.score or 0 for item in result.items)
    earned = _not_below_zero(from_items - result.slip_points)
    penalty = round(earned * result.penalty_percent / 100, 2)
    so_far = _not_below_zero(earned - penalty + result.adjustment)
    without_floors = from_items - result.slip_points - penalty + result.adjustment
    automatic = _sum_if_all_scored(result.checked)
    is_scored = _sum_if_all_scored(result.items) is not None
    has_total = is_scored and result.excused is None and not result.is_held_back
    return Totals(
        auto_score=None if automatic is None else _not_below_zero(automatic - result.slip_points),
        manual_score=_sum_if_all_scored(result.manual),
        earned=earned,
        penalty=penalty,
        so_far=so_far,
        total=so_far if has_total else None,
        raised_to_zero=round(so_far - without_floors, 2),
    )


def _not_below_zero(amount: float) -> float:
    return max(0, round(amount, 2))


def _sum_if_all_scored(rows: list[ItemResult]) -> float | None:
    """The rows' points, or None if any row has no score: ungraded is not zero."""
    return None if any(row.score is None for row in rows) else _points_in(rows)


def adjustment_of(decisions: Decisions) -> Mark | None:
    """Staff's adjustment, less the deduction for an adopted fix, whichever sign that was given."""
    fix = decisions.fix
    if not fix:
        return decisions.adjustment
    deduction, other = abs(fix.points or 0), decisions.adjustment or Mark(0)
    reason = f"A TA fixed your code and graded that, for {points(deduction)} points: {fix.comment}"
    return Mark((other.points or 0) - deduction, f"{other.comment}\n{reason}".strip())


def _choose_graded_copy(
    rubric: Rubric, checked: Checked
) -> tuple[Checked, list[ItemResult], float]:
    """Chooses what is graded, and returns that with its rows and the points off for slips.

    A mended copy is graded, less `runs` and the slips' points, unless that would score less than
    the work as it was handed in.
    """
    rows = score_items(rubric, checked, _is_capped(checked))
    policy, mended = rubric.slips, checked.mended
    own_cost = policy.points_each if policy and checked.led_folders else 0
    if not (policy and mended and _slips_are_allowed(rubric, checked)):
        return checked, rows, own_cost
    mended_rows = score_items(rubric, mended, _is_capped(checked) or _is_capped(mended))
    for item, row in zip(rubric.items, mended_rows, strict=True):
        if item.check == "runs" and row.score:
            row.state, row.score, row.reason = "failed", 0, "It ran only after a mend."
    cost = round(policy.points_each * (len(checked.slips) + bool(mended.led_folders)), 2)
    is_broken = any(row.state == "error" for row in mended_rows)
    # A slip must not hide typed-in numbers from the cap.
    is_no_worse = _points_in(mended_rows) - cost >= _points_in(rows) - own_cost
    if is_broken or _is_capped(mended) or is_no_worse:
        return mended, mended_rows, cost
    return checked, rows, own_cost


def mend_wins_anyway(rubric: Rubric, checked: Checked) -> bool:
    """Whether the mended copy scores more, whatever the items that were not run would earn."""
    graded, rows, cost = _choose_graded_copy(rubric, checked)
    own = score_items(rubric, checked, _is_capped(checked))
    at_most = _points_in(own) + sum(r.points for r in own if r.state in ("not-run", "error"))
    return graded is checked.mended and _points_in(rows) - cost >= at_most


def may_have_one_fault(rubric: Rubric, checked: Checked) -> bool:
    """Whether the work's code loses points, in a way that an edit could explain."""
    rows = zip(rubric.items, (_score_item(rubric, i, checked) for i in rubric.items), strict=True)
    states = {row.state for item, row in rows if item.check != "write_up"}
    return "failed" in states and "error" not in states and not _is_capped(checked)


def charge_one_stage(
    rubric: Rubric, own: list[Outcome], edited: list[Outcome], is_in_a_formula: bool
) -> list[Outcome]:
    """The outcomes for a program that one edit makes right.

    The first stage that the edit improves keeps its own outcomes, and so does any item that is in
    no stage. The later stages get those of the edited copy. So do formulas that a crash kept from
    being seen, unless the edit is in one.
    """

    def share(item: str, outcomes: list[Outcome]) -> float:
        shares = [best_credit(rubric, each).share for each in outcomes if each.item == item]
        return min(shares, default=0)

    stage_of = {each.item: STAGES.index(each.stage) for each in edited if each.stage in STAGES}
    improved = {item for item in stage_of if share(item, edited) > share(item, own)}
    charged = min((stage_of[item] for item in improved), default=0)
    later = {item for item, stage in stage_of.items() if stage > charged}
    formulas = {item.id for item in rubric.items if item.check == "metric" and not is_in_a_formula}
    later |= {each.item for each in own if each.blocked and each.item in formulas}
    later = {item for item in later if share(item, own) < 1}
    return [each for each in own if each.item not in later] + [
        replace(each, reason=ON_A_COPY) if each.state == "passed" else each
        for each in edited
        if each.item in later
    ]


def _slips_are_allowed(rubric: Rubric, checked: Checked) -> bool:
    """Whether the rubric allows this many slips to be mended."""
    return rubric.slips is not None and len(checked.slips) <= rubric.slips.most


def _flags_of(rubric: Rubric, checked: Checked) -> list[str]:
    """The flags for staff. A crash that was mended adds no flag, whichever copy scores more."""
    mended = checked.mended
    if mended and _slips_are_allowed(rubric, checked):
        return checked.flags if _is_capped(checked) else mended.flags
    if not checked.slips:
        return checked.flags
    worth = _points_in(score_items(rubric, mended, _is_capped(mended))) if mended else None
    return [*checked.flags, why_staff_decide(rubric, checked, worth)]


def _is_capped(checked: Checked) -> bool:
    """Whether the score is capped because the program's answers are typed in."""
    return any(finding.id == HARD_CODED for finding in checked.findings)


def _is_an_attempt(checked: Checked) -> bool:
    """Whether the work earns the points for completion."""
    return checked.attempted and not checked.is_another_assignment


def _has_nothing_right(rubric: Rubric, checked: Checked) -> bool:
    """Whether completion gives the work its points, though none of its ideas earned any."""
    ideas = [item for item in rubric.automatic_items if item.check not in CHECKS_OF_FORM]
    scores = [_score_item(rubric, item, checked).score for item in ideas]
    return 0 in scores and not any(scores) and not _is_capped(checked)


def _points_in(rows: list[ItemResult]) -> float:
    """The points that these rows have so far."""
    return round(sum(row.score for row in rows if row.score is not None), 2)


def score_items(rubric: Rubric, checked: Checked, capped: bool) -> list[ItemResult]:
    """A row for each item, before slips and staff's decisions."""
    rows = [_score_item(rubric, item, checked) for item in rubric.items]
    pairs = list(zip(rubric.items, rows, strict=True))
    if capped:
        # The write-up comes first, so that the cap takes its points from the code.
        _apply_cap(
            rubric, [row for _, row in sorted(pairs, key=lambda p: p[0].check != "write_up")]
        )
    elif rubric.grading == "completion" and _is_an_attempt(checked):
        for item, row in pairs:
            if row.score is not None and item.check != "write_up":
                row.score = row.points
    return rows


def _score_item(rubric: Rubric, item: Item, checked: Checked) -> ItemResult:
    """The row for one item. A check with several cases earns the mean of their shares."""
    manual = item.check == "manual"
    outcomes = [outcome for outcome in checked.outcomes if outcome.item == item.id]
    row = ItemResult(
        item.id,
        item.title,
        round(item.points, 2),
        item.visibility or rubric.defaults.visibility,
        "awaiting" if manual else "error",
        manual=manual,
        dataset=item.dataset,
    )
    ran = [outcome for outcome in outcomes if outcome.state not in ("not-run", "skipped")]
    broken = [outcome for outcome in ran if outcome.state == "error"]
    if manual or not outcomes:
        return row
    if broken or not ran:
        first = (broken or outcomes)[0]
        state = "awaiting" if first.state == "skipped" else first.state
        return replace(row, state=state, reason=first.reason)
    credits = [best_credit(rubric, outcome) for outcome in ran]
    worst = min(credits, key=lambda credit: credit.share)
    passed = worst.share == 1 and all(
        outcome.state == "passed" or credit.if_accepted
        for outcome, credit in zip(ran, credits, strict=True)
    )
    row.state, row.reason = "passed" if passed else "failed", worst.reason
    row.score = round(item.points * math.fsum(c.share for c in credits) / len(credits), 2)
    if not passed and not any(outcome.blocked for outcome in ran):
        row.hint = item.hint
    return row


def best_credit(rubric: Rubric, outcome: Outcome) -> Credit:
    """The largest share that the rubric allows this outcome."""
    if outcome.state == "passed":
        return Credit(1, outcome.reason)
    credits = outcome.credits
    # Unless the check says otherwise, accepting the mistakes that it named passes it.
    if outcome.named and not any(credit.if_accepted for credit in credits):
        credits = [*credits, Credit(1, if_accepted=tuple(outcome.named))]
    allowed = [c for c in credits if set(c.if_accepted) <= set(rubric.accept)]
    best = max(allowed, key=lambda c: (c.share, -len(c.if_accepted), c.reason), default=Credit(0))
    return replace(best, reason=best.reason or (outcome.reason if best.share < 1 else ""))


def is_accepted(rubric: Rubric, outcome: Outcome) -> bool:
    """Whether a failed check loses nothing, because the rubric accepts its mistakes."""
    credit = best_credit(rubric, outcome)
    return credit.share == 1 and bool(credit.if_accepted)


def share_for_numbers(right: int, count: int, has_fault: bool = False) -> float:
    """Each right number earns an equal share. A fault that spoils none of them costs a fifth."""
    return SHARE_DESPITE_A_FAULT if has_fault and right == count else right / count


def share_for_labels(wrong: int, wanted: Sequence[str]) -> float:
    """The share of labels that are right, counted from what one answer for all would get."""
    wrong_by_one_answer = len(wanted) - max(map(wanted.count, set(wanted)))
    return max(0, 1 - wrong / max(wrong_by_one_answer, 1))


def _apply_cap(rubric: Rubric, rows: list[ItemResult]) -> None:
    """Lowers the rows' scores, the last rows first, until they add up to no more than the cap."""
    hundredths = total(rubric.automatic_items) * rubric.hard_coded_cap_percent
    allowance = math.floor(hundredths + 1e-6) / 100
    for row in rows:
        if row.score is not None and row.score > allowance:
            row.state, row.score = "failed", allowance
            row.reason = "These points count once your program works out its own answers."
        allowance = round(allowance - (row.score or 0), 2)


def _apply_mark(row: ItemResult, mark: Mark) -> None:
    """Puts a TA's comment and points on a row, keeping the points within the item's worth."""
    row.comment = mark.comment
    if mark.points is not None:
        if not row.manual:
            row.reason, row.hint = "A TA set these points.", ""
        row.score, row.marked = round(min(max(mark.points, 0), row.points), 2), True
        row.state = "passed" if row.score == row.points else "failed"


def late_percent(policy: LatePolicy, days: int) -> float:
    """The share of the earned points that is taken off for being this many days late."""
    if days <= 0:
        return 0
    reached = [step.percent for step in policy.steps if step.days <= days]
    return min(max([days * policy.percent_per_day, *reached]), policy.max_percent)
