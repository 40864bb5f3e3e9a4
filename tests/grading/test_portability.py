"""What works on the student's own computer costs nothing, and earns advice."""

import pytest

from tests.programs import PROGRAM, edited, program, starting_with
from tests.support import AUTO_MAX, inside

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
    [(advice, files) for advice, cases in ELSEWHERE.items() for files in cases],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_gets_full_marks_with_advice(grade, advice, files):
    result = grade(files)
    assert (result.auto_score, result.status, result.diagnoses) == (AUTO_MAX, "graded", [])
    assert advice in " ".join(result.advice)


def test_a_backslash_in_a_list_of_punctuation_is_left_alone(grade):
    files = edited(FILE, "string.punctuation", r"[*string.punctuation.replace('\\', ''), '\\']")
    assert (grade(files).auto_score, grade(files).program) == (AUTO_MAX, PROGRAM)
