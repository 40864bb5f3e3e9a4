"""The reviews that a page offers for the error analysis, and the words marked in them."""

import pytest

from autograder.classification.details import ShownExample
from autograder.classification.explain.missed import missed_examples
from autograder.feedback.results_json import MAX_OUTPUT
from autograder.reviews.marks import Highlights, asked_about
from autograder.reviews.solution.build_key import find_counted, recipe_for
from autograder.reviews.task import DEFAULT, ReviewTask, Words
from autograder.subject import renderer_for
from tests.feedback.pages import sources, text_of, texts
from tests.programs import alone, program

TEXT = "Good, not bad.<br /><br />good feel-good g.o.o.d badly\ngood\x85 2good"


def marked(text, mix="", task=DEFAULT):
    marks = Highlights(task, "program", find_counted(task, mix, asked_about([text], task)))
    pieces = marks.on(ShownExample("", "", text)).pieces
    return "".join(f"[{piece}]" if at % 2 else piece for at, piece in enumerate(pieces))


def for_staff(result):
    return renderer_for().render("analysis.html", result=result, number=1, folder="a", copy="b")


@pytest.mark.parametrize(
    ("mix", "wanted"),
    [
        ("", "Good, not bad.<br /><br />[good] feel-good [g.o.o.d] badly\n[good]… 2good"),
        (
            "lowercases/0+strips-html/0",
            "[Good], not [bad].<br /><br />[good] feel-good [g.o.o.d] badly\n[good]… 2good",
        ),
        (
            "punctuation-to-space/0+counts-substrings/0",
            "Good, not [bad].<br /><br />[good] feel-[good] g.o.o.d [bad]ly\n[good]… 2[good]",
        ),
    ],
)
def test_the_marks_are_the_classifiers_own_tokens(mix, wanted):
    assert marked(TEXT, mix) == wanted


def test_marks_follow_an_edition():
    task = ReviewTask(Words(["great", "greatest"], ["awful"]), lowercase=True)
    assert marked("Greatest, good or AWFUL?", task=task) == "[Greatest], good or [AWFUL]?"


def test_any_one_mistake_marks_as_many_words_as_it_finds(grade):
    dataset = grade.assignment.datasets["tricky"]
    for mix in (mix for mix in dataset.key.group_labels if "+" not in mix):
        recipe = recipe_for(mix)
        for text in map(dataset.text, dataset.examples):
            found = recipe.found(recipe.clean(text))
            assert marked(text, mix).count("[") - text.count("[") == len(found), (mix, text)


@pytest.mark.slow
def test_an_unknown_classifier_is_asked_which_words_it_counts(grade):
    cites = {"abc_EA_assignment3.txt": "It got 20017_10.txt right by luck."}
    result = grade(program("file", "counts-great") | cites)
    if grade.runner.sandbox.layers.landlock:
        assert result.cited[0].pieces == ["A ", "great", " cast gives a wonderful show."]
        assert result.marked_by == "program"
    else:
        assert result.marked_by == "handout"


@pytest.mark.slow
def test_a_program_that_could_keep_what_it_saw_is_not_asked(grader_with):
    result = grader_with(layers=())(program("file", "counts-great"))
    assert result.missed
    for text in texts(result):
        assert "The words that the handout's classifier counted are marked" in text


def test_a_program_that_cannot_run_is_judged_by_the_handouts_classifier(grade):
    result = grade(alone("1 / 0") | {"abc_EA_assignment3.txt": "Here g2.txt is a tie."})
    report = text_of(for_staff(result))
    assert "1 review named, 1 of them misclassified by the handout's classifier" in report
    assert 'class="passed"' not in for_staff(result)
    for text in texts(result):
        assert "reviews that the handout's classifier misses" in text
        assert "Your classifier missed" not in text


def test_students_are_offered_different_reviews_of_both_classes(real_assignment):
    full = real_assignment.datasets["full"]
    picks = [missed_examples(full, full.key.labels(), seed) for seed in ("a.py", "b.py", "a.py")]
    assert picks[0] == picks[2] != picks[1]
    for shown, more in picks:
        assert [review.name[:3] for review in shown] == ["pos"] * 5 + ["neg"] * 5
        assert all(review.text == full.text(review.name) for review in shown)
        assert len({*more, *(review.name for review in shown)}) == 20


@pytest.mark.slow
def test_real_reviews_are_whole_and_marked_in_every_form(grade_fully):
    result = grade_fully(program() | {"abc_EA_assignment3.txt": "See 11435_10.txt for a tie."})
    [cited] = result.cited
    assert "good.<br />" in cited.text
    assert not cited.marks
    assert "<mark>" not in for_staff(result)

    misled = [review for review in result.missed if "NONE" not in review.verdict]
    assert len(misled) == 6
    assert all(review.verdict.split()[-1] in review.pieces[1::2] for review in misled)
    page, summary, markdown = sources(result)
    marks = sum(len(review.marks) for review in result.missed) // 2
    assert page.count("<mark>") == summary.count("<mark>") == markdown.count(r"\[**") == marks
    assert len(summary) < MAX_OUTPUT / 2
    for text in (text_of(page), text_of(summary)):
        assert all(" ".join(review.text.split()) in text for review in result.missed)
    for text in texts(result):
        for part in ("You said NONE", "accuracy paradox", "--explain", result.more_missed[0]):
            assert part in text
        assert "for practice" not in text
