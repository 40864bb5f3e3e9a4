import glob
import os
import re
import string
import sys

import evaluation

# labels are numbers: 1 is good, 0 is bad, -1 is can't tell
GOOD = 1
BAD = 0
UNSURE = -1


def cleanFileContents(f):
    with open(f, "r", encoding="utf-8") as file:
        text = file.read()
    table = str.maketrans("", "", string.punctuation)
    clean_text = text.translate(table)
    clean_text = re.sub(r"\s+", " ", clean_text)
    return clean_text


def countTokens(text):
    token_counts = {}
    tokens = text.split(" ")
    for token in tokens:
        token_counts[token] = token_counts.get(token, 0) + 1
    return token_counts


def predictSimplistic(counts):
    pos_count = counts.get("good", 0)
    neg_count = counts.get("bad", 0)
    prediction = UNSURE
    if pos_count > neg_count:
        prediction = GOOD
    elif pos_count < neg_count:
        prediction = BAD
    return prediction


def main(argv):
    pos_files = glob.glob(os.path.join(argv[1], "*.txt"))
    neg_files = glob.glob(os.path.join(argv[2], "*.txt"))
    gold = [GOOD] * len(pos_files) + [BAD] * len(neg_files)

    predicted = []
    for filename in pos_files + neg_files:
        text = cleanFileContents(filename)
        counts = countTokens(text)
        predicted.append(predictSimplistic(counts))

    accuracy = evaluation.computeAccuracy(predicted, gold)[0]
    good_scores = evaluation.computePrecisionRecall(predicted, gold, GOOD)
    bad_scores = evaluation.computePrecisionRecall(predicted, gold, BAD)
    for score in (accuracy, good_scores[0], good_scores[1], bad_scores[0], bad_scores[1]):
        print(round(score, 4))


if __name__ == "__main__":
    main(sys.argv)
