"""LING 471, Assignment 3: label film reviews by counting "good" and "bad".

Put your own NetID in this file's name, in place of "netid". Run it like this:

    python netid_assignment3.py tiny-test/hw3-pos tiny-test/hw3-neg

Write one function at a time: the first three here, the two in evaluation.py, and then main.
In each, replace the line that starts with "raise" by your own code. Then run  python check.py
to hear whether it is right. You may arrange the program differently, as long as the command
above works.
"""

import sys
from pathlib import Path

from evaluation import computeAccuracy, computePrecisionRecall

POS_REVIEW = "POSITIVE"
NEG_REVIEW = "NEGATIVE"
NONE = "NONE"


def cleanFileContents(file):
    """Return the text of this file, with its punctuation deleted.

    Punctuation is every character in string.punctuation (you will need: import string).
    Put nothing in its place, so that "don't" becomes "dont".
    Leave capitals as they are.
    """
    # Without encoding="utf-8", Windows cannot read some of the reviews.
    with open(file, encoding="utf-8") as review:
        text = review.read()
    raise NotImplementedError("cleanFileContents is not written yet")


def countTokens(text):
    """Return a dictionary that says how many times each word occurs in the text.

    Words are separated by any white space: spaces, tabs or line ends.
    For "a fine fine film", return {"a": 1, "fine": 2, "film": 1}.
    """
    raise NotImplementedError("countTokens is not written yet")


def simplisticPrediction(filename):
    """Return the label for the review in this file. Use the two functions above.

    More "good" than "bad": return POS_REVIEW.
    More "bad" than "good": return NEG_REVIEW.
    A tie, even when the review has neither word: return NONE.
    """
    raise NotImplementedError("simplisticPrediction is not written yet")


def main(argv):
    """Label each .txt file in two folders, and print how well that went.

    argv[1] is the folder of reviews that really are good, and argv[2] the folder of bad ones.
    Path(folder).glob("*.txt") gives a folder's reviews, and skips its other files.

    Print these numbers, one a line, rounded to four places, and nothing else:
        accuracy
        precision for good reviews
        recall for good reviews
        precision for bad reviews
        recall for bad reviews
    """
    raise NotImplementedError("main is not written yet")


if __name__ == "__main__":
    if len(sys.argv) < 3:  # An editor's Run button gives no folders.
        print("Usage: python", Path(__file__).name, "GOOD_FOLDER BAD_FOLDER", file=sys.stderr)
        tiny = Path(__file__).parent / "tiny-test"
        if len(sys.argv) == 2 or not tiny.is_dir():
            sys.exit(1)
        print("You gave no folders, so this run is on the tiny set.", file=sys.stderr)
        sys.argv += [str(tiny / "hw3-pos"), str(tiny / "hw3-neg")]
    main(sys.argv)
