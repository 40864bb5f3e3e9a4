"""Shows a student the place of their one fault, and has the rest judged on a copy without it.

The searches are in classification/locate/. A check offers one as `submission.find_fault`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from autograder.feedback.result import Finding, Location
from autograder.grading import failures
from autograder.grading.checked import Checked, Outcome
from autograder.grading.scoring import best_credit, charge_one_stage, may_have_one_fault
from autograder.mends.edits import Draft
from autograder.rubric.schema import Rubric

# The points that a copy loses on the quick public sets.
ShortfallOf = Callable[[Draft], float]


@dataclass(frozen=True)
class ProvedEdit:
    """One small edit with which the program's output is right on the quick public sets."""

    draft: Draft
    # None if edits in several functions do equally well.
    place: Location | None
    is_in_a_formula: bool
    only_indents: bool


@dataclass(frozen=True)
class WrongValue:
    """The first value that goes wrong: where it comes from, and a sentence about it."""

    place: Location | None
    sentence: str = ""


@dataclass(frozen=True)
class Fault:
    edit: ProvedEdit | None = None
    wrong_value: WrongValue | None = None
    # What is said of the program's failure, less what it says of work that is left to do.
    advice: str = ""


def with_fault(
    rubric: Rubric,
    checked: Checked,
    find_fault: Callable[[], Fault],
    check_copy: Callable[[Draft], Checked],
) -> Checked:
    """What the checks found, with the fault's place and, if one edit proves it, its one stage."""
    if not may_have_one_fault(rubric, checked):
        return checked
    fault = find_fault()
    value = fault.wrong_value or WrongValue(None)
    if fault.edit and _needs_no_copy(rubric, checked):
        place = fault.edit.place
        return _placed(rubric, checked, place or value.place, value.sentence, keep_line=not place)
    edited = check_copy(fault.edit.draft) if fault.edit else None
    if not (fault.edit and edited and _is_right(rubric, edited)):
        return _placed(rubric, checked, value.place, value.sentence, keep_line=True)
    outcomes = charge_one_stage(
        rubric, checked.outcomes, edited.outcomes, fault.edit.is_in_a_formula
    )
    findings = _findings_of_both(rubric, checked, edited, outcomes, fault.advice)
    merged = replace(checked, outcomes=outcomes, findings=findings, flags=edited.flags)
    merged.has_one_fault = True
    remark = failures.WORDS["one-fault"].worded({"only_indents": fault.edit.only_indents}).message
    return _placed(rubric, merged, fault.edit.place or value.place, value.sentence, remark)


def _prose_items(rubric: Rubric) -> set[str]:
    return {item.id for item in rubric.items if item.check == "write_up"}


def _lost(rubric: Rubric, outcomes: list[Outcome]) -> list[Outcome]:
    """The outcomes that lose points for code."""
    prose = _prose_items(rubric)
    failed = [each for each in outcomes if each.state == "failed" and each.item not in prose]
    return [each for each in failed if best_credit(rubric, each).share < 1]


def _needs_no_copy(rubric: Rubric, checked: Checked) -> bool:
    """Whether a named mistake is already charged to one stage, so that only its place is new."""
    lost = _lost(rubric, checked.outcomes)
    is_named = any(each.id and each.id not in rubric.accept for each in checked.findings)
    stages = {outcome.stage for outcome in lost}
    is_clear = not (checked.flags or any(outcome.blocked for outcome in lost))
    return is_named and is_clear and len(stages) == 1


def _is_right(rubric: Rubric, edited: Checked) -> bool:
    """Whether a copy passes every check of its code, unless for the format of its output."""
    is_broken = any(outcome.state == "error" for outcome in edited.outcomes)
    is_blocked = any(finding.blocks for finding in edited.findings)
    lost = _lost(rubric, edited.outcomes)
    return not (is_broken or is_blocked) and all(each.stage == "format" for each in lost)


def _findings_of_both(
    rubric: Rubric, checked: Checked, edited: Checked, outcomes: list[Outcome], advice: str
) -> list[Finding]:
    """The program's findings for the stage that is charged, and then the copy's for the rest."""
    lost = {outcome.item for outcome in _lost(rubric, outcomes)}
    of_copy = {outcome.item for outcome in _lost(rubric, edited.outcomes)}
    own, prose = lost - of_copy, _prose_items(rubric)
    about_it = [f for f in checked.findings if own & {*f.items} and f.id not in rubric.accept]
    about_it.sort(key=lambda finding: (not finding.blocks, not finding.id))
    # One example is enough: more would only tell of the same fault again.
    example = next((f for f in about_it if not f.blocks), None)
    kept = [f for at, f in enumerate(about_it) if f.id or not at or (f is example and f.example)]
    if kept:
        first = kept[0]
        message = advice if first.blocks and advice else first.message
        items = [item.id for item in rubric.items if item.id in own]
        kept[0] = replace(first, message=message, items=items)
    known = {finding.id for finding in kept if finding.id}
    return kept + [
        finding
        for finding in edited.findings
        if finding.id not in known
        if finding.id in rubric.accept or (of_copy | prose) & {*finding.items}
    ]


def _placed(
    rubric: Rubric,
    checked: Checked,
    place: Location | None,
    sentence: str,
    remark: str = "",
    keep_line: bool = False,
) -> Checked:
    """The record with this place on its first finding.

    `sentence` tells of the value behind a crash, and `remark` that one edit is enough. With
    `keep_line`, a line that was proved for a named mistake stays.
    """
    lost = _lost(rubric, checked.outcomes)
    items = {outcome.item for outcome in lost}
    findings = list(checked.findings)
    own = [f for f in findings if items & {*f.items} and f.id not in rubric.accept]
    first = min(own, key=lambda finding: (not finding.blocks, not finding.id), default=None)
    if first is None and lost and place:
        first = _finding_from(rubric, lost)
        findings.insert(0, first)
    if first is None or (keep_line and first.location and not first.blocks):
        return checked
    if first.blocks:
        placed = _crash_at(first, place, sentence, remark)
    elif first.id or not remark:
        placed = replace(first, location=place if place or not keep_line else first.location)
    else:
        placed = replace(first, location=place, message=f"{first.message} {remark}")
    findings[findings.index(first)] = placed
    return replace(checked, findings=findings)


def _crash_at(crash: Finding, place: Location | None, sentence: str, remark: str) -> Finding:
    """The finding for a crash, with the place of its cause before the line where Python stopped."""
    stop = crash.location
    if place is None:
        return replace(crash, message=sentence) if sentence else crash
    if stop is None or crash.id:
        return replace(crash, location=place)
    if (place.file, place.line) == (stop.file, stop.line):
        return replace(
            crash, message=sentence or crash.message, location=replace(stop, edit=place.edit)
        )
    if (place.file, place.line, place.function) == (stop.file, 0, stop.function):
        return crash
    words = failures.WORDS["stops-later"].worded({"sentence": sentence, "remark": remark})
    return replace(crash, location=place, message=words.message, example=words.title)


def _finding_from(rubric: Rubric, lost: list[Outcome]) -> Finding:
    """A finding for items that failed with only a reason."""
    item = next(item for item in rubric.items if item.id == lost[0].item)
    is_visible = (item.visibility or rubric.defaults.visibility) == "visible"
    return failures.WORDS["wrong-result"].finding(
        {},
        items=list(dict.fromkeys(outcome.item for outcome in lost)),
        example=best_credit(rubric, lost[0]).reason if is_visible else "",
        dataset=item.dataset,
    )
