import json
from itertools import permutations

import pytest

from autograder.gradescope.metadata import dates


def due(day):
    return {"assignment": {"due_date": f"2026-05-0{day}T23:59:00.000000-07:00"}}


@pytest.mark.parametrize(
    ("users", "day"),
    [
        ([], 2),
        ([{}, {"assignment": None}], 2),
        ([due(1)], 1),
        ([due(1), {}], 2),
        ([due(2), due(5), {}], 5),
    ],
)
def test_a_group_has_its_latest_due_date_in_any_order(tmp_path, users, day):
    path = tmp_path / "metadata.json"
    for order in permutations(users):
        path.write_text(json.dumps(due(2) | {"users": order, "created_at": "2026-05-03T01:00:00Z"}))
        assert (dates(path).due.day, dates(path).submitted.day) == (day, 3)


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"users": [3]}'])
def test_metadata_that_says_nothing_makes_nobody_late(tmp_path, text):
    (tmp_path / "metadata.json").write_text(text)
    assert dates(tmp_path / "metadata.json").submitted is None
