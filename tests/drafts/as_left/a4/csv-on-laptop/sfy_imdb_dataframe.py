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
    text = re.sub("\s+", " ", text)
    return text


def createRows(train_pos, train_neg, test_pos, test_neg):
    rows = []
    for f in Path(train_pos).glob("*.txt"):
        rows.append([f.name, 1, "train", cleanFileContents(f)])
    for f in Path(train_neg).glob("*.txt"):
        rows.append([f.name, 0, "train", cleanFileContents(f)])
    for f in Path(test_pos).glob("*.txt"):
        rows.append([f.name, 1, "test", cleanFileContents(f)])
    for f in Path(test_neg).glob("*.txt"):
        rows.append([f.name, 0, "test", cleanFileContents(f)])
    return rows


def main(argv):
    rows = createRows(argv[1], argv[2], argv[3], argv[4])
    pd.DataFrame(rows, columns=COLUMNS).to_csv(TABLE)


if __name__ == "__main__":
    main(sys.argv)
