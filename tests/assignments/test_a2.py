"""Assignment 2, which is nothing but a rubric and checks."""

import re
from contextlib import closing

import pytest

from autograder.prepare import prepare
from tests.conftest import Grader
from tests.programs import edited
from tests.support import ROOT, files_of, inside, item

HOME = ROOT / "assignments" / "a2"
NAME = "ref_assignment2.py"
RIGHT = {NAME: (HOME / "sample_class" / "reference" / NAME).read_text()}


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    grader = Grader(prepare(HOME / "rubric.yaml"), tmp_path_factory.mktemp("a2"))
    with closing(grader.runner):
        yield grader


def sample(name):
    return files_of(HOME / "sample_class" / name)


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


def test_functions_under_other_names_are_found(grade):
    result = grade(renamed(RIGHT))
    assert (result.auto_score, result.status, result.advice) == (100, "graded", [])


@pytest.mark.slow
def test_other_names_hide_no_mistake_and_no_missing_work(grade):
    result = grade(renamed(sample("lower-case")))
    assert result.diagnoses == ["lowercases"]
    assert result.auto_score == grade(sample("lower-case")).auto_score
    starter = {NAME: (HOME / "starter" / "netid_assignment2.py").read_text()}
    assert grade(renamed(starter)).auto_score <= 10


def changed(*edits):
    files = RIGHT
    for old, new in edits:
        files = edited(files, old, new, NAME)
    return files


def lost(result):
    return [row.id for row in result.items if row.state != "passed"]


def shown_line(result, files):
    return files[NAME].split("\n")[result.to_fix[0].location.line - 1].strip()


@pytest.mark.slow
@pytest.mark.parametrize("rename", [dict, renamed])
def test_a_printed_label_counts_and_printing_in_place_of_returning_is_said(grade, rename):
    files = rename(
        changed(
            ("return POS_REVIEW\n    if", "print(POS_REVIEW)\n    elif"),
            ("return NEG_REVIEW\n    return NONE", "print(NEG_REVIEW)\n    else: print(NONE)"),
        )
    )
    result = grade(files)
    assert (lost(result), result.diagnoses) == (["output-line"], ["prints-not-returns"])
    assert (result.status, shown_line(result, files)) == ("graded", "print(POS_REVIEW)")


@pytest.mark.slow
@pytest.mark.parametrize(
    "counts", ["__import__('collections').defaultdict(int)", "dict(good=0, bad=0)"]
)
def test_our_own_call_is_never_the_programs_crash(grade, counts):
    result = grade(
        changed(
            ("token_counts = {}", f"token_counts = {counts}"),
            ('.get("good", 0)', '["good"]'),
            ('.get("bad", 0)', '["bad"]'),
        )
    )
    assert (result.auto_score, result.status, result.findings) == (100, "graded", [])


@pytest.mark.slow
def test_a_lookup_that_crashes_the_program_too_is_charged(grade):
    result = grade(changed(('.get("bad", 0)', '["bad"]')))
    assert {"predict", "program-runs"} <= set(lost(result))


@pytest.mark.slow
@pytest.mark.parametrize(
    "edit",
    [
        ("get(token, 0) + 1", "get(token, -1) + 1"),
        ("file.read()", "file.read().lower()"),
        ("pos_count > neg_count", "pos_count >= neg_count"),
        ('    text = re.sub(r"\\s+", " ", text)\n', ""),
        ("text = text.translate", "text.translate"),
    ],
)
def test_the_functions_names_change_no_score(grade, edit):
    named, other = grade.all([changed(edit), renamed(changed(edit))])
    assert named.auto_score < 100
    assert (other.auto_score, other.diagnoses) == (named.auto_score, named.diagnoses)


OTHER_SHAPE = """
import re, string, sys
def read(path): return open(path, encoding="utf-8").read()
def bare(path): return "".join(c for c in read(path) if c not in string.punctuation)
def spaced(text): return re.sub(r"\\s+", " ", text)
def tally(text): return {word: text.split().count(word) for word in ("good", "bad")}
def verdict(words):
    lead = sum((word == "good") - (word == "bad") for word in words)
    return "POSITIVE" if lead > 0 else "NEGATIVE" if lead < 0 else "NONE"
print("The prediction for file", sys.argv[1], "is", verdict(spaced(bare(sys.argv[1])).split()))
"""


@pytest.mark.slow
def test_functions_that_only_look_like_the_starters_cost_nothing(grade):
    assert grade({NAME: OTHER_SHAPE}).auto_score == 100


@pytest.mark.slow
def test_a_sub_that_stops_early_fails_on_a_long_review(grade):
    result = grade(changed(('" ", text)', '" ", text, re.UNICODE)')))
    assert lost(result) == ["clean"]
    assert "In a long one" in item(result, "clean").reason


@pytest.mark.slow
def test_a_misspelt_label_runs_and_is_shown_at_its_line(grade):
    files = changed(("return NEG_REVIEW", 'return "NEG_REVIEW"'))
    result = grade(files)
    assert (lost(result), result.diagnoses) == (["output-line"], ["misspelt-label"])
    assert (result.status, shown_line(result, files)) == ("graded", 'return "NEG_REVIEW"')


@pytest.mark.slow
def test_the_line_that_is_shown_as_right_has_that_reviews_label(grade):
    reason = item(grade(changed(("    return NONE\n", ""))), "output-line").reason
    name, label = re.search(
        r"nothing else: 'The prediction for file (\S+) is (\w+)'", reason
    ).groups()
    tricky = grade.assignment.datasets["tricky"]
    assert label == tricky.labels[tricky.examples.index(name)] == "NONE"
