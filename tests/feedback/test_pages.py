"""What any assignment's pages say, and in which order. The results are made up, so nothing runs."""

import random
import re
from dataclasses import replace

import pytest

from autograder.feedback.render import quoted_with_marks
from autograder.feedback.result import Finding, Location, Slip
from autograder.feedback.results_json import results_json
from autograder.feedback.sums import last_rows
from autograder.grading.checked import Checked, Decisions, Mark, Outcome
from autograder.grading.scoring import score
from autograder.subject import renderer_for
from tests.feedback.pages import sources, text_of, texts

REVIEWS, FORMAT = "analysis-reviews", "output-format"
PLACE = Location("a.py", 2, "main", "  1  x = 1\n> 2  print('x is', x)", "line 2: EDIT")
CHATTY = Finding(
    "You print too much", "Print less.", [FORMAT], "It prints:", id="c", location=PLACE
)


@pytest.fixture
def scored(grade):
    def make(decisions=None, failed=(FORMAT,), **settings):
        rubric = replace(grade.assignment.rubric, **settings)
        outcomes = [
            Outcome(item.id, "failed" if item.id in failed else "passed")
            for item in rubric.automatic_items
        ]
        checked = Checked(outcomes, [CHATTY] * bool(failed), ["Some advice."], attempted=True)
        checked.program, checked.graded = "a.py", ["a-1.py", "helper.py", "notes.md"]
        return score(rubric, 'Kim <"K"> Lee', checked, decisions or Decisions())

    return make


def test_every_form_goes_in_the_order_of_need(scored):
    result = scored(Decisions({REVIEWS: Mark(10, "Well argued.")}))
    parts = [
        *("74 out of 80", "10 out of 12 from a TA", "Well argued."),
        *("Fix this first: You print too much", "a.py, line 2", "Some advice."),
        "a-1.py, helper.py, notes.md",
    ]
    for text in texts(result):
        places = [text.index(part) for part in parts]
        assert places == sorted(places)
        assert text.count("Well argued.") == 1


def test_a_comment_is_shown_as_typed_and_only_once_it_has_points(scored):
    comment = "First <b>this</b>.\n\n    then *that*"
    page, summary, markdown = sources(scored(Decisions({REVIEWS: Mark(9, comment)})))
    indented = "\u00a0" * 4 + "then "
    for each in (page, summary):
        assert f"First &lt;b&gt;this&lt;/b&gt;.<br><br>{indented}*that*" in each
    assert f"> First &lt;b>this&lt;/b>.  \n>   \n> {indented}\\*that\\*" in markdown
    draft = scored(Decisions({REVIEWS: Mark(None, comment)}))
    assert "First" not in "".join(sources(draft)) + results_json(draft, renderer_for())


def test_what_a_ta_overruled_is_not_left_to_fix(scored):
    for points in (6, 3):
        for text in texts(scored(Decisions({FORMAT: Mark(points, "We agreed on this.")}))):
            assert "We agreed on this." in text
            assert "Fix this first" not in text
            assert "Not yet" not in text
            assert ("Well done" in text) == (points == 6)


def test_a_name_is_shown_as_it_is(scored):
    page, _, markdown = texts(scored())
    assert 'feedback for Kim <"K"> Lee' in page
    assert 'feedback for Kim <"K"> Lee' in markdown


def test_students_never_see_the_edit(scored):
    result = scored()
    assert "EDIT" not in "".join(sources(result)) + results_json(result, renderer_for())


def test_staffs_reasons_stay_text(scored):
    decisions = Decisions(adjustment=Mark(-1, "<i>No name</i>"), late="2 days late (<u>asked</u>)")
    for text in texts(scored(decisions)):
        assert "Staff took off 1 point." in text
        assert "<i>No name</i>" in text
        assert "<u>asked</u>" in text


def test_an_excused_student_is_not_told_to_wait_for_points(scored):
    for text in texts(scored(Decisions(excused="<Away>"))):
        assert "You are excused from this assignment" in text
        assert "<Away>" in text
        assert "points are awaiting" not in text


def test_full_points_for_completion_are_not_at_odds_with_a_finding(scored):
    for text in texts(scored(grading="completion")):
        assert text.index("80 out of 80") < text.index("cost you nothing") < text.index("Fix this")


def test_the_rows_add_up(scored):
    chance, everything = random.Random(1), [item.id for item in scored().items]
    for _ in range(40):
        marks = {REVIEWS: Mark(chance.choice([None, 0, 7.5]))}
        decisions = Decisions(marks, adjustment=Mark(chance.choice([0, 2.5, -3, -200])))
        result = scored(decisions, chance.sample(everything, chance.choice([0, 3, 17])))
        result.slips = [Slip("a.py", 1, "else", "else:")] * chance.randrange(3)
        result.slip_points = 4 * len(result.slips)
        result.penalty_percent = chance.choice([0, 15])
        *changes, total = (row.points.replace("\u2212", "-") for row in last_rows(result))
        summed = sum(item.score or 0 for item in result.items) + sum(map(float, changes))
        assert summed == pytest.approx(result.so_far) == float(total.split(" / ")[0])


def test_the_table_ends_with_the_slips_and_the_total(scored):
    result = scored()
    result.slips, result.slip_points = [Slip("a.py", 1, "else", "else:")], 4
    result.findings.insert(0, Finding("A slip", "", ["program-runs"], slips=result.slips))
    page, _, markdown = sources(result)
    assert text_of(page).endswith("1 slip, which we mended \u22124 So far 70 / 80")
    assert re.search(r"1 slip.*\u22124.*\n.*So far.*70 / 80", markdown)


def test_marks_in_markdown_survive_what_stands_around_them():
    assert quoted_with_marks(["*so* ", "good", "ness\n# <br />", "bad", ""]) == (
        r"> \*so\* \[**good**\]ness # &lt;br />\[**bad**\]"
    )
