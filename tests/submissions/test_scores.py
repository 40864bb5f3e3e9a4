"""One Canvas download of awkward uploads, graded from end to end."""

import pytest

from tests.programs import PROGRAM
from tests.submissions.uploads import (
    CODE,
    HELPER,
    RIGHT,
    STARTER,
    WRITE_UP,
    WRONG_CODE,
    WRONG_HELPER,
    notebook,
    without,
)
from tests.support import autograder, grades, write, zipped

BIG = {"words.txt": "x" * 200_001}
READS = "open('words.txt').read()\n"
GIVES_UP = f"try:\n    {READS}except OSError:\n    print('no words')\n    raise SystemExit\n"
TEMPLATE = STARTER["netid_EA_assignment3.md"]
NO_WRITE_UP = without(RIGHT, WRITE_UP)

# The files; then the score (None if it is not the point), the status and words of the flag.
UPLOADS = {
    "mendedhelper": (
        RIGHT | {"evaluation.py": WRONG_HELPER, "evaluation-1.py": HELPER},
        ("80", "review", "We chose evaluation-1.py"),
    ),
    "twomarks": (
        without(RIGHT, "evaluation.py") | {"evaluation (1)-2.py": HELPER},
        ("80", "graded", ""),
    ),
    "zippedwriteup": (
        NO_WRITE_UP | {"rest.zip": zipped({WRITE_UP: RIGHT[WRITE_UP]})},
        ("80", "graded", ""),
    ),
    "twozips": (
        {"hw.zip": zipped(RIGHT | {PROGRAM: WRONG_CODE}), "hw-1.zip": zipped(RIGHT)},
        ("80", "review", "We chose hw-1.zip"),
    ),
    "zipinzip": ({"upload.zip": zipped({"hw3.zip": zipped(RIGHT)})}, ("80", "graded", "")),
    "pytxt": (without(RIGHT, PROGRAM) | {PROGRAM + ".txt": CODE}, ("80", "graded", "")),
    "notebook": (
        without(RIGHT, PROGRAM) | {"abc_assignment3.ipynb": notebook("!pip install x", CODE)},
        ("80", "graded", ""),
    ),
    "questionmark": ({"hw.zip": zipped(RIGHT | {"why so low?.txt": "?"})}, ("80", "graded", "")),
    "bigsidefile": (RIGHT | BIG | {PROGRAM: READS + CODE}, (None, "review", "needs words.txt")),
    "givesup": (RIGHT | BIG | {PROGRAM: GIVES_UP + CODE}, (None, "review", "needs words.txt")),
    "counts": (NO_WRITE_UP | {"counts.txt": "good 4018\n"}, ("76", "graded", "")),
    "template": (RIGHT | {WRITE_UP: b"Sam Lee\n" + TEMPLATE}, ("76", "graded", "")),
    "longwriteup": (RIGHT | {WRITE_UP: "So it goes. " * 20_000}, ("80", "review", "200,000")),
    "citesaddress": (
        {WRITE_UP: RIGHT[WRITE_UP] + " See https://example.org/a/b."},
        ("4", "review", ""),
    ),
    "number": ({"commit.txt": "9fceb02"}, ("", "error", "only a commit's number, 9fceb02")),
}


@pytest.fixture(scope="module")
def out(quick, tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    download = {
        f"{student}_{4000 + user}_{90000 + 10 * user + at}_{name}": content
        for user, (student, (files, _)) in enumerate(UPLOADS.items())
        for at, (name, content) in enumerate(files.items())
    }
    write(folder, {"submissions.zip": zipped(download)})
    autograder("grade", folder / "submissions.zip", "--rubric", quick, "--out", folder / "out")
    return folder / "out"


@pytest.mark.parametrize("student", UPLOADS)
def test_the_score_stands_or_the_cause_is_named(out, student):
    score, status, said = UPLOADS[student][1]
    row = grades(out)[student]
    assert (row["status"], score in (None, row["auto_score"])) == (status, True), row
    assert said in row["flags"]


def test_a_run_that_grades_nobody_fails(quick, tmp_path):
    folder = write(tmp_path / "class", {"a.zip": "", "b.zip": ""})
    printed = autograder("grade", folder, "--rubric", quick, "--out", tmp_path / "out", code=2)
    assert "a.zip is not a readable archive" in printed
