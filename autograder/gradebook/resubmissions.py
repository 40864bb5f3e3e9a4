"""Scores each of a student's attempts, and chooses the attempt that counts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from autograder.gradebook.attempts import Attempt
from autograder.gradebook.basis import Version
from autograder.gradebook.lateness import lateness
from autograder.grading.checked import Decisions, Mark
from autograder.grading.scoring import score
from autograder.rubric.schema import Rubric
from autograder.submissions.upload import Upload


@dataclass(frozen=True)
class ScoredAttempt:
    """An attempt, with its lateness and the points that the checks give it."""

    # From 1, for the oldest.
    number: int
    attempt: Attempt
    days_late: int
    late: str
    auto_score: float | None
    # What the student would get if it counted, taking what is unmarked as full points.
    points_if_counted: float
    # Whether it is an earlier attempt whose lateness the download did not give.
    is_lateness_guessed: bool


def scored_attempts(
    rubric: Rubric, attempts: list[Attempt], decisions: Decisions, ruled_for: Version | None
) -> list[ScoredAttempt]:
    """Scores the attempts, oldest first.

    The lateness in `decisions` is the latest attempt's. If a TA set it, it is also that of
    `ruled_for`, the attempt that was the latest then.
    """
    marks = {item.id: Mark(item.points) for item in rubric.manual_items}
    marks |= {item: mark for item, mark in decisions.marks.items() if mark.points is not None}
    scored = []
    for number, attempt in enumerate(attempts, 1):
        days, words = decisions.days_late, decisions.late
        is_guessed = False
        if attempt is not attempts[-1] and attempt.record.version != ruled_for:
            upload = attempt.record.upload
            is_known = upload.submitted or (upload.attachments and not upload.marked_late)
            is_guessed = bool(days) and rubric.late.charges and not is_known
            own = lateness(_with_latest_due_date(upload, attempts[-1]), rubric.late)
            # An extension or a moved deadline also covers what came before the latest.
            if own.days < days or not own.words:
                days, words = own.days, own.words
        checked = attempt.record.checked
        auto_score = score(rubric, "", checked).auto_score
        points = score(rubric, "", checked, Decisions(marks, days)).so_far
        scored.append(ScoredAttempt(number, attempt, days, words, auto_score, points, is_guessed))
    return scored


def _with_latest_due_date(upload: Upload, latest: Attempt) -> Upload:
    """Returns an earlier upload with today's due date, which only the latest download has."""
    due = latest.record.upload.due
    if upload.submitted and due:
        return replace(upload, due=due, marked_late=False)
    return upload


def counted_attempt(rubric: Rubric, scored: list[ScoredAttempt], fixed_code: str) -> ScoredAttempt:
    """Returns the attempt that is graded. `fixed_code` is the digest of any code a TA fixed."""
    latest = scored[-1]
    newest_first = [each for each in reversed(scored) if each.auto_score is not None]
    if rubric.resubmissions == "latest" or not newest_first:
        return latest
    if fixed_code:
        return next((each for each in newest_first if each.attempt.code == fixed_code), latest)
    return max(newest_first, key=lambda each: each.points_if_counted)


def doubts_about(scored: list[ScoredAttempt], chosen: ScoredAttempt) -> Iterator[str]:
    """Yields a flag for each reason to think that another attempt should count, or count less."""
    latest = scored[-1]
    if chosen.is_lateness_guessed:
        yield (
            f"Attempt {chosen.number} counts, and the download did not say how late it was. "
            f"Days charged: {chosen.days_late}. If that is wrong, use an adjustment."
        )
    if chosen is not latest and latest.auto_score is None:
        cause = latest.attempt.record.checked.error
        yield f"The latest upload has no score, so attempt {chosen.number} counts. {cause}".strip()
    times = [time for each in scored if (time := each.attempt.record.upload.submitted)]
    if chosen is latest and (time := latest.attempt.record.upload.submitted) and time < max(times):
        yield "An earlier download had newer work than this one has. Is this an old download?"
