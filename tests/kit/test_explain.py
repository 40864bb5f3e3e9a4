"""`check.py --explain`."""

import pytest

from tests.kit.laptop import BODIES
from tests.programs import program

LOWER = BODIES["cleanFileContents"] + ".lower()"


def explain(kit, work, example):
    return kit.run(work, "check.py", "--explain", example)


def test_the_students_words_counts_and_label_stand_beside_the_handouts(kit):
    printed = explain(kit, kit.written(3, cleanFileContents=LOWER), "tricky-test/pos/20002_7.txt")
    assert printed.code == 0
    assert "[good] fun for the whole family The handout's words: Good fun for" in printed.text
    assert 'count of "good" 1 0 <- these differ count of "bad" 0 0 label' in printed.text
    assert printed.text.endswith("label POSITIVE NONE <- these differ")


@pytest.mark.slow
def test_it_goes_as_far_as_the_functions_do(kit):
    printed = explain(kit, kit.written(1, countTokens="return len(text) / 0"), "20005_10")
    assert "These come close, but do not count: goodbr" in printed.text
    assert 'count of "good" ? 0' in printed.text
    assert "countTokens stops with an error" in printed.text
    assert "simplisticPrediction is not written yet" in printed.text


@pytest.mark.slow
def test_a_typed_sentence_gets_the_students_answer_only(kit):
    printed = explain(kit, kit.written(3), "Not good, not good!")
    assert 'count of "good" 2 ? count of "bad" 0 ? label POSITIVE ?' in printed.text


@pytest.mark.slow
def test_an_edited_review_is_not_given_the_originals_answers(kit):
    files = kit.written(3) | {"mine/g4.txt": "bad".encode("utf-16")}
    assert "label NEGATIVE ?" in explain(kit, files, "mine/g4.txt").text


@pytest.mark.slow
def test_a_program_with_functions_of_its_own_still_gets_its_label(kit):
    assert "label NEGATIVE NEGATIVE" in explain(kit, program("text"), "hw3-pos\\g3.txt").text


def test_an_unknown_name_is_refused(kit):
    printed = explain(kit, {}, "0_9.txt")
    assert (printed.code, "add --data" in printed.text) == (2, True)
