"""Reading and naming Part 2's ten numbers, from made-up output."""

import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from key import MODELS
from sets import LINE_LABELS

from autograder.classification.diagnose.diagnosis import Diagnosis
from autograder.classification.diagnose.reproduce import all_fitting
from autograder.classification.mixes import ids_of
from autograder.classification.observations import Observations
from autograder.runner.packages import install
from autograder.runner.records import Run
from autograder.source import read_source
from tests.support import ROOT

ANY = [0.9089, 0.8428, 0.8305, 0.9011, 0.8697, 0.9836, 0.9642, 0.9635, 0.9833, 0.9736]


def lines(numbers, form="{}:   \t{:.4f}"):
    return "\n".join(form.format(*pair) for pair in zip(LINE_LABELS, numbers, strict=True))


def diagnose(a4, **outputs):
    submission = SimpleNamespace(source=read_source({"a.py": b"pass"}, "a.py"))
    runs = {name: Run(stdout=output) for name, output in outputs.items()}
    return Diagnosis(a4, submission, Observations(runs))


def printing(a4, numbers_for):
    sets = [a4.datasets["practice"], a4.datasets["unseen"]]
    return diagnose(a4, **{each.id: lines(numbers_for(each)) for each in sets})


@pytest.mark.parametrize(
    ("output", "mistakes"),
    [
        (lines(ANY), []),
        (lines(ANY).lower().replace("\n", "\r\n\r\n"), []),
        ("Read 50000 rows in 1.5 s\n" + lines(ANY), ["extra-text"]),
        (lines(ANY, "{}: ({}, [3, 17])"), ["extra-text"]),
        (lines(ANY, "{}: {:.2%}"), ["percentages"]),
        (lines([n + 1e-6 for n in ANY], "{}: {}"), ["wrong-rounding"]),
        (lines(ANY, "{1}"), ["wrong-labels"]),
        (lines(ANY).replace("\nTrain recall", ", Train recall"), ["one-line"]),
        (lines(ANY).replace("Test", "Train"), ["wrong-labels"]),
        ("\n".join(lines(ANY).split("\n")[::-1]), ["wrong-labels"]),
    ],
)
def test_the_numbers_are_read_however_they_are_printed(a4, output, mistakes):
    found = diagnose(a4, practice=output)
    assert list(found.printed("practice").values()) == pytest.approx(ANY, abs=1e-5)
    assert found.format_mistakes == mistakes


def test_each_single_mistake_is_named_and_has_words_and_a_line_in_the_manual(a4):
    manual = (ROOT / "docs" / "assignments.md").read_text()
    every = all_fitting([(a4.datasets["practice"], lambda _: True)])
    for mix in (mix for mix in every if len(ids_of(mix)) == 1):
        found = printing(a4, lambda dataset, mix=mix: dataset.numbers(mix).values())
        assert (found.mistakes(), found.suspicion.unproven) == (ids_of(mix), False)
        assert a4.finding(ids_of(mix)[0]).message
        assert f"`{ids_of(mix)[0]}`" in manual


@pytest.mark.parametrize("model", ["", "splits-swapped/0"])
def test_a_number_that_is_wrong_for_no_known_cause_costs_only_itself(a4, model):
    def last_halved(dataset):
        *first, last = dataset.numbers(model).values()
        return [*first, last / 2]

    found = printing(a4, last_halved)
    assert (found.knows_classifier(), found.is_reproduced) == (True, False)
    assert len(found.sound_outputs()) == 9


def test_numbers_that_are_right_only_where_students_can_see_them_are_typed_in(a4):
    published = a4.datasets["full"].expected.values()
    found = printing(a4, lambda d: published if d.unseen else d.expected.values())
    assert found.suspicion.typed_in


def test_placeholders_earn_nothing_and_accuse_nobody(a4):
    found = printing(a4, lambda _: [0] * 10)
    assert (found.knows_classifier(0.01), found.sound_outputs()) == (False, set())
    assert not found.suspicion.typed_in


WITH_SCIKIT_LEARN = """
import json, pathlib, re, sys
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics import accuracy_score, precision_recall_fscore_support
from sklearn.naive_bayes import MultinomialNB

def read(splits):
    paths = [p for split in splits for p in pathlib.Path(sys.argv[1], split).glob("*/*")]
    texts = [re.sub(r"[^\\w\\s]", "", p.read_text("utf-8")) for p in paths]
    return texts, [p.parent.name for p in paths]

for model in json.loads(sys.argv[2]):
    row = []
    for split in model["scores"]:
        afresh = model["refits"] if split == "test" else ""
        kind = TfidfVectorizer if model["tfidf"] else CountVectorizer
        words = kind(ngram_range=(model["sizes"][0], model["sizes"][-1]))
        words.fit(read(["test"] if afresh == "both" else model["vectorizer_on"])[0])
        texts, gold = read(["test"] if afresh else model["fitted_on"])
        bayes = MultinomialNB(alpha=model["alpha"]).fit(words.transform(texts), gold)
        texts, gold = read([split])
        said = bayes.predict(words.transform(texts))
        p, r, _, _ = precision_recall_fscore_support(gold, said, labels=["pos", "neg"])
        row += [accuracy_score(gold, said), p[0], r[0], p[1], r[1]]
    print(json.dumps(row))
"""


@pytest.mark.slow
def test_the_key_has_what_scikit_learn_gives_for_every_model(a4):
    practice = a4.datasets["practice"]
    models = json.dumps([each._asdict() for each in MODELS.values()])
    printed = subprocess.check_output(
        [sys.executable, "-c", WITH_SCIKIT_LEARN, practice.root, models],
        env=os.environ | {"PYTHONPATH": str(install(a4.rubric.packages))},
    )
    for line, mix in zip(printed.splitlines(), MODELS, strict=True):
        assert json.loads(line) == pytest.approx([*practice.numbers(mix).values()], abs=1e-6)
