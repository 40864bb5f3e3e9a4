"""LING 471, Assignment 3: label film reviews by counting "good" and "bad".

Put your own NetID in this file's name, in place of "netid". Run it like this:

    python netid_assignment3.py tiny-test/hw3-pos tiny-test/hw3-neg

In each function, replace the line that starts with "raise" by your own code.
You may arrange the program differently, as long as that command works.
"""

import sys

POS_REVIEW = "POSITIVE"
NEG_REVIEW = "NEGATIVE"
NONE = "NONE"


def cleanFileContents(file):
    """Give back the text of this file, read as UTF-8, with its punctuation deleted."""
    raise NotImplementedError("cleanFileContents is not written yet")


def countTokens(text):
    """Give back a dictionary that says how many times each word occurs in the text."""
    raise NotImplementedError("countTokens is not written yet")


def simplisticPrediction(filename):
    """Give back POS_REVIEW, NEG_REVIEW or NONE for the review in this file."""
    raise NotImplementedError("simplisticPrediction is not written yet")


def main(argv):
    """Label each .txt file in the two folders, and print five numbers.

    argv[1] is the folder of good reviews, and argv[2] the folder of bad ones.
    Print accuracy, then precision and recall for good reviews, then precision and
    recall for bad reviews: one number a line, rounded to four places.
    """
    raise NotImplementedError("main is not written yet")


if __name__ == "__main__":
    main(sys.argv)
