"""Assignment 2, which is nothing but a rubric and checks."""

import re
from contextlib import closing

import pytest

from autograder.prepare import prepare
from tests.conftest import Grader
from tests.programs import edited
from tests.support import ROOT, inside, item

HOME = ROOT / "assignments" / "a2"
NAME = "ref_assignment2.py"
RIGHT = {NAME: (HOME / "sample_class" / "reference" / NAME).read_text()}


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    grader = Grader(prepare(HOME / "rubric.yaml"), tmp_path_factory.mktemp("a2"))
    with closing(grader.runner):
        yield grader


def sample(name):
    folder = HOME / "sample_class" / name
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*.py")}


def test_a_right_program_beside_assignment_3_gets_full_marks(grade):
    third = ROOT / "fixtures" / "sample_class" / "reference"
    files = inside("hw2", RIGHT) | inside("hw3", {p.name: p.read_text() for p in third.glob("*.*")})
    result = grade(files)
    assert (result.auto_score, result.status, result.program) == (100, "graded", f"hw2/{NAME}")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("def countTokens(text):", "def countTokens(text)"),
        ("return NEG_REVIEW", "return NEG_REVEIW"),
        ("cleanFileContents(argv[1])", "cleanFileContents('/Users/me/train/pos/1_7.txt')"),
    ],
)
def test_a_slip_costs_the_points_for_running_and_four_more(grade, old, new):
    result = grade(edited(RIGHT, old, new, NAME))
    assert (result.auto_score, result.status, len(result.slips)) == (91, "graded", 1)


@pytest.mark.slow
def test_a_slip_in_the_starter_earns_nothing(grade):
    starter = {NAME: (HOME / "starter" / "netid_assignment2.py").read_text()}
    typed_in = edited(starter, "Contents(argv[1])", "Contents('pos/1_7.txt')", NAME)
    assert grade(typed_in).slip_points == 0


def test_lower_casing_is_named_and_located_and_keeps_half(grade):
    result = grade(sample("lower-case"))
    assert (result.diagnoses, result.status) == (["lowercases"], "graded")
    assert 50 <= result.auto_score < 100
    assert re.search(r"> \d+ .*lower\(\)", result.to_fix[0].location.excerpt)


@pytest.mark.slow
def test_a_skipped_sub_is_seen_only_by_calling_the_function(grade):
    result = grade(sample("skips-the-sub"))
    assert [row.id for row in result.items if row.state != "passed"] == ["clean"]


@pytest.mark.slow
def test_the_accepted_mistake_costs_nothing(grade):
    files = edited(RIGHT, '"", "", string.punctuation', 'string.punctuation, " " * 32', NAME)
    result = grade(files)
    assert (result.auto_score, result.diagnoses) == (100, ["punctuation-to-space"])


@pytest.mark.slow
def test_the_handouts_example_and_the_starter_earn_nothing(grade):
    example = 'print("The prediction for file train/pos/1_7.txt is POSITIVE")'
    for files in (sample("prints-example"), edited(RIGHT, "print(f", f"{example} or (f", NAME)):
        result = grade(files)
        assert (result.auto_score, "hard-coded-output" in result.diagnoses) == (0, True)
    assert grade(grade.assignment.starter).auto_score == 0


@pytest.mark.slow
def test_one_answer_for_every_review_earns_nothing_for_its_labels(grade):
    result = grade(edited(RIGHT, "{prediction}", "POSITIVE", NAME))
    assert item(result, "labels-tricky").score == item(result, "labels-unseen").score == 0
    assert result.status == "review"


def renamed(files):
    names = "cleanFileContents|countTokens|predictSimplistic"
    return {name: re.sub(names, r"my_\g<0>", code) for name, code in files.items()}


def test_functions_under_other_names_are_judged_by_the_output(grade):
    result = grade(renamed(RIGHT))
    assert (result.auto_score, result.status, len(result.advice)) == (100, "graded", 1)


@pytest.mark.slow
def test_other_names_hide_no_mistake_and_no_missing_work(grade):
    result = grade(renamed(sample("lower-case")))
    assert result.diagnoses == ["lowercases"]
    assert 50 <= result.auto_score < grade(sample("lower-case")).auto_score
    starter = {NAME: (HOME / "starter" / "netid_assignment2.py").read_text()}
    assert grade(renamed(starter)).auto_score <= 10
