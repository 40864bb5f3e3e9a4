import json
import os
from pathlib import Path

import pytest

from autograder.feedback.results_json import results_json
from autograder.subject import renderer_for
from tests.programs import PROGRAM, alone, edited, program, starting_with
from tests.support import AUTO_MAX, item, quick_first, write

GOLDEN = Path(__file__).parent / "golden"
CRASH = edited(program(), "pairs.append", "pears.append")
PAGES = {
    "perfect": program(),
    "mistaken": program("file", "lowercases", "none-dropped-from-recall", "extra-text"),
    "crashing": CRASH,
}


@pytest.mark.parametrize("name", PAGES)
def test_feedback_reads_as_agreed(grade, name):
    """After a change that you mean, run with RENEW_GOLDEN=1 and read the diff."""
    result = grade(PAGES[name])
    page = renderer_for().render("feedback.md", result=result)
    if os.environ.get("RENEW_GOLDEN"):
        write(GOLDEN, {f"{name}.md": page})
    assert page == (GOLDEN / f"{name}.md").read_text()


def test_a_crash_is_shown_once_and_other_checks_point_to_it(grade):
    result = grade(CRASH)
    line = CRASH[PROGRAM].split("pears")[0].count("\n") + 1
    page = renderer_for().render("feedback.html", result=result)
    assert page.count(f"{PROGRAM}, line {line}") == page.count("NameError") == 1
    assert "Traceback" not in page
    assert item(result, "program-tiny").reason == 'See "Your program stopped with an error".'
    assert item(result, "classifier-tricky").state == "passed"


@pytest.mark.slow
def test_an_unknown_classifier_gets_the_shortest_disagreement(grade):
    finding = grade(program("file", "counts-great")).to_fix[0]
    assert finding.quote == "A great cast gives a wonderful show."
    assert (
        'has 0 "good" and 0 "bad", so its label is NONE. Your program says good' in finding.example
    )


@pytest.mark.slow
def test_an_unknown_formula_gets_the_smallest_lists(grade):
    finding = grade(program("file", "recall-of-everything")).to_fix[0]
    assert finding.quote == "true labels: good, bad\npredictions: good, good"
    assert finding.example == "Here recall for good reviews is 1/1. Your function gives 0.5."


@pytest.mark.slow
def test_always_saying_one_class_is_tied_to_the_accuracy_paradox(grade):
    result = grade(program("file", "always-good"))
    assert "accuracy paradox" in result.advice[0]
    assert item(result, "program-runs").state == "passed"  # it only divides by zero


@pytest.mark.parametrize("shape", ["inline", "folder"])
def test_a_zero_denominator_does_not_hide_the_labels(grade, shape):
    result = grade(program(shape, "always-good"))
    assert result.to_fix[0].location.line
    assert result.to_fix[0].example.endswith("Your program says good.")


@pytest.mark.slow
def test_right_formulas_are_not_blamed_for_what_reaches_them(grade):
    guarded = edited(program(), "(tp + fp)", "(tp + fp or 1)", "evaluation.py")
    result = grade(edited(guarded, "return label", "return label.lower()"))
    [finding] = result.to_fix
    assert finding.message.startswith("Your formula for accuracy is right when we call it")
    assert finding.location.file != "evaluation.py"


def test_a_log_file_needs_no_encoding(grade):
    assert "encoding" not in str(grade(starting_with("open('log', 'w').close()")).advice)
    assert "encoding" in str(grade(edited(program(), ", encoding='utf-8'", "")).advice)


def test_right_arithmetic_on_wrong_labels_earns_the_metric_points(grade):
    result = grade(program("file", "presence-not-count"))
    assert all(e.id.startswith("classifier") for e in result.items if e.state == "failed")


@pytest.mark.slow
def test_staff_choose_which_mistakes_are_accepted(grader_with):
    grade = grader_with(
        accept=dict.fromkeys(["lowercases", "extra-text", "classes-swapped"], "OK.")
    )
    result = grade(program("text", "lowercases", "extra-text", "classes-swapped"))
    assert (result.auto_score, len(result.diagnoses), result.to_fix) == (AUTO_MAX, 3, [])
    assert {finding.accepted for finding in result.findings} == {"OK."}
    assert grade(program("text", "punctuation-to-space")).auto_score < AUTO_MAX


@pytest.mark.slow
def test_completion_pays_for_a_real_attempt_and_changes_no_feedback(grade, grader_with):
    lenient = grader_with(grading="completion")
    for files in (PAGES["mistaken"], CRASH):
        result = lenient(files)
        assert result.auto_score == AUTO_MAX
        assert result.findings == grade(files).findings
    assert lenient(lenient.assignment.starter).auto_score == 0
    assert lenient(alone("print('hello')")).auto_score <= 8


LEAKS = [
    "print(loot)",
    "raise ValueError(loot)",
    "raise type(loot.replace(' ', '_'), (Exception,), {})()",
    "sys.exit(loot)",
    "__import__(loot)",
]


@pytest.mark.parametrize("leak", quick_first(2, LEAKS))
def test_nothing_from_an_unseen_set_reaches_the_student(grade, tmp_path, leak):
    spy = (
        "import glob, sys\n"
        "loot = ' '.join(open(f).read() for f in glob.glob(sys.argv[1] + '/*_*.txt'))\n"
        f"if 'stolen boat' in loot:\n    loot = 'stolen boat'\n    {leak}"
    )
    result = grade(starting_with(spy, program("file", "none-dropped-from-recall")))
    assert result.auto_score < AUTO_MAX
    renderer_for().write_feedback(result, tmp_path)
    shown = results_json(result, renderer_for()) + "".join(
        p.read_text() for p in tmp_path.iterdir()
    )
    assert "stolen" not in shown
    for name in ("unseen-more-good", "unseen-more-bad", "unseen-control"):
        row = [str(round(value, 4)) for value in grade.assignment.datasets[name].expected.values()]
        assert sum(value in shown for value in row if len(value) == 6) <= 1
    assert json.loads(results_json(result, renderer_for()))["score"] == result.auto_score


@pytest.mark.slow
@pytest.mark.parametrize("reads", ["f.read()", "f.read(6000)"])
def test_one_edit_is_called_enough_only_if_it_is_on_the_full_set_too(grade_fully, reads):
    files = edited(edited(program(), "'good', 0) + 0", "'good', 0) + 2"), "f.read()", reads)
    result = grade_fully(files)
    is_enough = reads == "f.read()"
    assert ("One small change" in str(result.findings), result.status == "graded") == (
        is_enough,
    ) * 2
