# Assignment 3: how well does counting good and bad work?
import sys
from collections import Counter
from pathlib import Path
from string import punctuation

from evaluation import get_accuracy, get_precision, get_recall


def strip_punctuation(word):
    kept = []
    for letter in word:
        if letter in punctuation:
            continue
        kept.append(letter)
    return "".join(kept)


def classify(text):
    frequencies = Counter(strip_punctuation(word) for word in text.split())
    if frequencies["bad"] > frequencies["good"]:
        label = "neg"
    elif frequencies["good"] > frequencies["bad"]:
        label = "pos"
    else:
        label = "none"
    return label


def label_folder(directory, real_label):
    """Make a (guess, real label) pair for every review in the directory."""
    pairs = []
    for review in sorted(Path(directory).glob("*.txt")):
        text = review.read_text(encoding="utf8")
        pairs.append((classify(text), real_label))
    return pairs


if __name__ == "__main__":
    all_pairs = label_folder(sys.argv[1], "pos")
    all_pairs.extend(label_folder(sys.argv[2], "neg"))
    print("{:.4f}".format(get_accuracy(all_pairs)))
    for category in ("pos", "neg"):
        print("{:.4f}".format(get_precision(all_pairs, category)))
        print("{:.4f}".format(get_recall(all_pairs, category)))
