"""Works out how late a submission was, from its source's dates and never from the clock."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

from autograder.rubric.schema import LatePolicy
from autograder.submissions.upload import Upload

DAY, HOUR, ZERO = timedelta(days=1), timedelta(hours=1), timedelta()


@dataclass(frozen=True)
class Lateness:
    """How late one submission was."""

    days: int = 0
    # For the student, such as "2 h 5 min late".
    words: str = ""
    # A doubt about `days`, for staff. A `days-late` row settles it.
    flag: str = ""


def lateness(upload: Upload, policy: LatePolicy) -> Lateness:
    """Returns the days begun after the grace period. A doubt is flagged only if it costs points."""
    found = _measure(upload, policy)
    return found if policy.charges else Lateness(found.days, found.words)


def _measure(upload: Upload, policy: LatePolicy) -> Lateness:
    """Returns the upload's lateness with any doubt about it, whatever the policy charges."""
    submitted, due = upload.submitted, upload.due or policy.due
    if submitted and due and submitted > due:
        counts = _day_counts(due, submitted, timedelta(minutes=policy.grace_minutes))
        doubts = []
        if len(counts) > 1:
            doubts.append("The clocks may have gone back, so the extra hour was not counted.")
        if min(counts) and not upload.due:
            doubts.append("This is late by the rubric's `due`; the export shows no extensions.")
        flag = " ".join([*doubts, "Set days-late to settle it."]) if doubts else ""
        return Lateness(min(counts), f"{_duration_in_words(submitted - due)} late", flag)
    if upload.marked_late:
        return Lateness(1, "late", "Canvas does not say how late this was. One day was charged.")
    if submitted and not due:
        return Lateness(flag="Lateness is unknown, since the rubric's `late` has no `due`.")
    return Lateness()


def _day_counts(due: datetime, submitted: datetime, grace: timedelta) -> set[int]:
    """Returns the count of late days, or two counts if it depends on the time zone.

    The day on which the clocks go back has 25 hours.
    """
    overdue = submitted - due - grace
    days = max(math.ceil(overdue / DAY), 0)
    if days < 2 or overdue - (days - 1) * DAY > HOUR:
        return {days}
    return {math.ceil((overdue - gained) / DAY) for gained in _time_gained(due, submitted)}


def _time_gained(due: datetime, submitted: datetime) -> set[timedelta]:
    """Returns how far the clocks went back between two times, in each zone their offsets allow."""
    before, after = due.utcoffset(), submitted.utcoffset()
    if not before:  # a time in UTC says nothing of the zone
        return {ZERO}
    zones = [ZoneInfo(name) for name in available_timezones()]
    offsets = {
        submitted.astimezone(zone).utcoffset() or ZERO
        for zone in zones
        if due.astimezone(zone).utcoffset() == before
    }
    if after and after in offsets:
        offsets = {after}
    return {min(max(before - offset, ZERO), HOUR) for offset in offsets} or {ZERO}


def _duration_in_words(time: timedelta) -> str:
    """Returns a length of time in words, rounded up to a minute."""
    hours, minutes = divmod(math.ceil(time / timedelta(minutes=1)), 60)
    days, hours = divmod(hours, 24)
    parts = {"d": days, "h": hours, "min": minutes}
    return " ".join(f"{count} {unit}" for unit, count in parts.items() if count)
