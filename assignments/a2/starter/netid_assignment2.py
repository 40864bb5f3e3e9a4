"""LING 471, Assignment 2: label one film review by counting "good" and "bad".

Put your own NetID in this file's name, in place of "netid". Run it like this:

    python netid_assignment2.py tricky-test/pos/20001_10.txt

Fill in the three places that say TODO.
"""

import re
import string
import sys

POS_REVIEW = "POSITIVE"
NEG_REVIEW = "NEGATIVE"
NONE = "NONE"


def cleanFileContents(f):
    """Give back the text of the file f, with no punctuation, and one space between words."""
    with open(f, encoding="utf-8") as file:
        text = file.read()
    text = text.translate(str.maketrans("", "", string.punctuation))
    # TODO: with one re.sub, turn each run of white space (spaces, tabs, line ends) into a space.
    return text


def countTokens(text):
    """Give back a dictionary that says how many times each word occurs in the text."""
    token_counts = {}
    # TODO: split the text into words, and count each. Leave capitals as they are.
    return token_counts


def predictSimplistic(counts):
    """Give back POS_REVIEW if there is more "good" than "bad", and NEG_REVIEW if less.

    If the two counts are equal, even if both are 0, give back NONE.
    """
    pos_count = counts.get("good", 0)
    # TODO: get the count of "bad" too, and compare the two.
    return NONE


def main(argv):
    if len(argv) < 2:
        sys.exit("Give one review, as in: python netid_assignment2.py FILE")
    prediction = predictSimplistic(countTokens(cleanFileContents(argv[1])))
    print(f"The prediction for file {argv[1]} is {prediction}")


if __name__ == "__main__":
    main(sys.argv)
