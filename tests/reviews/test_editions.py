"""Editions, graded by the real engine."""

import random
import re
from contextlib import closing

import pytest

from autograder.grading.checked import HARD_CODED
from autograder.prepare import handout_and_warnings, prepare
from autograder.subject import renderer_for
from tests.conftest import Grader
from tests.programs import RARE, alone, edited, program
from tests.reviews.editions import draw, mistakes_in, solution, without_needless_items
from tests.small_corpus import small_corpus
from tests.support import AUTO_MAX, SAMPLE_CLASS, by_id, item, quick_first, quick_rubric, write

LAST_YEAR = {path.name: path.read_bytes() for path in (SAMPLE_CLASS / "reference").glob("*.*")}
GREAT = {
    "words": {"good": ["great", "superb"], "bad": ["awful"]},
    "lowercase": True,
    "places": 3,
    "outputs": ["accuracy", "f1_good", "f1_bad"],
}


@pytest.mark.parametrize("seed", range(4, 15))
@pytest.mark.slow
def test_any_edition_tells_right_from_wrong_and_from_last_year(grader_with, seed):
    chance = random.Random(seed)
    task = draw(chance)
    grade = grader_with(without_needless_items, task=task)
    warnings = " ".join(handout_and_warnings(grade.assignment)[1])

    right = grade(solution(task, importable=chance.random() < 0.5))
    assert (right.auto_score, right.diagnoses, right.flags) == (AUTO_MAX, [], []), task

    for mistake in chance.sample(mistakes_in(task), 2):
        wrong = grade(solution(task, mistake, importable=chance.random() < 0.5))
        assert set(wrong.diagnoses) <= {mistake, "default-edition"}, (task, mistake)
        is_caught = mistake in wrong.diagnoses and wrong.auto_score < AUTO_MAX
        assert is_caught or f"`{mistake}`" in warnings, (task, mistake)

    old = grade(chance.choice([LAST_YEAR, program("inline")]))
    assert (old.status, "default-edition" in old.diagnoses) == ("review", True), task
    assert HARD_CODED not in old.diagnoses


@pytest.mark.slow
def test_an_editions_feedback_is_about_the_edition(grader_with):
    grade = grader_with(task=GREAT)
    pages = {}
    for mistake in ("keeps-case", "f1-from-rounded", "extra-text"):
        result = grade(solution(GREAT, mistake))
        assert (result.diagnoses, result.status) == ([mistake], "graded")
        pages[mistake] = renderer_for().render("feedback.md", result=result)
    assert '"Great" and "AWFUL" count too' in pages["keeps-case"]
    assert "so F1 is" in pages["f1-from-rounded"]
    assert "more than the three numbers" in pages["extra-text"]
    assert not re.search(r'five n|four places|"good"|"bad"|\d\.\d{4}', " ".join(pages.values()))

    old = grade(program("file", "punctuation-to-space"))
    assert old.findings[0].id == "default-edition"
    assert 'count "great" and "superb" against "awful"' in old.findings[0].message
    assert not re.search(
        "cop(y|ied)|cheat|plagiar", " ".join([old.findings[0].message, *old.flags])
    )

    typed = grade(alone("print('0.625\\n0.667\\n0.75')"))
    assert (typed.diagnoses, typed.auto_score <= 0.3 * AUTO_MAX) == ([HARD_CODED], True)


@pytest.mark.slow
def test_last_years_five_numbers_for_this_years_classifier_keep_its_points(grader_with):
    grade, five = grader_with(task=GREAT), {key: GREAT[key] for key in ("words", "lowercase")}
    for mistakes, state in (((), "passed"), (("keeps-case",), "failed")):
        result = grade(solution(five, *mistakes, importable=False))
        assert result.diagnoses[: 1 + len(mistakes)] == ["default-edition", *mistakes]
        assert (item(result, "classifier-tricky").state, result.status) == (state, "review")


@pytest.mark.slow
def test_a_mistake_of_this_year_is_not_taken_for_last_years_solution(grader_with):
    task = {"words": {"good": ["good", "great", "fine"], "bad": ["bad"]}, "lowercase": True}
    grade = grader_with(task=task)
    for files in (
        solution(task, "keeps-case"),
        solution(task, "none-dropped-from-recall"),
        edited(solution(task, "keeps-case"), ", 'fine'", ""),
    ):
        result = grade(files)
        assert result.auto_score < AUTO_MAX
        assert "default-edition" not in result.diagnoses


@pytest.mark.slow
def test_wrong_labels_that_cancel_out_are_still_charged(grader_with, tmp_path):
    def on_two_that_cancel(rubric):
        by_id(rubric["datasets"], "tricky")["folders"] = {"good": "pos", "bad": "neg"}

    own = {"pos/1.txt": "Good", "pos/2.txt": "good Bad", "neg/3.txt": "bad"}
    write(tmp_path, own)
    task = {"lowercase": True}
    for accept, state in (({}, "failed"), ({"keeps-case": ""}, "passed")):
        grade = grader_with(on_two_that_cancel, task=task, accept=accept)
        tricky = item(grade(solution(task, "keeps-case")), "classifier-tricky")
        assert (tricky.state, "cancel out" in tricky.reason) == (state, state == "failed")


@pytest.mark.slow
def test_an_f1_item_is_judged_by_the_output(grader_with):
    def f1_for_accuracy(rubric):
        next(e for e in rubric["items"] if e.get("metric") == "accuracy").update(metric="f1")

    task = {"outputs": ["f1_good", "f1_bad"]}
    grade = grader_with(f1_for_accuracy, task=task)
    for mistake, state in (("", "passed"), ("f1-halved", "failed"), ("lowercases", "passed")):
        result = grade(solution(task, mistake))
        assert (item(result, "accuracy").state, item(result, "recall").state) == (state, "passed")


@pytest.mark.parametrize("mistake", quick_first(1, RARE))
def test_a_rare_mistake_is_named_and_the_rubric_decides(grade, grader_with, mistake):
    accepted = grade(solution({}, mistake, importable=False))
    assert (accepted.diagnoses, accepted.auto_score, accepted.flags) == ([mistake], AUTO_MAX, [])
    charged = grader_with(accept={})(solution({}, mistake))
    assert (charged.diagnoses, charged.auto_score) == ([mistake], AUTO_MAX - 1.6)
    assert charged.findings[0].items == ["classifier-tricky"]


@pytest.mark.slow
def test_the_rare_set_moves_no_other_score(grader_with):
    grade = grader_with(accept={})
    letters = solution({}, "keeps-only-letters")
    # One keeps digits as the handout does; the other fails in a way that no mistake explains.
    for files in (
        edited(letters, "a-zA-Z", "\\w"),
        edited(solution({}), "    lead =", "    assert '2good' not in text\n    lead ="),
    ):
        result = grade(files)
        assert (result.auto_score, result.diagnoses, result.flags) == (AUTO_MAX, [], [])
    both = grade(edited(letters, ".read()", ".read().lower()"))
    assert both.diagnoses == ["lowercases", "keeps-only-letters"]
    assert both.auto_score == grade(solution({}, "lowercases")).auto_score


@pytest.mark.slow
def test_an_edition_on_the_test_split(tmp_path, monkeypatch):
    def on_the_test_split(rubric):
        rubric["datasets"].append({"id": "full", "title": "the test set", "corpus": "test"})
        for name in ("classifier-full", "program-full"):
            by_id(rubric["items"], name)["dataset"] = "full"

    task = {"words": {"good": ["good", "great"], "bad": ["bad"]}, "lowercase": True, "places": 3}
    data = write(tmp_path / "data", small_corpus(monkeypatch, tmp_path / "cache"))
    assignment = prepare(quick_rubric(tmp_path / "rubric.yaml", on_the_test_split, task=task), data)
    grade = Grader(assignment, tmp_path / "work")
    with closing(grade.runner):
        assert grade(solution(task)).auto_score == AUTO_MAX
        assert "default-edition" in grade(LAST_YEAR).diagnoses
