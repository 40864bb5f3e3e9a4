"""Picks reviews for the error analysis: short ones, and not the same ones for everybody."""

import random

from autograder.reviews.dataset import Reviews
from autograder.reviews.details import Review
from autograder.reviews.metrics import BAD, GOOD, LABEL_NAMES, NONE

EACH_CLASS = 5
SHORT_REVIEW = 700
# They are shown whole, and all must fit in Gradescope's output.
LONG_REVIEW = 4000
PICKED_FROM = 400


def missed_reviews(
    dataset: Reviews, own_labels: str | None, seed: str
) -> tuple[list[Review], list[str]]:
    """Some reviews that these labels, or else the handout's, get wrong, and the names of more."""
    key, chance = dataset.key, random.Random(seed)
    labels = own_labels or key.labels()
    shown, more = list[int](), list[int]()
    for gold, opposite in ((GOOD, BAD), (BAD, GOOD)):
        wrong = [i for i, true in enumerate(dataset.gold) if true == gold != labels[i]]
        # Neighbours are often about one film, so take steps through them.
        first = int(chance.random() * len(wrong))
        wrong = (wrong[first:] + wrong[:first])[:: max(1, len(wrong) // PICKED_FROM)]
        wrong = [index for index in wrong if key.lengths[index] <= LONG_REVIEW]
        wrong.sort(key=lambda index: max(key.lengths[index], SHORT_REVIEW))
        # The opposite label has most to teach; then a tie, and then a review with no such word.
        misled = [index for index in wrong if labels[index] == opposite]
        undecided = [index for index in wrong if labels[index] == NONE]
        tied = [index for index in undecided if any(key.counts[key.groups[index]])]
        silent = [index for index in undecided if not any(key.counts[key.groups[index]])]
        picked = [*misled[:3], *tied[:1], *silent[:1], *misled[3:6], *undecided, *misled]
        picked = list(dict.fromkeys(picked))
        shown += picked[:EACH_CLASS]
        more += picked[EACH_CLASS : 2 * EACH_CLASS]
    reviews = [review_at(dataset, index, labels[index], not own_labels) for index in shown]
    return reviews, [dataset.reviews[index] for index in more]


def review_at(dataset: Reviews, index: int, label: str, by_handout: bool) -> Review:
    """One review, with its true class and its label in words. Its text is not yet marked."""
    path, gold = dataset.reviews[index], dataset.gold[index]
    who = "the handout's classifier" if by_handout else "the program"
    verdict = f"a {LABEL_NAMES[gold]} review that {who} called {LABEL_NAMES[label]}"
    return Review(path, verdict, dataset.text(path), label != gold, by_handout)
