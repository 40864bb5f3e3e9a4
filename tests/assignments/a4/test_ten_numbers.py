import json
import os
import subprocess
import sys

import pytest
from ten_numbers import LABELS, are_typed_in, cause_of, read_numbers
from words import finding

from autograder.reviews.solution.bayes_key import MODELS
from autograder.runner.packages import install
from tests.support import ROOT

HANDOUT = [0.9736, 0.9833, 0.9635, 0.9642, 0.9836, 0.8697, 0.9011, 0.8305, 0.8428, 0.9089]


def lines(numbers, form="{}:   \t{:.4f}"):
    return "\n".join(form.format(*pair) for pair in zip(LABELS.values(), numbers, strict=True))


@pytest.mark.parametrize(
    ("output", "mistakes"),
    [
        (lines(HANDOUT), []),
        (lines(HANDOUT).lower().replace("\n", "\r\n\r\n"), []),
        ("Read 50000 rows in 1.5 s\n" + lines(HANDOUT), ["extra-text"]),
        (lines(HANDOUT, "{}: ({}, [3, 17])"), ["extra-text"]),
        (lines(HANDOUT, "{}: {:.2%}"), ["percentages"]),
        (lines([n + 1e-6 for n in HANDOUT], "{}: {}"), ["wrong-rounding"]),
        (lines(HANDOUT, "{1}"), ["wrong-labels"]),
        (lines(HANDOUT).replace("Test", "Train"), ["wrong-labels"]),
        ("\n".join(lines(HANDOUT).split("\n")[::-1]), ["wrong-labels"]),
    ],
)
def test_the_numbers_are_read_however_they_are_printed(output, mistakes):
    printed = read_numbers(output)
    assert list(printed.numbers.values()) == pytest.approx(HANDOUT, abs=1e-5)
    assert printed.format_mistakes == mistakes


def readings(a4, numbers_for):
    sets = [a4.datasets["practice"], a4.datasets["unseen"]]
    return [(each, read_numbers(lines(numbers_for(each)))) for each in sets]


def test_each_single_mistake_is_named_and_has_words_and_a_line_in_the_manual(a4):
    manual = (ROOT / "docs" / "assignments.md").read_text()
    for at, way in enumerate(a4.ways):
        if len(ids := [*way.model, *way.arithmetic]) == 1:
            found = readings(a4, lambda dataset, at=at: dataset.outcomes[at])
            cause = cause_of(a4, found, 0.01)
            assert (cause.model + cause.arithmetic, are_typed_in(a4, found, cause)) == (ids, False)
            assert finding(a4, ids[0]).message
            assert f"`{ids[0]}`" in manual


def test_a_number_that_is_wrong_for_no_known_cause_costs_only_itself(a4):
    cause = cause_of(a4, readings(a4, lambda d: [*d.outcomes[0][:9], d.outcomes[0][9] / 2]), 0.01)
    assert (cause.knows_model, cause.is_whole, len(cause.sound)) == (True, False, 9)


def test_numbers_that_are_right_only_where_students_can_see_them_are_typed_in(a4):
    found = readings(a4, lambda d: HANDOUT if d.spec.unseen else d.outcomes[0])
    assert are_typed_in(a4, found, cause_of(a4, found, 0.01))


def test_placeholders_earn_nothing_and_accuse_nobody(a4):
    found = readings(a4, lambda _: [0] * 10)
    cause = cause_of(a4, found, 0.01)
    assert (cause.knows_model, cause.sound, are_typed_in(a4, found, cause)) == (False, set(), False)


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
    practice, models = a4.datasets["practice"], json.dumps([each._asdict() for each in MODELS])
    printed = subprocess.check_output(
        [sys.executable, "-c", WITH_SCIKIT_LEARN, practice.root, models],
        env=os.environ | {"PYTHONPATH": str(install(a4.rubric.packages))},
    )
    ours = [row for way, row in zip(a4.ways, practice.outcomes, strict=True) if not way.arithmetic]
    for line, row in zip(printed.splitlines(), ours[: len(MODELS)], strict=True):
        assert json.loads(line) == pytest.approx(row, abs=1e-6)
