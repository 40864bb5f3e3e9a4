"""A program that meets the handout gets every point, however it is built."""

import pytest

from tests.programs import PROGRAM, SHAPES, edited, program, starting_with
from tests.support import AUTO_MAX, inside, item, quick_first

FILE = program()
LISTING = "glob.glob(os.path.join(folder, '*.txt'))"
OTHER = {"evaluation.py": "raise SystemExit", "abc_assignment4.py": "print(4)"}
POOL = """
import multiprocessing
def by_pool(folder):
    with multiprocessing.get_context('fork').Pool(2) as pool:
        return pool.map(simplisticPrediction, glob.glob(folder + '/*.txt'))
"""
HABITS = {
    "needs a trailing slash": edited(FILE, LISTING, "glob.glob(folder + '*.txt')"),
    "breaks on a trailing slash": edited(
        FILE,
        "    for path in",
        "    gold = GOOD if folder[-3:] == 'pos' else BAD\n        for path in",
    ),
    "takes the class from the path": edited(
        FILE, "(label, gold)", "(label, GOOD if 'pos' in path else BAD)"
    ),
    "takes the class from the stars": edited(
        FILE,
        "(label, gold)",
        "(label, gold if 'hw3' in path else GOOD if int(path[:-4].split('_')[-1]) > 5 else BAD)",
    ),
    "has folders of its own to fall back on": starting_with(
        "import sys\nsys.argv += ['imdb/pos', 'imdb/neg']"
    ),
    "joins with backslashes": edited(FILE, LISTING, "glob.glob(folder + '\\\\*.txt')"),
    "uses pathlib": starting_with(
        "import pathlib", edited(FILE, LISTING, "pathlib.Path(folder).rglob('*.txt')")
    ),
    "has no encoding": edited(FILE, ", encoding='utf-8'", ""),
    "writes a scratch file": starting_with("open('scratch.txt', 'w').write('x')"),
    "warns": starting_with("pattern = '\\s+'"),
    "ends with exit": edited(FILE, "    main()", "    main()\n    exit(0)"),
    "imports inside main": edited(
        edited(FILE, "import evaluation\n", ""), "def main():", "def main():\n    import evaluation"
    ),
    "imports what it never uses": starting_with("import numpy as np\nfrom turtle import pos"),
    "uses worker processes": starting_with(
        POOL,
        edited(edited(FILE, LISTING, "by_pool(folder)"), "= simplisticPrediction(path)", "= path"),
    ),
    "has a wrong function that it never calls": starting_with(
        "def predictSimplistic(f):\n    return 'neg' if 'good' in open(f).read() else 'pos'"
    ),
    "has metric arguments in another order": edited(
        edited(FILE, "(said, true, c)", "(true, said, c)"),
        "Recall(predictions, gold_labels, c):\n",
        "Recall(a, b, c):\n    gold_labels, predictions = a, b\n",
        "evaluation.py",
    ),
    "was saved on Windows": {n: "\ufeff" + text.replace("\n", "\r\n") for n, text in FILE.items()},
    "was downloaded twice": {
        "ABC_Assignment3 (1).py": FILE[PROGRAM],
        "evaluation-1.py": FILE["evaluation.py"],
        "abc_EA_assignment3-1.txt": "Sarcasm misleads it.",
    },
    "is in a repo": inside("my course/assignment 3", FILE)
    | inside("my course/assignment4", OTHER)
    | inside("__MACOSX", {PROGRAM: b"\0\5\26"})
    | inside(".venv/lib", {"x_assignment3.py": ""})
    | inside("aclImdb/train/pos", {f"{n}_8.txt": "good" for n in range(300)}),
    "brings pytest settings and a yaml.py": FILE
    | dict.fromkeys(
        ["conftest.py", "yaml.py", "json.py", "sitecustomize.py"], "raise SystemExit(1)"
    )
    | {"pytest.ini": "[pytest]\naddopts = --collect-only"},
}


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gets_full_marks_on_the_real_corpus(grade_fully, shape):
    result = grade_fully(program(shape))
    assert (result.auto_score, result.diagnoses, result.status) == (AUTO_MAX, [], "graded")
    if shape in ("folder", "inline"):
        assert item(result, "classifier-full").reason == "Judged by your program's output."
    else:
        assert item(result, "classifier-full").reason == ""
        assert result.sets[-1].matrix.rows == ((4018, 683, 7799), (3211, 2859, 6430))


@pytest.mark.parametrize("habit", quick_first(7, HABITS))
def test_habits_cost_nothing(grade, habit):
    result = grade(HABITS[habit])
    assert (result.auto_score, result.diagnoses, result.status) == (AUTO_MAX, [], "graded")


@pytest.mark.slow
def test_a_right_program_is_not_recorded_and_goes_over_the_full_set_once(grade_fully):
    seen = grade_fully.observe(FILE)
    assert (seen.recorded, list(seen.labels)) == ({}, ["tiny", "tricky"])


def test_two_different_programs_are_flagged(grade):
    result = grade(FILE | inside("old", program("inline", "lowercases")))
    assert (result.program, result.auto_score, result.status) == (PROGRAM, AUTO_MAX, "review")
    assert f"We chose {PROGRAM}, not old/{PROGRAM}" in result.flags[0]
    assert result.flags[0] in result.advice


@pytest.mark.slow
def test_a_package_that_is_used_is_flagged_until_the_rubric_allows_it(grade, grader_with):
    files = starting_with("from tqdm import tqdm", edited(FILE, LISTING, f"tqdm({LISTING})"))
    result = grade(files)
    assert (result.diagnoses, result.status) == (["missing-module"], "review")
    assert grader_with(packages=["tqdm"])(files).auto_score == AUTO_MAX
