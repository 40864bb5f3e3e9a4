import pytest

from autograder.submissions.names import copy_number, is_program, original_name, portable
from tests.submissions.uploads import FILES

MARKS = [
    *(" (1)", "(2)", "_(1)", "+%281%29", "[1]", "-1", "-12", " 2", " (1)-2", "-1 (1)", " (1) (1)"),
    *(" copy", " copy 2", " - Copy", " - Copy (2)", " (copy)", " (3rd copy)", "-Copy1"),
    *(" - Kopie", " - 副本", "のコピー", " (a laptop's conflicted copy 2026-04-28)"),
    "-0b8e4a52-7c1d-4f3a-9e55-2d6f8a1c9b70",
]


@pytest.mark.parametrize("mark", MARKS)
def test_a_copy_gets_its_name_back(mark):
    for ending in (f"{mark}.py", f"{mark}.py.txt", f".py{mark}.txt", f"{mark}.PY"):
        assert original_name(f"hw/evaluation{ending}") == "hw/evaluation.py"
        assert is_program(f"abc_assignment3{ending}", FILES["program"][:1])
    assert copy_number(f"evaluation{mark}.py") > copy_number("evaluation.py")


@pytest.mark.parametrize("name", ["assignment-3.py", "hw 3.py", "utils_2.py", "(1).py", "copy.py"])
def test_a_number_that_is_part_of_a_name_stays(name):
    assert original_name(name) == name


@pytest.mark.parametrize(
    "name", ["abc_assignment2-3.py", "abc3_assignment4.py", "abc_assignment13.py", "a3.pyc"]
)
def test_other_work_is_not_the_program(name):
    assert not is_program(name, FILES["program"])


def test_names_are_made_fit_for_windows():
    assert portable('hw: 3/why "so" low?.txt') == "hw_ 3/why _so_ low_.txt"
    assert portable("notes./aux.txt") == "notes_/_aux.txt"
    assert portable("é" * 200 + ".txt").endswith("é.txt")
    assert portable("assignment 3/console.py") == "assignment 3/console.py"
