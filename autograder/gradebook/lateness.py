"""How late a submission was, by its source's word and never by the clock."""

import math
from datetime import timedelta

from autograder.feedback.result import Result
from autograder.rubric.schema import LatePolicy
from autograder.submissions.upload import Upload


def mark_lateness(result: Result, submission: Upload, policy: LatePolicy) -> None:
    due = submission.due or policy.due
    days = 0
    if submission.submitted and due and submission.submitted > due:
        overdue = submission.submitted - due
        result.late = f"{duration(overdue)} late"
        days = math.ceil((overdue - timedelta(minutes=policy.grace_minutes)) / timedelta(days=1))
    elif submission.marked_late:
        result.late, days = "late", 1
        if policy.percent_per_day:
            result.flags.append("Canvas does not say how late this was. One day was charged.")
    elif submission.submitted and not due and policy.percent_per_day:
        result.flags.append("Lateness is unknown, since the rubric's `late` has no `due`.")
    result.penalty_percent = min(max(days, 0) * policy.percent_per_day, policy.max_percent)


def duration(time: timedelta) -> str:
    hours, minutes = divmod(math.ceil(time / timedelta(minutes=1)), 60)
    days, hours = divmod(hours, 24)
    parts = {"d": days, "h": hours, "min": minutes}
    return " ".join(f"{count} {unit}" for unit, count in parts.items() if count)
