"""Puts one student's checks, attempts and marks together into their result, with every flag."""

from dataclasses import dataclass, replace

from autograder.feedback.result import Result
from autograder.gradebook.attempts import Attempt
from autograder.gradebook.decisions import decisions_of
from autograder.gradebook.marks import DAYS_LATE, FIX, ZERO, Items, Marks, in_words
from autograder.gradebook.resubmissions import (
    ScoredAttempt,
    counted_attempt,
    doubts_about,
    scored_attempts,
)
from autograder.gradebook.revisions import revisions_of
from autograder.gradebook.stored import History
from autograder.grading.checked import Checked, Decisions
from autograder.grading.scoring import score
from autograder.rubric.schema import Rubric

NO_FIX_HERE = (
    f"manual.csv has {FIX}, but no graded fix is here, so the row was not used. "
    "Merge the folder in which the fix was adopted or, if you have, grade again."
)
ZERO_NOT_USED = f"There is work that can be graded, so the {ZERO} row was not used. Clear that row."


@dataclass(frozen=True)
class Assessment:
    """A student's result, and what it was made from."""

    result: Result
    decisions: Decisions
    counted: Attempt
    # Every attempt, oldest first. It is empty if there is only one.
    attempts: list[ScoredAttempt]


def assess(
    rubric: Rubric,
    items: Items,
    label: str,
    attempts: list[Attempt],
    marks: Marks,
    history: History,
    fixed: Checked | None,
) -> Assessment:
    """Scores the attempt that counts. `fixed` is what the checks found in a TA's fix."""
    latest, flags = attempts[-1], list(attempts[-1].record.upload.flags)
    decisions, doubts = decisions_of(rubric, items, marks, latest.record.upload, history.added)
    if decisions.fix and not fixed:
        decisions = replace(decisions, fix=None)
        flags.append(NO_FIX_HERE)

    counted, scored, advice = latest, [], []
    if len(attempts) > 1:
        is_ruled = DAYS_LATE in marks.typed and items.is_decision(DAYS_LATE)
        ruling = history.bases.basis_of(DAYS_LATE, marks) if is_ruled else None
        ruled_for = (ruling.latest or ruling.work) if ruling else None
        scored = scored_attempts(rubric, attempts, decisions, ruled_for)
        fixed_work = history.bases.basis_of(FIX, marks).work if decisions.fix else None
        chosen = counted_attempt(rubric, scored, fixed_work.code if fixed_work else "")
        counted = chosen.attempt
        decisions = replace(decisions, days_late=chosen.days_late, late=chosen.late)
        flags += doubts_about(scored, chosen)
        if counted is not latest:
            why = "a TA fixed it" if decisions.fix else "it earns the most"
            advice = [
                f"This is your attempt {chosen.number} of {len(scored)}. It counts, as {why}."
            ]

    checked = counted.record.checked
    if decisions.fix and fixed:
        if checked.error:
            flags.append(checked.error)
        checked = fixed
    result = score(rubric, label, checked, decisions)
    if decisions.zero is not None and score(rubric, label, checked).auto_score is not None:
        flags.append(ZERO_NOT_USED)
    result.advice[:0] = advice
    result.flags += [*flags, *doubts, *marks.flags]
    return Assessment(result, decisions, counted, scored)


def clash_flags(marks: Marks, taken_from: dict[str, str]) -> list[str]:
    """Returns a flag for each row that disagrees with another, saying whose row it is."""
    flags = []
    for item, rows in marks.clashes.items():
        for row in rows:
            source = taken_from.get(revisions_of(row)[-1].name)
            whose = f"The row from {source}" if source else "Your row"
            out_of = f" (out of {row['out_of']})" if len({r["out_of"] for r in rows}) > 1 else ""
            flags.append(
                f"manual.csv, line {row.line.number}: {item} is filled in twice, differently. "
                f"{whose} says {in_words(row.typed)}{out_of}. "
                "The student is held back until you choose."
            )
    return flags
