from dataclasses import dataclass

from autograder.records import converter, from_json, learn, to_json


@dataclass
class Learnt:
    counts: dict[str, int]


@dataclass
class Later:
    places: dict[int, tuple[str, float]]


def test_a_shape_stays_learnt_when_others_are_met():
    def hooks():
        return converter().get_structure_hook(Learnt), converter().get_unstructure_hook(Learnt)

    learn(Learnt)
    before = hooks()
    for record in (Later({1: ("a", 0.5)}), Learnt({"good": 2})):
        assert from_json(to_json(record), type(record)) == record
    assert hooks() == before
