"""LING 471, Assignment 4, Part 1: put all 50,000 reviews in one table."""

import re
import string
import sys
from pathlib import Path

import pandas as pd

TABLE = "my_imdb_dataframe.csv"
COLUMNS = ["file", "label", "type", "review"]


def cleanFileContents(f):
    with open(f, encoding="utf-8") as file:
        text = file.read()
    text = text.translate(str.maketrans("", "", string.punctuation))
    text = re.sub(r"\s+", " ", text)
    return text


def readFolder(folder, label, split):
    rows = []
    for path in sorted(Path(folder).glob("*.txt")):
        rows.append([path.name, label, split, cleanFileContents(path)])
    return rows


def createRows(train_pos, train_neg, test_pos, test_neg):
    # Part 2 expects the test reviews first.
    rows = readFolder(test_pos, 1, "test")
    rows += readFolder(test_neg, 0, "test")
    rows += readFolder(train_pos, 1, "train")
    rows += readFolder(train_neg, 0, "train")
    return rows


def main(argv):
    if len(argv) != 5:
        sys.exit("Give four folders: TRAIN_POS TRAIN_NEG TEST_POS TEST_NEG")
    rows = createRows(argv[1], argv[2], argv[3], argv[4])
    pd.DataFrame(rows, columns=COLUMNS).to_csv(TABLE)


if __name__ == "__main__":
    main(sys.argv)
