import random
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from autograder.gradebook.lateness import Lateness, lateness
from autograder.rubric.schema import LatePolicy
from autograder.submissions.upload import Person, Upload

at = datetime.fromisoformat
# A Saturday. On America's west coast the clocks go back that night.
AUTUMN = "2026-10-31 20:00-07:00"


def late(submitted=None, due=None, marked=False, **policy):
    upload = Upload("s", Person("s"), marked_late=marked)
    upload.submitted, upload.due = (at(time) if time else None for time in (submitted, due))
    return lateness(upload, LatePolicy(**{"percent_per_day": 10} | policy))


@pytest.mark.parametrize(
    ("due", "submitted", "days"),
    [
        (AUTUMN, AUTUMN, 0),
        (AUTUMN, "2026-10-31 20:00:01-07:00", 1),
        (AUTUMN, "2026-11-01 19:30-08:00", 1),
        (AUTUMN, "2026-11-01 20:00-08:00", 1),
        (AUTUMN, "2026-11-01 20:01-08:00", 2),
        (AUTUMN, "2026-11-03 19:30-08:00", 3),
        (AUTUMN, "2026-11-01 20:30-07:00", 2),  # Arizona keeps its clocks
        ("2026-11-01 01:30-07:00", "2026-11-01 01:10-08:00", 1),  # the hour that comes twice
        ("2026-03-07 20:00-08:00", "2026-03-08 20:30-07:00", 1),  # under 24 hours, in spring
        ("2026-06-01 20:00+01:00", "2026-06-02 19:30+00:00", 2),  # UTC, and no change
        ("2026-06-01 20:00-07:00", "2026-06-02 19:30-08:00", 2),  # two zones, and no change
    ],
)
def test_days_are_counted_across_a_change_of_the_clocks(due, submitted, days):
    found = late(submitted, due)
    assert (found.days, found.flag) == (days, "")


def test_a_time_in_utc_gets_the_benefit_of_the_doubt():
    found = late("2026-11-02 03:30+00:00", AUTUMN)
    assert (found.days, found.words) == (1, "1 d 30 min late")
    assert "clocks" in found.flag


def test_days_are_never_more_than_a_calendar_or_a_stopwatch_counts():
    chance = random.Random(1)
    for _ in range(60):
        zone = ZoneInfo(chance.choice(["America/Los_Angeles", "Europe/Berlin", "Australia/Sydney"]))
        due = datetime(2026, chance.choice([3, 10]), chance.randint(1, 31), 23, 59, tzinfo=zone)
        days = chance.randint(1, 12)
        submitted = due + timedelta(days=days, minutes=-chance.randint(0, 90))
        found = late(submitted.isoformat(), due.isoformat())
        assert found.days == days


def test_grace_comes_off_every_day():
    times = ["2026-05-01 12:15+00:00", "2026-05-01 12:16+00:00", "2026-05-02 12:15+00:00"]
    assert [late(t, "2026-05-01 12:00+00:00", grace_minutes=15).days for t in times] == [0, 1, 1]


def test_an_export_cannot_tell_an_extension_so_a_charge_is_flagged():
    upload = Upload("s", Person("s"), submitted=at("2026-11-03 12:00-08:00"))
    charged = lateness(upload, LatePolicy(percent_per_day=10, due=at(AUTUMN)))
    assert (charged.days, "extension" in charged.flag) == (3, True)
    assert lateness(upload, LatePolicy(due=at(AUTUMN))) == Lateness(3, "2 d 17 h late")
    assert lateness(upload, LatePolicy(percent_per_day=10, due=upload.submitted)) == Lateness()


def test_what_the_source_does_not_say_is_flagged():
    assert late(marked=True).days == 1
    assert "how late" in late(marked=True).flag
    assert "no `due`" in late(AUTUMN).flag
    assert late() == Lateness()
