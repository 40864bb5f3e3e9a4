"""The known mistakes in labelling the reviews, and in going through their files.

To add one, give it words in ../mistakes.ini, and here the steps of `Recipe` that it replaces.
"""

import re
import string
from collections.abc import Callable

from autograder.classification.words import WORDS as COMMON_WORDS
from autograder.grading.mistake import Mistake, Steps
from autograder.reviews.solution.recipe import Sides, recipe
from autograder.reviews.task import BAD, DEFAULT, GOOD, NONE, ReviewTask
from autograder.reviews.words import WORDS

PUNCTUATION_TO_SPACE = str.maketrans(string.punctuation, " " * len(string.punctuation))


def all_mistakes(task: ReviewTask) -> list[Mistake]:
    """Every mistake, as it is made in this task. One that the task rules out has no ways."""
    return [*_of_cleaning(task), *_of_counting(task), *_of_ties(task), *_of_words(task), *OF_FILES]


def possible_mistakes(task: ReviewTask) -> list[Mistake]:
    """The mistakes that can be made in this task."""
    return [mistake for mistake in all_mistakes(task) if mistake.ways]


def _replacing(pattern: str, by: str | Callable[[re.Match[str]], str]) -> Callable[[str], str]:
    compiled = re.compile(pattern)
    return lambda text: compiled.sub(by, text)


def _of_cleaning(task: ReviewTask) -> list[Mistake]:
    lowered: list[Steps] = [{"case": str.lower}]
    lowered_words = tuple(tuple(map(str.lower, side)) for side in recipe(task).words)
    if lowered_words != recipe(task).words:
        lowered.append({"case": str.lower, "words": lowered_words})
    not_letters = [r"[^\w\s]|[\d_]"]
    # A pattern of a to z loses accents, which matters only if a word has one.
    if not "".join(task.words.all).isascii():
        not_letters.append(r"[^A-Za-z\s]")
    return [
        WORDS["lowercases"] if task.lowercase else WORDS["lowercases"].made_by(*lowered),
        WORDS["keeps-case"].made_by({"case": str}) if task.lowercase else WORDS["keeps-case"],
        WORDS["keeps-punctuation"].made_by({"punctuation": str}),
        WORDS["punctuation-to-space"].made_by(
            {"punctuation": lambda text: text.translate(PUNCTUATION_TO_SPACE)}
        ),
        WORDS["strips-ends-only"].made_by(
            {"punctuation": _replacing(r"\S+", lambda word: word[0].strip(string.punctuation))}
        ),
        WORDS["keeps-only-letters"].made_by(
            *({"punctuation": _replacing(pattern, "")} for pattern in not_letters)
        ),
        WORDS["strips-html"].made_by(
            *({"html": _replacing(tag, gap)} for gap in (" ", "") for tag in ("<br />", "<[^>]*>"))
        ),
    ]


def _of_counting(task: ReviewTask) -> list[Mistake]:
    presence: list[Steps] = [{"tally": lambda counts: sum(map(bool, counts))}]
    if len(task.words.all) > 2:
        presence.append({"tally": lambda counts: int(any(counts))})
    return [
        WORDS["counts-substrings"].made_by(
            {"count": lambda tokens, word: " ".join(tokens).count(word)},
            {"count": lambda tokens, word: sum(word in token for token in tokens)},
        ),
        WORDS["presence-not-count"].made_by(*presence),
        WORDS["count-starts-at-zero"].made_by(
            {"tally": lambda counts: sum(count - 1 for count in counts if count)}
        ),
        WORDS["splits-on-space-only"].made_by(
            {"split": lambda text: text.split(" ")},
            {"split": lambda text: text.replace("\n", " ").split(" ")},
        ),
    ]


def _of_ties(task: ReviewTask) -> list[Mistake]:
    labels = {"tie-to-positive": GOOD, "tie-to-negative": BAD, "tie-to-none": NONE}
    return [
        WORDS[name] if label == recipe(task).tie else WORDS[name].made_by({"tie": label})
        for name, label in labels.items()
    ]


def _of_words(task: ReviewTask) -> list[Mistake]:
    right, default = recipe(task).words, recipe(DEFAULT).words
    one_each: list[Sides] = [((right[0][at],), (right[1][at],)) for at in (0, -1)]
    counts_default = WORDS["counts-default-words"]
    return [
        counts_default if default == right else counts_default.made_by({"words": default}),
        WORDS["one-word-only"].made_by(
            *({"words": words} for words in one_each if words not in (right, default))
        ),
    ]


OF_FILES = [
    COMMON_WORDS["reads-non-txt"].made_by({"reads_strays": True}),
    COMMON_WORDS["last-file-only"].made_by(
        {"keep": lambda good, bad: (good[-1], bad[-1])},
        {"keep": lambda good, bad: (good[0], bad[0])},
        {"keep": lambda good, bad: (good[-1], bad)},
        {"keep": lambda good, bad: (good, bad[-1])},
        {"keep": lambda good, bad: ("", bad[-1])},
        {"keep": lambda good, bad: (good[0], "")},
        # One hit at most, but still divided by the number of files.
        {
            "keep": lambda good, bad: (
                good[-1].rjust(len(good), NONE),
                bad[-1].rjust(len(bad), NONE),
            )
        },
    ),
]
