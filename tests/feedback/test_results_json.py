import json
import re

import pytest

from autograder.errors import GraderError
from autograder.feedback.result import Slip
from autograder.feedback.results_json import results_json
from autograder.grading.checked import not_checked
from autograder.grading.scoring import score
from autograder.subject import renderer_for
from tests.programs import program
from tests.support import by_id, write

PLAIN_TAGS = {"p", "pre", "strong", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"}
# The text reads well without these.
MAY_BE_REMOVED = {"h2", "h3", "div", "br", "span", "blockquote", "mark", "code"}


def published(result, templates=None):
    return json.loads(results_json(result, renderer_for(templates)))


def test_every_automatic_item_has_a_row_in_plain_html(grade):
    data = published(grade(program("file", "lowercases")))
    assert len(data["tests"]) == len(grade.assignment.rubric.automatic_items)
    assert data["score"] == round(sum(test["score"] for test in data["tests"]), 2)
    for test in data["tests"]:
        assert (test["status"] == "passed") == (test["score"] == test["max_score"])
        assert (test["visibility"], test["output_format"]) == ("visible", "html")
    assert data["extra_data"]["diagnoses"] == ["lowercases"]
    assert set(re.findall(r"<(\w+)", data["output"])) <= PLAIN_TAGS | MAY_BE_REMOVED


def test_weights_of_a_tenth_and_two_tenths_pass(grader_with):
    def edit(rubric):
        rubric["items"] = [
            rubric["items"][0] | {"points": 0.1},
            rubric["items"][1] | {"points": 0.2},
        ]

    data = published(grader_with(edit, total_points=0.3)(program()))
    assert data["score"] == 0.3
    assert [test["status"] for test in data["tests"]] == ["passed", "passed"]


def test_the_summary_gives_away_no_item_that_is_not_visible(grader_with):
    def edit(rubric):
        by_id(rubric["items"], "output-format")["visibility"] = "after_published"

    data = published(grader_with(edit)(program("file", "extra-text")))
    [row] = [test for test in data["tests"] if test["visibility"] == "after_published"]
    assert "more than the five numbers" in row["output"]
    assert "more than the five numbers" not in data["output"]
    assert "74 out of 74" in data["output"]
    assert "6 more points come from hidden checks" in data["output"]


def test_our_error_keeps_its_rows_and_is_not_shown_as_a_mark(grade):
    result = score(grade.assignment.rubric, "student", not_checked(RuntimeError("secret")))
    data = published(result)
    assert (result.auto_score, data["extra_data"]["status"]) == (None, "error")
    assert {test["status"] for test in data["tests"]} == {"failed"}
    assert "grader&#39;s fault" in data["output"]
    assert "secret" not in json.dumps(data)


def test_staff_templates_win_and_are_kept_under_the_limit(grade, tmp_path):
    result = grade(program())
    write(
        tmp_path, {"summary.html": "{% for n in range(20000) %}<p>ours &amp; more</p>{% endfor %}"}
    )
    output = published(result, tmp_path)["output"]
    assert output.startswith("<p>ours &amp; more")
    assert output.count("<p>") == output.count("</p>")
    assert len(output) < 100_000
    write(tmp_path, {"summary.html": "\n{% if %}"})
    with pytest.raises(GraderError, match=r"summary\.html, line 2"):
        published(result, tmp_path)


def test_an_impossible_score_is_refused(grade):
    result = grade(program())
    result.items[0].score = float("nan")
    with pytest.raises(GraderError, match="scored nan"):
        published(result)


def test_a_row_says_what_the_slips_took_off(grade):
    result = grade(program())
    result.slips, result.slip_points = [Slip("a.py", 1, "else", "else:")], 4
    data = published(result)
    assert data["score"] == sum(test["score"] for test in data["tests"]) - 4
    assert data["tests"][-1]["name"] == "1 slip: 4 off your total"


@pytest.mark.parametrize("broken", ["{% if %}", b"\xff"])
def test_loading_the_templates_ahead_changes_no_page(grade, tmp_path, broken):
    result = grade(program("file", "lowercases"))
    renderer = renderer_for(write(tmp_path, {"terminal.txt": broken}))
    assert json.loads(results_json(result, renderer)) == published(result)
