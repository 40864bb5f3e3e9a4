"""Builds the CSV of reviews. The label and the split come from each file's path."""

import re
import string
import sys
from pathlib import Path

import pandas as pd


def clean_file_contents(path):
    raw = path.read_text(encoding="utf-8")
    kept = "".join(c for c in raw if c not in string.punctuation)
    return re.sub(r"\s+", " ", kept)


def make_record(path):
    # a path ends like train/pos/1_7.txt
    record = {"file": path.name, "type": path.parts[-3]}
    if path.parts[-2] == "pos":
        record["label"] = 1
    else:
        record["label"] = 0
    record["review"] = clean_file_contents(path)
    return record


def main(folders):
    records = []
    for folder in folders:
        for path in Path(folder).glob("*.txt"):
            records.append(make_record(path))
    table = pd.DataFrame(records)
    table.to_csv("imdb_reviews.csv", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
