"""Labels a set by a thousand classifiers in seconds, since most reviews look alike to all.

Only a few pieces of a review can count, and what is found in it is the sum of what is in those.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain
from typing import NamedTuple

from autograder.classification.key import numbered
from autograder.reviews.solution.recipe import Recipe

Found = tuple[str, ...]

# Whatever a way of cleaning might delete from the middle of a word.
GAP = "[^A-Za-z ]*"


class Labelling(NamedTuple):
    # For each text. Texts that every classifier treats alike share a group.
    groups: list[int]
    # For each group: the first recipe's counts of good words and of bad ones.
    counts: list[list[int]]
    # For each recipe: its label for each group.
    labels: list[str]


def label_texts(texts: Iterable[str], recipes: list[Recipe]) -> Labelling:
    """What each of these classifiers calls each text."""
    pattern = _could_count(recipes)
    in_texts = [_pieces(text, pattern) for text in texts]
    distinct = list(dict.fromkeys(chain.from_iterable(in_texts)))
    finders = {_finding(each): each for each in recipes}
    # Pieces in which every recipe finds the same are of one kind; texts of the same kinds, alike.
    kind_numbers, kinds = numbered(zip(*_found_in(distinct, finders.values()), strict=True))
    kind_of = dict(zip(distinct, kind_numbers, strict=True)).__getitem__
    alike, shapes = numbered(tuple(sorted(map(kind_of, each))) for each in in_texts)

    @cache
    def in_shapes(in_kinds: tuple[Found, ...]) -> tuple[list[int], list[Found]]:
        return numbered(tuple(sorted(w for k in shape for w in in_kinds[k])) for shape in shapes)

    found = {name: in_shapes(tuple(kind[at] for kind in kinds)) for at, name in enumerate(finders)}
    deciders: dict[object, Callable[[Found], str]] = {}
    labels = []
    for each in recipes:
        decide = deciders.setdefault((each.words, each.tally, each.tie), cache(each.label))
        numbers, findings = found[_finding(each)]
        labels.append("".join(map(list(map(decide, findings)).__getitem__, numbers)))
    numbers, findings = found[_finding(recipes[0])]
    counts = [tuple(recipes[0].counts(findings[number])) for number in numbers]
    columns = map("".join, zip(*labels, strict=True))
    group_of, groups = numbered(zip(counts, columns, strict=True))
    return Labelling(
        [group_of[shape] for shape in alike],
        [list(pair) for pair, _ in groups],
        list(map("".join, zip(*(column for _, column in groups), strict=True))),
    )


def _could_count(recipes: list[Recipe]) -> re.Pattern[str]:
    """A pattern that matches wherever any of the recipes might find one of its words."""
    words = {word for each in recipes for side in each.words for word in side}
    return re.compile("|".join(GAP.join(word) for word in sorted(words)), re.IGNORECASE)


def _pieces(text: str, pattern: re.Pattern[str]) -> list[str]:
    """The stretches between spaces that hold a match."""
    glued = text.replace("<br />", "\0")
    if "<" in glued or "\0" in text:  # a tag may then span several pieces
        return [text]
    kept = []
    end = 0
    while found := pattern.search(glued, end):
        start = glued.rfind(" ", 0, found.start()) + 1
        end = glued.find(" ", found.end()) % (len(glued) + 1)
        kept.append(glued[start:end].replace("\0", "<br />"))
    return kept


def _finding(each: Recipe) -> object:
    """The steps that settle which words a recipe finds."""
    return each.html, each.case, each.punctuation, each.split, each.count, each.words


def _found_in(texts: list[str], recipes: Iterable[Recipe]) -> list[list[Found]]:
    cleaned: dict[object, list[str]] = {}
    counters: dict[object, Callable[[str], Found]] = {}
    found = []
    for each in recipes:
        cleaning = each.html, each.case, each.punctuation
        if cleaning not in cleaned:
            cleaned[cleaning] = list(map(each.clean, texts))
        count = counters.setdefault((each.split, each.count, each.words), cache(each.found))
        found.append(list(map(count, cleaned[cleaning])))
    return found
