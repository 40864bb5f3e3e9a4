"""Tells political tweets from others. handout.md has the rules."""

import csv
import sys

KEYWORDS = ["vote", "election", "senate", "tax", "law", "mayor", "campaign", "party"]


def classify(text):
    """Returns "political" or "other"."""
    raise NotImplementedError("classify is not written yet")


def main(path):
    with open(path, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    # Each row has row["text"] and row["label"]. Label the texts, and print the four numbers.
    raise NotImplementedError("main is not written yet")


if __name__ == "__main__":
    main(sys.argv[1])
