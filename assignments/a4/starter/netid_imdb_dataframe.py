"""LING 471, Assignment 4, Part 1: put all 50,000 reviews in one table.

Put your own NetID in this file's name, in place of "netid". Run it like this, all on one line:

    python netid_imdb_dataframe.py aclImdb/train/pos aclImdb/train/neg
        aclImdb/test/pos aclImdb/test/neg

Fill in the two places that say TODO.
"""

import re
import string
import sys
from pathlib import Path

import pandas as pd

TABLE = "my_imdb_dataframe.csv"
# You may choose other names, add columns, and write the labels as 1 and 0 or as words.
COLUMNS = ["file", "label", "type", "review"]


def cleanFileContents(f):
    """Give back the text of the file f, with no punctuation, and one space between words."""
    # TODO: copy this function from your Assignment 2.
    raise NotImplementedError("cleanFileContents is not written yet")


def createRows(train_pos, train_neg, test_pos, test_neg):
    """Give back a list with a row for each review, such as ["0_2.txt", 0, "test", "Once again"].

    Part 2's starter expects the test reviews first.
    """
    # TODO: go through the .txt files of each folder.
    raise NotImplementedError("createRows is not written yet")


def main(argv):
    if len(argv) != 5:
        sys.exit("Give four folders: TRAIN_POS TRAIN_NEG TEST_POS TEST_NEG")
    rows = createRows(argv[1], argv[2], argv[3], argv[4])
    pd.DataFrame(rows, columns=COLUMNS).to_csv(TABLE)


if __name__ == "__main__":
    main(sys.argv)
