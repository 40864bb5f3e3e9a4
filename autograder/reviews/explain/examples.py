"""Single reviews to show: where the classifier goes astray, and what to analyse."""

import random
from typing import NamedTuple

from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.dataset import Reviews
from autograder.reviews.details import Review
from autograder.reviews.metrics import BAD, GOOD, LABEL_NAMES, NONE
from autograder.reviews.wording import one_side
from autograder.text import one_line, printable, shorten

EACH_CLASS = 5
SHORT_REVIEW = 900


class Disagreement(NamedTuple):
    dataset: str
    sentence: str
    text: str


def shortest_disagreement(
    assignment: ReviewAssignment, labels: dict[str, str]
) -> Disagreement | None:
    """The shortest public review to which these labels, by set, give another than the handout's."""
    found = []
    for dataset in assignment.public_sets:
        key, right = dataset.key, dataset.key.labels()
        own = labels.get(dataset.id, right)
        pairs = zip(own, right, strict=True) if own != right else ()
        found += [
            (key.lengths[index], dataset.id, index, theirs, expected)
            for index, (theirs, expected) in enumerate(pairs)
            if theirs != expected
        ]
    if not found:
        return None
    _, name, index, theirs, expected = min(found)
    dataset, key = assignment.datasets[name], assignment.datasets[name].key
    good, bad = key.counts[key.groups[index]]
    path = dataset.reviews[index]
    sentence = (
        f"By the handout's rules, {path} in {dataset.spec.title} has "
        f"{good} {one_side(dataset.task.words.good)} and {bad} {one_side(dataset.task.words.bad)}, "
        f"so its label is {LABEL_NAMES[expected]}. Your program says {LABEL_NAMES[theirs]}."
    )
    text = printable(dataset.text(path)).replace("\t", "[tab]").replace("\n", "[end of line]")
    return Disagreement(name, sentence, shorten(text, 2000))


def missed_reviews(dataset: Reviews, known: dict[str, str], seed: str) -> list[Review]:
    """Short ones, and not the same ones for everybody."""
    labels, lengths = known.get(dataset.id), dataset.key.lengths
    if not labels:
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
    """A review's true class and its label, in words."""
    return f"a {LABEL_NAMES[gold]} review that the program called {LABEL_NAMES[label]}"
