"""What works on the student's own computer costs nothing, and earns advice."""

import sys

import pytest

from autograder.grading.f_strings import for_any_python
from tests.programs import PROGRAM, edited, program, starting_with
from tests.support import AUTO_MAX, inside, quick_first

FILE = program()
WORDS = edited(FILE, "get('good', 0)", "get(open('keywords.txt').read().strip(), 0)")
ELSEWHERE = {
    "Not every computer": [
        starting_with("from google.colab import drive"),
        starting_with("import matplotlib.pyplot as plt\nfrom os import startfile", program("text")),
    ],
    "in the folder above": [
        inside(
            "assignment3", edited(FILE, "import evaluation", "from assignment3 import evaluation")
        ),
        edited(FILE, "import evaluation", "import course.assignment3.evaluation as evaluation"),
        edited(
            edited(FILE, "import evaluation", "from assignment3.evaluation import *"),
            "evaluation.compute",
            "compute",
        ),
    ],
    "backslashes": [
        edited(FILE, "(label, gold)", r"(label, GOOD if 'pos' in path.split('\\')[-2] else BAD)"),
        edited(FILE, "(label, gold)", r"(label, GOOD if 'pos\\' in str(path) else BAD)"),
    ],
    "capitals matter": [WORDS | {"Keywords.txt": "good"}],
}


@pytest.mark.parametrize(
    ("advice", "files"),
    quick_first(3, [(advice, files) for advice, cases in ELSEWHERE.items() for files in cases]),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_gets_full_marks_with_advice(grade, advice, files):
    result = grade(files)
    assert (result.auto_score, result.status, result.diagnoses) == (AUTO_MAX, "graded", [])
    assert advice in " ".join(result.advice)


def test_a_backslash_in_a_list_of_punctuation_is_left_alone(grade):
    files = edited(FILE, "string.punctuation", r"[*string.punctuation.replace('\\', ''), '\\']")
    assert (grade(files).auto_score, grade(files).program) == (AUTO_MAX, PROGRAM)


NEWER = {
    'f"{d["a"]}"': "1",
    "f'{d['a']:.2f} isn\\'t {{d}}'": "1.00 isn't {d}",
    'f"{"\\n".join(["x", "y"])}"': "x\ny",
    'F"{f"{1}"!r} and {""}"': "'1' and ",
    'f"{d[\n"a"]}"': "1",
}


@pytest.mark.parametrize("typed", NEWER)
def test_a_newer_f_string_means_the_same_on_the_same_lines(typed):
    code = f'# it\'s\nd = {{"a": 1}}\nsaid = {typed}\nrest = f"{{d}}" + "}}"\n'.encode()
    respelt, names = for_any_python(code), {}
    exec(respelt, names)
    assert (names["said"], respelt.count(b"\n")) == (NEWER[typed], code.count(b"\n"))
    assert respelt.endswith(b'rest = f"{d}" + "}"\n')


@pytest.mark.parametrize("code", [b'x = f"{a"\n', b"x = 'a\n", b'if x\n  f"{a}"', b"\xff\0f'{"])
def test_other_faults_are_left_as_they_are(code):
    assert for_any_python(code) == code


def test_a_newer_f_string_costs_nothing(grade):
    newer = edited(FILE, "print(round(n, 4))", 'print(f"{round({"n": n}["n"], 4)}")')
    result = grade(starting_with('f"{"a"}"', newer, "evaluation.py"))
    assert (result.auto_score, result.status) == (AUTO_MAX, "graded")
    assert ("Python 3.12" in str(result.advice)) == (sys.version_info < (3, 12))


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python can read it")
def test_one_that_cannot_be_respelt_goes_to_staff(grade):
    result = grade(starting_with('said = f"{f"{len("a")}"}"'))
    assert (result.status, "Python 3.12" in result.flags[0]) == ("review", True)
