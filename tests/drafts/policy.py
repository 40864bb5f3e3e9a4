"""What the policy in docs/mistakes.md gives a draft. It shares no code with the grader."""

import string
from typing import NamedTuple

SLIP_POINTS = 4
LEFTOVERS = ("missing-function", "bad-argument")
ACCEPTED = {"punctuation-to-space", "splits-swapped"}


class Draft(NamedTuple):
    assignment: str
    shape: str
    # How far the work goes, and what the program then does.
    stage: str
    ending: str
    slips: tuple = ()
    mistakes: tuple = ()

    def __str__(self):
        return " ".join([*self[:4], *self.slips, *self.mistakes])

    @property
    def ends_well(self):
        return self.ending in ("ends", "prints-counts") and not self.slips

    @property
    def slip_points(self):
        """Beside another slip, a last line that crashes after all the output is one too."""
        has_leftover = self.slips and self.stage == "printed" and self.ending in LEFTOVERS
        stops_it_at_once = self.ending in ("unfinished-line", "missing-helper")
        return SLIP_POINTS * (len(self.slips) + bool(has_leftover or stops_it_at_once))

    @property
    def charged(self):
        return set(self.mistakes) - ACCEPTED


def label(text, mistakes=()):
    """The handout's label for a review, or that of a classifier with these mistakes."""
    if "lowercases" in mistakes:
        text = text.lower()
    for mark in "" if "keeps-punctuation" in mistakes else string.punctuation:
        text = text.replace(mark, " " if "punctuation-to-space" in mistakes else "")
    words = text if "counts-substrings" in mistakes else text.split()
    good, bad = words.count("good"), words.count("bad")
    if "presence-not-count" in mistakes:
        good, bad = min(good, 1), min(bad, 1)
    tie = "bad" if "tie-to-negative" in mistakes else "none"
    return "good" if good > bad else "bad" if bad > good else tie


def five_numbers(pairs, mistakes=()):
    """From each review's true class and label."""
    labelled = [pair for pair in pairs if pair[1] != "none"]
    counted = labelled if "none-dropped-from-accuracy" in mistakes else pairs
    numbers = [sum(true == said for true, said in pairs) / len(counted)]
    for side in ("good", "bad"):
        hits = pairs.count((side, side))
        real = labelled if "none-dropped-from-recall" in mistakes else pairs
        precision = hits / sum(said == side for _, said in pairs)
        recall = hits / sum(true == side for true, _ in real)
        numbers += (
            [recall, precision] if "precision-recall-swapped" in mistakes else [precision, recall]
        )
    return [round(number, 4) for number in numbers]


def labelled(reviews, mistakes=()):
    """`reviews` has each file's name, true class and text."""
    return [
        (true, label(text, mistakes))
        for name, true, text in reviews
        if name.endswith(".txt") or "reads-non-txt" in mistakes
    ]


def share_alike(got, wanted):
    return sum(mine == theirs for mine, theirs in zip(got, wanted, strict=False)) / len(wanted)
