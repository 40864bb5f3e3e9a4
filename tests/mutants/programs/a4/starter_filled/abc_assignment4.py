"""LING 471, Assignment 4, Part 2: classify the reviews with naive Bayes."""

import sys

import pandas as pd
from evaluation import computeAccuracy, computePrecisionRecall
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB


def predictBoth(train_texts, train_labels, test_texts):
    # It uses words and pairs of words, and those found in few reviews weigh more.
    vectorizer = TfidfVectorizer(ngram_range=(1, 2))
    # Smoothing adds 1 to every count, so an unseen word cannot make a probability 0.
    model = MultinomialNB(alpha=1)
    train_vectors = vectorizer.fit_transform(train_texts)
    test_vectors = vectorizer.transform(test_texts)
    # fit works out how likely each word is in each class, from the training rows only.
    model.fit(train_vectors, train_labels)
    # predict chooses the class that makes the review most probable.
    on_train = model.predict(train_vectors)
    on_test = model.predict(test_vectors)
    return on_train, on_test


def computeScores(predictions, gold_labels):
    accuracy, mistakes = computeAccuracy(predictions, gold_labels)
    pos_precision, pos_recall = computePrecisionRecall(predictions, gold_labels, 1)
    neg_precision, neg_recall = computePrecisionRecall(predictions, gold_labels, 0)
    return [accuracy, pos_precision, pos_recall, neg_precision, neg_recall]


def report(split, scores):
    names = ["accuracy", "precision positive", "recall positive"]
    names += ["precision negative", "recall negative"]
    for position, name in enumerate(names):
        print(f"{split} {name}:\t{round(scores[position], 4)}")


def main(argv):
    if len(argv) != 2:
        sys.exit("Give your table, as in: python abc_assignment4.py my_imdb_dataframe.csv")
    data = pd.read_csv(argv[1], index_col=0)
    test, train = data[:25000], data[25000:]
    train_labels, test_labels = list(train["label"]), list(test["label"])
    on_train, on_test = predictBoth(train["review"], train_labels, test["review"])
    report("Train", computeScores(on_train, train_labels))
    report("Test", computeScores(on_test, test_labels))


if __name__ == "__main__":
    main(sys.argv)
