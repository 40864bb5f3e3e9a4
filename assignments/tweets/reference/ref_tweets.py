"""The solution. The grader runs `classify` to make the answer key."""

import csv
import re
import sys

KEYWORDS = ["vote", "election", "senate", "tax", "law", "mayor", "campaign", "party"]


def classify(text):
    words = re.findall("[a-z]+", text.lower())
    for keyword in KEYWORDS:
        if keyword in words:
            return "political"
    return "other"


def precision_and_recall(predictions, gold, label):
    hits = list(zip(predictions, gold, strict=True)).count((label, label))
    precision = hits / predictions.count(label)
    recall = hits / gold.count(label)
    return precision, recall


def f1(predictions, gold, label):
    precision, recall = precision_and_recall(predictions, gold, label)
    return 2 * precision * recall / (precision + recall)


def main(path):
    with open(path, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    predictions = [classify(row["text"]) for row in rows]
    gold = [row["label"] for row in rows]
    right = sum(said == true for said, true in zip(predictions, gold, strict=True))
    precision, recall = precision_and_recall(predictions, gold, "political")
    macro_f1 = (f1(predictions, gold, "political") + f1(predictions, gold, "other")) / 2
    for number in (right / len(rows), precision, recall, macro_f1):
        print(round(number, 4))


if __name__ == "__main__":
    main(sys.argv[1])
