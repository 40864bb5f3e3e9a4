"""Each finding has an example of its own, and no part of a page contradicts another."""

import re
from dataclasses import replace

import pytest

from autograder.classification.diagnose.reproduce import all_fitting
from autograder.classification.explain.examples import of_mistake
from autograder.classification.explain.working import of_number_mistake
from autograder.classification.mixes import ids_of, without
from autograder.grading.scoring import score
from tests.feedback.pages import sources, texts
from tests.programs import edited, program, starting_with
from tests.support import item


@pytest.fixture(scope="module")
def several(grade):
    return grade.check(program("file", "lowercases", "tie-to-positive", "reads-non-txt"))


def test_any_two_known_mistakes_each_have_an_example(grade):
    assignment, labels = grade.assignment, list(grade.assignment.datasets)
    every = all_fitting([(assignment.datasets["tiny"], lambda _: True)])

    def shows(mix, name):
        """Leaving out NONE, say, changes nothing for a classifier that never says it."""
        sets = assignment.datasets.values()
        return any(each.numbers(mix) != each.numbers(without(mix, name)) for each in sets)

    for mix in (mix for mix in every if len(ids_of(mix)) in (1, 2)):
        for name in ids_of(mix):
            if assignment.stage_of(name) == "classifier":
                assert of_mistake(assignment, mix, name, labels).quote, (mix, name)
            elif shows(mix, name):
                assert of_number_mistake(assignment, mix, name).example, (mix, name)


def test_several_mistakes_are_that_many_findings(grade, several):
    capitals, tie, strays = score(grade.assignment.rubric, "student", several).findings
    assert re.search("Good|GOOD|Bad|BAD", capitals.quote)
    assert not re.search("Good|GOOD|Bad|BAD", tie.quote)
    assert tie.example.endswith("its label is NONE. Your program says good.")
    assert "35 reviews in the tricky set, and your program counts 37" in strays.example
    assert "pos/about.md" in strays.example


def test_two_wrong_formulas_each_have_their_own_sum(grade):
    result = grade(program("inline", "none-dropped-from-accuracy", "repeats-positive-recall"))
    accuracy, fifth = result.findings
    assert accuracy.example.endswith("accuracy is 5/8 = 0.625; you computed 5/6 = 0.8333.")
    assert fifth.example == (
        "On the tiny set, line 5 should be your recall for bad reviews, 0.75. "
        "You print your recall for good reviews there, 0.5."
    )


def test_each_mistake_of_format_shows_where_it_can_be_seen(grade):
    result = grade(edited(program("inline", "one-line"), "[round(n, 4)", "['is'] + [round(n, 3)"))
    rounding, one_line, extra = result.findings
    # On the tiny set, three places give the right numbers.
    assert (
        rounding.example == "On the tricky set, you print 0.457 for accuracy. Print it as 0.4571."
    )
    assert one_line.example == "On the tiny set, this line has 5 of the numbers:"
    assert one_line.quote == extra.quote == "is 0.625 1.0 0.5 0.75 0.75"


def test_what_only_an_unseen_set_shows_gets_neither_a_false_example_nor_a_line(grade):
    chatty = "import os, sys\nif len(os.listdir(sys.argv[1])) > 40:\n    print('so many')"
    [finding] = grade(starting_with(chatty)).findings
    assert (finding.id, finding.quote, finding.location) == ("extra-text", "", None)
    assert "only on reviews that you have not seen" in finding.example


def test_with_nothing_to_import_a_review_is_found_by_running_the_program(grade):
    [finding] = grade(program("inline", "counts-great")).findings
    assert finding.quote == "A great cast gives a wonderful show."
    assert finding.example.endswith("its label is NONE. Your program says good.")


@pytest.mark.slow
def test_no_review_is_blamed_for_an_unknown_formula(grade):
    result = grade(program("inline", "recall-of-everything"))
    assert result.findings
    assert not any("disagree" in finding.title for finding in result.findings)


def test_a_formula_that_passes_says_why_beside_a_finding_about_it(grade):
    result = grade(program("file", "none-dropped-from-recall"))
    [finding] = result.findings
    assert f'"{finding.title}" does not show there' in item(result, "recall").reason
    assert finding.title not in item(result, "precision").reason


def test_an_accepted_mistake_has_no_crosses(grade):
    result = grade(program("file", "punctuation-to-space"))
    for text in texts(result):
        assert "Well done" in text
        assert "differ from the expected ones, but that costs you nothing" in text
        assert "\u2717" not in text


def test_beside_an_accepted_mistake_only_the_others_numbers_are_crossed(grade):
    checked = grade.check(program("inline", "lowercases", "none-dropped-from-recall"))
    rubric = replace(grade.assignment.rubric, accept={"lowercases": ""})
    result = score(rubric, "student", checked)
    crossed = {line.name for each in result.sets for line in each.lines if not line.right}
    assert crossed == {"recall for good reviews", "recall for bad reviews"}
    assert sources(result)[0].count("&#x2717;") == 2 * len(result.sets)
