"""The benchmark's arithmetic and choices, with made-up times in place of real runs."""

import pytest

from autograder import resources
from autograder.bench import compare
from autograder.bench.bench import PROGRAM, Bench
from autograder.bench.timing import Time
from autograder.commands import bench as command
from autograder.errors import GraderError
from tests.support import write


@pytest.fixture
def bench(tmp_path):
    return Bench(resources.RUBRIC, None, tmp_path / "corpus", 3, tmp_path)


def test_two_checkouts_take_turns_around_the_same_baseline(bench, tmp_path, monkeypatch, capsys):
    other, graded = write(tmp_path / "other", {"rubric.yaml": ""}), []

    def grade(self, path):
        graded.append(self.rubric.parent)
        return Time(3.0 if self.checkout == other else 3.2, 4)

    monkeypatch.setattr(Bench, "grade", grade)
    monkeypatch.setattr(Bench, "by_hand", lambda self, folder: Time(2, 2))
    monkeypatch.setattr(Bench, "class_by_hand", lambda self, folder: Time(4, 8))
    compare.compare_checkouts(bench, other)
    assert graded[2:6] == [resources.HOME, other, other, resources.HOME]
    lean, whole_class = capsys.readouterr().out.split("A class of 3")
    assert all(figure in lean for figure in (": 1.60 B", ": 1.50 B", "round: 0.10 B"))
    assert all(figure in whole_class for figure in (": 0.80 B", ": 0.75 B", "round: 0.05 B"))


def test_a_class_by_hand_runs_every_students_program(bench):
    folder = bench.class_of(3, "open(__file__ + '.ran', 'x').close()\n")
    assert bench.class_by_hand(folder).clock > 0
    assert len(list(folder.glob(f"*/{PROGRAM}.ran"))) == 3


def test_a_folder_that_is_no_checkout_is_refused(tmp_path):
    with pytest.raises(GraderError, match="is not a checkout"):
        command.run(resources.RUBRIC, None, 2, tmp_path)
