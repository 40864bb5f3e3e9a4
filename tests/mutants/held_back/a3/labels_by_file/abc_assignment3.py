"""Sentiment of IMDB reviews, with accuracy, precision and recall."""

import os
import re
import string
import sys
from collections import defaultdict

from evaluation import computeAccuracy, computePrecisionRecall

PUNCTUATION = re.compile("[%s]" % re.escape(string.punctuation))


def findReviews(good_folder, bad_folder):
    """Map the path of each review to its true label."""
    gold = {}
    for folder, label in [(good_folder, "POSITIVE"), (bad_folder, "NEGATIVE")]:
        for entry in os.scandir(folder):
            extension = os.path.splitext(entry.name)[1]
            if extension == ".txt":
                gold[entry.path] = label
    return gold


def predictSimplistic(path):
    """Return the review's counts of the two words, and its label."""
    review = open(path, encoding="utf-8")
    text = PUNCTUATION.sub("", review.read())
    review.close()
    seen = defaultdict(int)
    for word in re.findall(r"\S+", text):
        seen[word] += 1
    counts = (seen["good"], seen["bad"])
    if counts[0] == counts[1]:
        return counts, "NONE"
    return counts, "POSITIVE" if counts[0] > counts[1] else "NEGATIVE"


def main(args):
    gold = findReviews(args[0], args[1])
    true_labels = list(gold.values())
    my_labels = []
    for path in gold:
        counts, label = predictSimplistic(path)
        my_labels.append(label)

    acc, errors = computeAccuracy(my_labels, true_labels)
    output = [acc]
    output += computePrecisionRecall(my_labels, true_labels, "POSITIVE")
    output += computePrecisionRecall(my_labels, true_labels, "NEGATIVE")
    print("\n".join(str(round(value, 4)) for value in output))


if __name__ == "__main__":
    main(sys.argv[1:])
