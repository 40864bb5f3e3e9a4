"""From a student's marks and their upload's lateness to what scoring is told."""

from autograder.gradebook.lateness import lateness
from autograder.gradebook.marks import ADJUSTMENT, DAYS_LATE, EXCUSED, FIX, Items, Marks
from autograder.gradebook.stored import Added
from autograder.grading.checked import Decisions, Mark
from autograder.rubric.schema import Rubric
from autograder.submissions.upload import Upload
from autograder.text import counted

UNKNOWN_TIME = "This was added by hand, so its lateness is unknown. Set days-late to settle it."


def decisions_of(
    rubric: Rubric, items: Items, marks: Marks, upload: Upload, added: Added | None
) -> tuple[Decisions, list[str]]:
    """The decisions, and flags about lateness that nobody has settled."""
    typed = {item: Mark(marks.number(item), row.comment) for item, row in marks.typed.items()}
    decided = {item: typed.pop(item) for item in list(typed) if items.is_decision(item)}
    late = lateness(upload, rubric.late)
    days, words, doubt = late.days, late.words, late.flag
    if added and not added.has_source and rubric.late.charges:
        doubt = UNKNOWN_TIME
    if ruling := decided.get(DAYS_LATE):
        days, doubt = int(ruling.points or 0), ""
        ruled = f"{counted(days, 'day')} late" if days else "counted as on time"
        words = f"{ruled} ({ruling.comment})"
    excused = decided[EXCUSED].comment if EXCUSED in decided else None
    flags = [doubt] if doubt and excused is None else []
    return Decisions(typed, days, words, decided.get(ADJUSTMENT), excused, decided.get(FIX)), flags
