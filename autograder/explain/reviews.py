"""Single reviews to show: where the classifier goes astray, and what to analyse."""

import random
from typing import NamedTuple

from autograder.assignment import Assignment
from autograder.diagnose.numbers import Account
from autograder.diagnose.write_up import Citation
from autograder.feedback.result import Review
from autograder.reviews.metrics import BAD, GOOD, LABEL_NAMES, NONE
from autograder.text import one_line, printable, shorten

EACH_CLASS = 5
SHORT_REVIEW = 900


class Disagreement(NamedTuple):
    dataset: str
    sentence: str
    text: str


def shortest_disagreement(assignment: Assignment, account: Account) -> Disagreement | None:
    found = []
    for dataset in assignment.public_sets if account.labels_sure else ():
        key, labels = assignment.key.sets[dataset.id], account.sets[dataset.id].labels
        pairs = zip(labels, key.labels(), strict=True) if labels else ()
        found += [
            (key.lengths[index], dataset.id, index, theirs, expected)
            for index, (theirs, expected) in enumerate(pairs)
            if theirs != expected
        ]
    if not found:
        return None
    _, name, index, theirs, expected = min(found)
    dataset, key = assignment.datasets[name], assignment.key.sets[name]
    good, bad = key.counts[key.groups[index]]
    path = dataset.reviews[index]
    sentence = (
        f'By the handout\'s rules, {path} in {dataset.spec.title} has {good} "good" and {bad} '
        f'"bad", so its label is {LABEL_NAMES[expected]}. Your program says {LABEL_NAMES[theirs]}.'
    )
    text = printable(dataset.text(path)).replace("\t", "[tab]").replace("\n", "[end of line]")
    return Disagreement(name, sentence, shorten(text, 2000))


def missed_reviews(assignment: Assignment, account: Account, seed: str) -> list[Review]:
    """Short ones, and not the same ones for everybody."""
    dataset = assignment.public_sets[-1]
    labels, lengths = account.sets[dataset.id].labels, assignment.key.sets[dataset.id].lengths
    if not labels or not account.labels_sure:
        return []
    chance = random.Random(seed)
    missed = []
    for gold, opposite in ((GOOD, BAD), (BAD, GOOD)):
        wrong = [i for i, true in enumerate(dataset.gold) if true == gold != labels[i]]
        wrong = chance.sample(wrong, min(len(wrong), 300))
        wrong.sort(key=lambda index: lengths[index] > SHORT_REVIEW)
        # A review that got the opposite label has more to teach than a NONE.
        telling = [index for index in wrong if labels[index] == opposite][:3]
        rest = sorted(wrong, key=lambda index: labels[index] != NONE)
        for index in list(dict.fromkeys(telling + rest))[:EACH_CLASS]:
            path = dataset.reviews[index]
            opening = one_line(dataset.text(path), 120)
            missed.append(Review(path, called(gold, labels[index]), opening, misclassified=True))
    return missed


def called(gold: str, label: str) -> str:
    return f"a {LABEL_NAMES[gold]} review that the program called {LABEL_NAMES[label]}"


def cited_review(assignment: Assignment, citation: Citation, labels_sure: bool) -> Review:
    if not citation.dataset:
        has_corpus = any(dataset.root for dataset in assignment.public_sets)
        verdict = (
            "not among the training reviews" if has_corpus else "not checked without the full set"
        )
        return Review(citation.name, verdict)
    text = printable(assignment.datasets[citation.dataset].text(citation.path))
    if not (citation.label and labels_sure):
        verdict = f"a {LABEL_NAMES[citation.gold]} review; we cannot tell what the program calls it"
        return Review(citation.path, verdict, text)
    missed = citation.label != citation.gold
    verdict = f"{called(citation.gold, citation.label)}, so {'a' if missed else 'not a'} mistake"
    return Review(citation.path, verdict, text, missed)
