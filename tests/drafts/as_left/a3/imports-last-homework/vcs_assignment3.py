# Assignment 3. reusing my functions from last week like we learned about importing
import sys
from pathlib import Path

sys.path.append("/Users/me/PycharmProjects/ling471/hw2")
from vcs_assignment2 import cleanFileContents, countTokens, predictSimplistic
from evaluation import *


def simplisticPrediction(filename):
    return predictSimplistic(countTokens(cleanFileContents(filename)))


def main(argv):
    sys_labels = []
    gold = []
    for f in Path(argv[1]).glob("*.txt"):
        sys_labels += [simplisticPrediction(f)]
        gold += ["POSITIVE"]
    for f in Path(argv[2]).glob("*.txt"):
        sys_labels += [simplisticPrediction(f)]
        gold += ["NEGATIVE"]

    print(computeAccuracy(sys_labels, gold))
    print(computePrecisionRecall(sys_labels, gold, "POSITIVE"))
    #print(computePrecisionRecall(sys_labels, gold, "NEGATIVE"))


if __name__ == "__main__":
    main(sys.argv)
