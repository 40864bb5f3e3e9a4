"""LING 471, Assignment 3"""

import sys
import string
from pathlib import Path

from evaluation import computeAccuracy, computePrecisionRecall

POS_REVIEW = "POSITIVE"
NEG_REVIEW = "NEGATIVE"
NONE = "NONE"


def cleanFileContents(file):
    with open(file, encoding="utf-8") as review:
        text = review.read()
    return "".join([c for c in text if not c in string.punctuation])
    #raise NotImplementedError("cleanFileContents is not written yet")


def countTokens(text):
    d = {}
    for tok in text.split():
        try:
            d[tok] += 1
        except:
            d[tok] = 1
    return d


def simplisticPrediction(filename):
    d = countTokens(cleanFileContents(filename))
    if d.get("good", 0) > d.get("bad", 0):
        return POS_REVIEW
    if d.get("good", 0) < d.get("bad", 0):
        return NEG_REVIEW
    return NONE


def main(argv):
    mine = []
    real = []
    for f in Path(argv[1]).glob("*.txt"):
        mine.append(simplisticPrediction(f))
        real.append(POS_REVIEW)
    for f in Path(argv[2]).glob("*.txt"):
        mine.append(simplisticPrediction(f))
        real.append(NEG_REVIEW)
    print(len(mine), len(real))  # should be same

    a = computeAccuracy(mine, real)
    p = computePrecisionRecall(mine, real, POS_REVIEW)
    n = computePrecisionRecall(mine, real, NEG_REVIEW)
    print(round(a[0], 4))
    print(p)
    print(n)


if __name__ == "__main__":
    main(sys.argv)
