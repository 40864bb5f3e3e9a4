import csv
import re
import sys

KEYWORDS = ["vote", "election", "senate", "tax", "law", "mayor", "campaign", "party"]


def classify(text):
    words = re.findall("[A-Za-z]+", text.lower())
    found = [word for word in words if word in KEYWORDS]
    return "political" if found else "other"


def scores(pairs, label):
    tp = fp = fn = 0
    for said, true in pairs:
        if said == label and true == label:
            tp += 1
        elif said == label:
            fp += 1
        elif true == label:
            fn += 1
    precision = tp / (tp + fp)
    recall = tp / (tp + fn)
    return precision, recall, 2 * precision * recall / (precision + recall)


def main(path):
    pairs = []
    with open(path, encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            pairs.append((classify(row["text"]), row["label"]))
    accuracy = sum(said == true for said, true in pairs) / len(pairs)
    precision, recall, f1_political = scores(pairs, "political")
    f1_other = scores(pairs, "other")[2]
    print(round(accuracy, 4))
    print(round(precision, 4))
    print(round(recall, 4))
    print(round(f1_political + f1_other, 4))


if __name__ == "__main__":
    main(sys.argv[1])
