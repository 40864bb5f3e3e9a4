"""Turns a student's marks and lateness into the decisions that scoring takes."""

from autograder.gradebook.lateness import lateness
from autograder.gradebook.marks import (
    ADJUSTMENT,
    DAYS_LATE,
    EXCUSED,
    FIX,
    SLIP_REFUND,
    SPREADSHEET_ERROR,
    ZERO,
    Items,
    Marks,
)
from autograder.gradebook.stored import Added
from autograder.grading.checked import Decisions, Mark
from autograder.rubric.schema import Rubric
from autograder.submissions.upload import Upload
from autograder.text import counted

UNKNOWN_TIME = "This was added by hand, so its lateness is unknown. Set days-late to settle it."
NO_REASON = "Ask your TA for the reason."


def decisions_of(
    rubric: Rubric, items: Items, marks: Marks, upload: Upload, added: Added | None
) -> tuple[Decisions, list[str]]:
    """Returns the decisions about the latest upload, and a flag if its lateness is in doubt."""
    by_item = {item: _mark_for(item, items, marks) for item in marks.typed}
    decided = {item: by_item.pop(item) for item in list(by_item) if items.is_decision(item)}
    late = lateness(upload, rubric.late)
    days, words, doubt = late.days, late.words, late.flag
    if added and not added.has_source and rubric.late.charges:
        doubt = UNKNOWN_TIME
    if ruling := decided.get(DAYS_LATE):
        days, doubt = int(ruling.points or 0), ""
        ruled = f"{counted(days, 'day')} late" if days else "counted as on time"
        words = f"{ruled} ({ruling.comment})"
    decisions = Decisions(
        by_item,
        days,
        words,
        adjustment=decided.get(ADJUSTMENT),
        excused=decided[EXCUSED].comment if EXCUSED in decided else None,
        fix=decided.get(FIX),
        slip_refund=decided.get(SLIP_REFUND),
        zero=decided[ZERO].comment if ZERO in decided else None,
        is_held_back=bool(marks.clashes),
    )
    if doubt and decisions.excused is None:
        return decisions, [doubt]
    return decisions, []


def _mark_for(item: str, items: Items, marks: Marks) -> Mark:
    """Returns the item's points, and its comment unless a spreadsheet has spoilt that."""
    comment = marks.typed[item].comment
    if SPREADSHEET_ERROR.fullmatch(comment):
        comment = "" if item in items.manual else NO_REASON
    return Mark(marks.number(item), comment)
