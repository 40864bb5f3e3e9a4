"""LING 471, Assignment 2: label one film review by counting "good" and "bad"."""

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
    text = re.sub(r"\s+", " ", text)
    return text


def countTokens(text):
    """Give back a dictionary that says how many times each word occurs in the text."""
    token_counts = {}
    words = text.split()
    for word in words:
        # a new word starts at 0
        if word not in token_counts:
            token_counts[word] = 0
        token_counts[word] += 1
    return token_counts


def predictSimplistic(counts):
    """Give back the label that goes with these counts."""
    pos_count = counts.get("good", 0)
    neg_count = counts.get("bad", 0)
    if pos_count > neg_count:
        return POS_REVIEW
    if neg_count > pos_count:
        return NEG_REVIEW
    return NONE


def main(argv):
    if len(argv) < 2:
        sys.exit("Give one review, as in: python abc_assignment2.py FILE")
    prediction = predictSimplistic(countTokens(cleanFileContents(argv[1])))
    print(f"The prediction for file {argv[1]} is {prediction}")


if __name__ == "__main__":
    main(sys.argv)
