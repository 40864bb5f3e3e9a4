"""Lists of labels on which to try a student's metric functions."""

from itertools import combinations_with_replacement, product
from typing import NamedTuple

from autograder.reviews.metrics import BAD, GOOD, LABEL_NAMES, NONE, Matrix, tally


class Example(NamedTuple):
    name: str
    gold: str
    predicted: str
    relevant: str = GOOD

    def matrix(self) -> Matrix:
        """Its confusion matrix."""
        pairs = list(zip(self.gold, self.predicted, strict=True))
        return tally(*("".join(said for true, said in pairs if true == c) for c in (GOOD, BAD)))

    def number(self, metric: str) -> str:
        """The name of this metric's number, for the relevant class."""
        return metric if metric == "accuracy" else f"{metric}_{LABEL_NAMES[self.relevant]}"


TWEETS = "ggbgbbggbg"
ONE_ILL = GOOD + BAD * 999

# The lecture's relevant class, 1, is written as good.
LECTURE = [
    Example("apples and lemons", "ggggbbbb", "gbggbbgb"),
    Example("political tweets", TWEETS, "gggbbbgbbg"),
    Example("political tweets, never 1", TWEETS, BAD * 10),
    Example("political tweets, always 1", TWEETS, GOOD * 10),
    Example("political tweets, perfect", TWEETS, TWEETS),
    Example("diagnosis, system A", ONE_ILL, BAD * 1000),
    Example("diagnosis, system B", ONE_ILL, GOOD * 10 + BAD * 990),
]

# Every list of up to three reviews, shortest first. Unlike the lecture's, these hold NONE.
SHORT_LISTS = [
    Example("", "".join(true for true, _ in pairs), "".join(said for _, said in pairs), relevant)
    for length in (1, 2, 3)
    for pairs in combinations_with_replacement(product((GOOD, BAD), (GOOD, BAD, NONE)), length)
    for relevant in (GOOD, BAD)
]

EXAMPLES = LECTURE + SHORT_LISTS
