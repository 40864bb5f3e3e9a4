"""LING 471, Assignment 4, Part 2: classify the reviews with naive Bayes.

Put your own NetID in this file's name, in place of "netid", and put your evaluation.py from
Assignment 3 beside it. Run it on the table that Part 1 wrote:

    python netid_assignment4.py my_imdb_dataframe.csv

Fill in the two places that say TODO, and answer the four that say COMMENT. A TA reads those.
"""

import sys

import pandas as pd
from evaluation import computeAccuracy, computePrecisionRecall
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB


def predictBoth(train_texts, train_labels, test_texts):
    """Give back two things: the predictions for train_texts, and those for test_texts."""
    # COMMENT: which words does this choose to describe a review, and how are they weighted?
    vectorizer = TfidfVectorizer(ngram_range=(1, 2))
    # COMMENT: what is smoothing, and what would go wrong without it?
    model = MultinomialNB(alpha=1)
    # TODO: turn the texts into vectors, fit the model, and predict both splits.
    # COMMENT: what does fit work out, and from which rows?
    # COMMENT: how does predict choose a label?
    raise NotImplementedError("predictBoth is not written yet")


def computeScores(predictions, gold_labels):
    """Give back five numbers, in the order in which report prints them."""
    # TODO: use your two functions from evaluation.py.
    raise NotImplementedError("computeScores is not written yet")


def report(split, scores):
    names = ["accuracy", "precision positive", "recall positive"]
    names += ["precision negative", "recall negative"]
    for position, name in enumerate(names):
        print(f"{split} {name}:\t{round(scores[position], 4)}")


def main(argv):
    if len(argv) != 2:
        sys.exit("Give your table, as in: python netid_assignment4.py my_imdb_dataframe.csv")
    data = pd.read_csv(argv[1], index_col=0)
    test, train = data[:25000], data[25000:]
    train_labels, test_labels = list(train["label"]), list(test["label"])
    on_train, on_test = predictBoth(train["review"], train_labels, test["review"])
    report("Train", computeScores(on_train, train_labels))
    report("Test", computeScores(on_test, test_labels))


if __name__ == "__main__":
    main(sys.argv)
