"""What follows from the rubric's `task`, short of running a program."""

import ast
import re
from dataclasses import replace

import pytest

from autograder.classification.average_mistakes import average_mistakes
from autograder.classification.formula_mistakes import all_formula_mistakes, formula_mistakes
from autograder.errors import GraderError
from autograder.prepare import handout_and_warnings, prepare, read_rubric
from autograder.reviews.solution.classifier_mistakes import all_mistakes, possible_mistakes
from autograder.reviews.solution.edition_sets import reworded
from autograder.reviews.solution.load import load_set
from autograder.reviews.solution.recipe import recipe
from autograder.reviews.solution.reword import phrases
from autograder.reviews.task import DEFAULT, ReviewTask, Words, classification_task
from autograder.rubric.source import RubricFile
from tests.programs import RARE
from tests.reviews.editions import without_needless_items
from tests.support import ROOT, by_id, quick_rubric, write

DOCS = (ROOT / "docs" / "editions.md").read_text()
EDITION = {
    "words": {"good": ["great", "fun"], "bad": ["awful"]},
    "lowercase": True,
    "tie": "bad",
    "places": 3,
    "outputs": ["f1_bad", "accuracy"],
}


def catalogue(task=DEFAULT):
    return [*possible_mistakes(task), *formula_mistakes(classification_task(task))]


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    return prepare(quick_rubric(tmp_path_factory.mktemp("edition") / "rubric.yaml", task=EDITION))


@pytest.mark.parametrize(
    ("task", "message"),
    [
        ("{words: {good: [must-see]}}", "single words, made of letters"),
        ("{words: {good: great}}", "must be a list"),
        ("{words: {good: []}}", "a list of 1 to 20 words"),
        ("{words: {bad: [never, no]}}", "put quotes around yes, no"),
        ("{words: {good: [bad]}}", "`bad` is in `words` twice"),
        ("{words: {good: [Great]}, lowercase: true}", "Write `great`"),
        ("{tie: positive}", "Use one of: none, good, bad"),
        ("{places: 1}", "from 2 to 6"),
        ("{outputs: [accuracy, f1_god]}", "Did you mean `f1_good`"),
        ("{outputs: [accuracy, accuracy]}", "`accuracy` is there twice"),
        ("{outputs: []}", "a list with something in it"),
    ],
)
def test_a_task_that_nobody_could_do_is_refused_with_its_line(tmp_path, task, message):
    text = f"{(ROOT / 'rubric.yaml').read_text()}task: {task}"
    with pytest.raises(GraderError, match=f"line {text.count(chr(10)) + 1}: .*{message}"):
        prepare(write(tmp_path, {"rubric.yaml": text}) / "rubric.yaml")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"task": {"outputs": ["f1_good"]}}, "needs accuracy.*give its 4 points to another"),
        ({"task": {"lowercase": True}, "accept": {"lowercases": ""}}, "no mistake in this `task`"),
        ({"accept": {"keeps-case": ""}}, "no mistake in this `task`"),
    ],
)
def test_what_no_longer_applies_is_refused(tmp_path, settings, message):
    with pytest.raises(GraderError, match=message):
        prepare(quick_rubric(tmp_path / "rubric.yaml", **settings))


def test_only_the_default_task_accepts_the_handouts_typo(grade, tmp_path):
    typo, task = "repeats-positive-recall", {"places": 3}
    assert typo in grade.assignment.rubric.accept
    assert typo not in prepare(quick_rubric(tmp_path / "copied.yaml", task=task)).rubric.accept
    meant = quick_rubric(tmp_path / "meant.yaml", task=task, accept={typo: "Never mind."})
    assert typo in prepare(meant).rubric.accept


def test_only_the_default_tasks_values_are_replaced(edition, tmp_path):
    # Of the tiny set, two reviews are called good, and rightly; six are called bad, four rightly.
    assert edition.datasets["tiny"].spec.expected == [0.8, 0.75]
    assert edition.rubric.datasets[0].expected == [0.8, 0.75]
    path = quick_rubric(
        tmp_path / "rubric.yaml",
        lambda rubric: by_id(rubric["datasets"], "tiny").update(expected=[0.8, 0.7]),
        task=EDITION,
    )
    with pytest.raises(GraderError, match=re.escape("a correct program gives [0.8, 0.75]")):
        prepare(path)


def test_titles_and_the_starter_say_nothing_of_the_default_task(edition, grade):
    def said(assignment):
        texts = [text for entry in assignment.rubric.items for text in (entry.title, entry.hint)]
        return "\n".join([*texts, *(text.decode() for text in assignment.starter.values())])

    # A phrase that the starter or the rubric has lost would no longer be reworded.
    only_in_messages = ("decimal places", "two thirds", "a half")
    lost = [name for name, text in phrases(DEFAULT).items() if text not in said(grade.assignment)]
    assert lost == [*only_in_messages]
    assert not re.search(
        r'five numbers|four places|"good"|"bad"|return NONE|above rec', said(edition)
    )
    assert "two numbers, one a line, rounded to three places" in said(edition)
    assert "        F1 for bad reviews\n        accuracy\n" in said(edition)
    assert ast.parse(edition.starter["netid_assignment3.py"])


@pytest.mark.parametrize(
    "words",
    [
        Words(["great"], ["terrible"]),
        Words(["Fun", "good", "fine"], ["not"]),
        Words(["bad"], ["good"]),
    ],
    ids=str,
)
def test_a_reworded_set_keeps_its_labels(grade, words):
    for dataset in grade.assignment.datasets.values():
        new, labels = reworded(dataset, words), ""
        for path in new.examples:
            found = re.sub(r"[^\w\s]", "", new.text(path)).split()
            lead = sum(map(found.count, words.good)) - sum(map(found.count, words.bad))
            labels += "g" if lead > 0 else "b" if lead < 0 else "n"
        assert labels == dataset.key.labels()


def test_an_instructors_own_reviews_are_not_reworded(tmp_path):
    own = {"pos/1.txt": "A good film, great fun.", "neg/2.txt": "A bad film, awful."}
    folders = {"good": "pos", "bad": "neg"}
    path = quick_rubric(
        write(tmp_path, own) / "rubric.yaml",
        lambda rubric: rubric["datasets"].append({"id": "own", "title": "x", "folders": folders}),
        task=EDITION,
    )
    dataset = prepare(path).datasets["own"]
    assert {name: dataset.text(name) for name in own} == own


def test_mistakes_come_and_go_with_the_task_and_are_all_in_the_docs():
    default = {record.id for record in catalogue()}
    task = ReviewTask(Words(["great", "fun"]), True, "good", 3, ["accuracy", "f1_good", "f1_bad"])
    now = {record.id for record in catalogue(task)}
    assert default - now == {
        *("lowercases", "tie-to-positive", "precision-recall-swapped", "repeats-positive-recall"),
        *("none-dropped-from-accuracy", "none-dropped-from-recall", "none-as-false-positive"),
    }
    of_task = [*all_mistakes(task), *all_formula_mistakes(classification_task(task))]
    of_averages = {record.id for record in average_mistakes(classification_task(task))}
    assert now - default == {record.id for record in of_task} - default - of_averages
    assert [name for name in now - default if f"`{name}`" not in DOCS] == []


def test_the_handout_has_the_rules_and_nothing_hidden(edition):
    text, _ = handout_and_warnings(edition)
    for part in ('exactly "great" and "fun"', "to lower case", "the label is bad", "1. F1 for bad"):
        assert part in text
    assert "tiny-test/hw3-pos tiny-test/hw3-neg\n    0.8\n    0.75\n" in text
    assert not re.search("unseen|tricky|NONE", text)


@pytest.mark.slow
def test_the_default_rubric_has_no_blind_spot(real_assignment):
    text, warnings = handout_and_warnings(real_assignment)
    assert (warnings, "0.2751\n    0.5558" in text) == ([], True)


def test_blind_spots_are_warned_of(edition, tmp_path):
    assert "`precision-recall-swapped`, so a wrong formula" in " ".join(
        handout_and_warnings(edition)[1]
    )
    tiny_only = [entry for entry in edition.rubric.items if entry.dataset in ("", "tiny")]
    weak = replace(edition, rubric=replace(edition.rubric, items=tiny_only))
    warnings = handout_and_warnings(weak)[1]
    assert "`keeps-case`" in warnings[0]
    assert "`tie-to-none`" not in warnings[0]
    assert "typing those in may pass" in " ".join(warnings)

    many = [f"word{letter}" for letter in "abcdefghijklmnopqrst"]
    task = {"words": {"good": many}, "places": 2, "outputs": ["accuracy"]}
    path = quick_rubric(tmp_path / "rubric.yaml", without_needless_items, task=task)
    assert 'A program that leaves out "word' in " ".join(handout_and_warnings(prepare(path))[1])


@pytest.mark.parametrize("tie", ["none", "good", "bad"])
@pytest.mark.parametrize("lowercase", [False, True])
def test_the_kits_sets_show_each_mistake_of_a_classifier(quick, lowercase, tie):
    task, file = ReviewTask(Words(["great"], ["awful"]), lowercase, tie), RubricFile(quick)
    sets = [load_set(file, spec, (), None, task) for spec in read_rubric(file).datasets[:2]]

    def numbers(steps):
        how = recipe(task, steps)
        return [
            each.numbers_for("".join(how.label(how.found(how.clean(f.text))) for f in each.files))
            for each in sets
        ]

    records = [r for r in catalogue(task) if r.stage == "classifier" and r.id not in RARE]
    assert [r.id for r in records if numbers({}) in map(numbers, r.ways)] == []
