import sys
import string
from pathlib import Path
from evaluation import computeAccuracy, computePrecisionRecall

def cleanFileContents(file):
    with open(file, encoding="utf-8") as review:
        text = review.read()
    for p in string.punctuation:
        text = text.replace(p, "")
    return text

def simplisticPrediction(filename):
    words = cleanFileContents(filename).split()
    goods = [w for w in words if w == "good"]
    bads = [w for w in words if w == "bad"]
    if len(goods) > len(bads):
        return "POSITIVE"
    elif len(goods) < len(bads):
        return "NEGATIVE"
    else:
        return "NONE"

def main(argv):
    predictions, answers = [], []
    for i, lab in [(1, "POSITIVE"), (2, "NEGATIVE")]:
        for f in Path(argv[i]).glob("*.txt"):
            predictions.append(simplisticPrediction(f))
            answers.append(lab)
    acc, mistakes = computeAccuracy(predictions, answers)
    p1, r1 = computePrecisionRecall(predictions, answers, "POSITIVE")
    p2, r2 = computePrecisionRecall(predictions, answers, "NEGATIVE")
    print(round(acc, 4))
    print(round(p1, 4))
    print(round(r1, 4))
    print(round(p2, 4))
    pirnt(round(r2, 4))

if __name__ == "__main__":
    main(sys.argv)
