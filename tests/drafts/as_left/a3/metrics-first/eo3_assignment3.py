import sys
import string
from pathlib import Path

from evaluation import computeAccuracy, computePrecisionRecall

POS_REVIEW = "POSITIVE"
NEG_REVIEW = "NEGATIVE"
NONE = "NONE"


def cleanFileContents(file):
    # Without encoding="utf-8", Windows cannot read some of the reviews.
    with open(file, encoding="utf-8") as review:
        text = review.read()
    text.replace(string.punctuation, "")
    return text


def countTokens(text):
    """For "a fine fine film", return {"a": 1, "fine": 2, "film": 1}."""
    words = text.split
    # for w in words:
    #     dict[w] = +1
    raise NotImplementedError("countTokens is not written yet")


def simplisticPrediction(filename):
    raise NotImplementedError("simplisticPrediction is not written yet")


def main(argv):
    # testing with apples and lemons first
    gold = [1, 1, 1, 1, 0, 0, 0, 0]
    pred = [1, 0, 1, 1, 0, 0, 1, 0]
    print(computeAccuracy(pred, gold))
    print(computePrecisionRecall(pred, gold, 1))
    print("YAY")
    for f in Path(argv[1]).glob("*.txt"):
        print(simplisticPrediction(f))


if __name__ == "__main__":
    main(sys.argv)
