"""Picks which findings a student is shown, once the points are known. It moves no point."""

from dataclasses import replace

from autograder.feedback.result import Finding, ItemResult
from autograder.grading.checked import HARD_CODED, Checked
from autograder.rubric.schema import Rubric


def findings_to_show(rubric: Rubric, checked: Checked, rows: list[ItemResult]) -> list[Finding]:
    """The findings to show, the most pressing first. They account for every lost point."""
    failed = {row.id for row in rows if row.state == "failed" and not row.manual and not row.marked}
    settled = {row.id for row in rows if row.marked}
    blocked = {outcome.item for outcome in checked.outcomes if outcome.blocked}
    lost = {outcome.item for outcome in checked.outcomes if outcome.state == "failed"}
    candidates = []
    for finding in sorted(checked.findings, key=lambda finding: not finding.blocks):
        own = [i for i in finding.items if i in lost and (finding.blocks or i not in blocked)]
        still = [item for item in own if item in failed]
        # What a TA has overruled is no longer the student's to fix.
        if still or not settled.intersection(own):
            note = _accepted_note(rubric, finding.id)
            finding = replace(finding, items=own if note else still, accepted=note)
            candidates.append(_with_other_costs(rubric, checked, finding))
    named = {item for f in candidates if f.id and not f.accepted for item in f.items}
    # Bare evidence is needed only where no named mistake accounts for the loss.
    shown = [f for f in candidates if f.id or f.blocks or set(f.items) - named]
    explained = {item for finding in shown if not finding.accepted for item in finding.items}
    shown += _findings_from_reasons(rubric, rows, (failed & lost) - blocked - explained)
    write_up = {item.id for item in rubric.items if item.check == "write_up"}
    return sorted(shown, key=lambda finding: bool(finding.items) and set(finding.items) <= write_up)


def _with_other_costs(rubric: Rubric, checked: Checked, finding: Finding) -> Finding:
    """The finding, with any points that it costs besides those of the checks that it failed."""
    if finding.id == HARD_CODED:
        # The cap takes points from code that passed its checks, too.
        code = [item.id for item in rubric.automatic_items if item.check != "write_up"]
        return replace(finding, charged_items=code)
    if rubric.slips and checked.led_folders and checked.led_folders.message == finding.title:
        return replace(finding, slip_points=rubric.slips.points_each)
    return finding


def _accepted_note(rubric: Rubric, mistake: str) -> str:
    """What the student is told of a mistake that the rubric accepts. Empty for any other."""
    if mistake not in rubric.accept:
        return ""
    return rubric.accept[mistake] or "This costs you nothing."


def _findings_from_reasons(rubric: Rubric, rows: list[ItemResult], left: set[str]) -> list[Finding]:
    """Findings for the failed items in `left`, which nothing else explains: one for each check.

    They do not name the item's set, since a check may have failed on an input of its own.
    """
    found: dict[str, Finding] = {}
    for item, row in zip(rubric.items, rows, strict=True):
        if item.id in left and item.check not in found:
            message = " ".join(filter(None, [row.reason, item.hint]))
            alike = [each.id for each in rubric.items if each.check == item.check]
            # Only the first item is described, so only its visibility may reveal this.
            found[item.check] = Finding(
                f'The check "{item.title}" failed',
                message,
                [item.id],
                charged_items=[name for name in alike if name in left],
            )
    return list(found.values())
