from dataclasses import dataclass

import pytest

from autograder.records import from_json, to_json


@dataclass
class Places:
    by_line: dict[int, tuple[str, float]]


def test_a_record_comes_back_from_json_with_its_types():
    record = Places({1: ("a", 0.5)})
    assert from_json(to_json(record), Places) == record


@pytest.mark.parametrize("text", ["{", "[]", '{"by_line": {"one": ["a", 0.5]}}'])
def test_json_of_another_shape_is_refused(text):
    with pytest.raises(ValueError, match="not a"):
        from_json(text, Places)
