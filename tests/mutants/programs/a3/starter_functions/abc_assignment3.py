"""Assignment 3: label reviews by counting good and bad."""

import string
import sys
from pathlib import Path

from evaluation import computeAccuracy, computePrecisionRecall

POS_REVIEW = "POSITIVE"
NEG_REVIEW = "NEGATIVE"
NONE = "NONE"


def cleanFileContents(file):
    with open(file, encoding="utf-8") as review:
        text = review.read()
    text = text.translate(str.maketrans("", "", string.punctuation))
    return text


def countTokens(text):
    counts = {}
    for word in text.split():
        if word in counts:
            counts[word] += 1
        else:
            counts[word] = 1
    return counts


def simplisticPrediction(filename):
    counts = countTokens(cleanFileContents(filename))
    good = counts.get("good", 0)
    bad = counts.get("bad", 0)
    if good > bad:
        return POS_REVIEW
    elif bad > good:
        return NEG_REVIEW
    return NONE


def main(argv):
    predictions = []
    gold_labels = []
    # the two lists stay in the same order
    for file in Path(argv[1]).glob("*.txt"):
        predictions.append(simplisticPrediction(file))
        gold_labels.append(POS_REVIEW)
    for file in Path(argv[2]).glob("*.txt"):
        predictions.append(simplisticPrediction(file))
        gold_labels.append(NEG_REVIEW)

    accuracy, mistakes = computeAccuracy(predictions, gold_labels)
    pos_precision, pos_recall = computePrecisionRecall(predictions, gold_labels, POS_REVIEW)
    neg_precision, neg_recall = computePrecisionRecall(predictions, gold_labels, NEG_REVIEW)
    print(round(accuracy, 4))
    print(round(pos_precision, 4))
    print(round(pos_recall, 4))
    print(round(neg_precision, 4))
    print(round(neg_recall, 4))


if __name__ == "__main__":
    main(sys.argv)
