"""Naive Bayes on the table from part 1."""

import sys

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB

from evaluation import computeAccuracy, computePrecisionRecall

CLASSES = {"positive": 1, "negative": 0}


def get_split(table, name):
    rows = table.loc[table["type"] == name]
    return list(rows["review"]), list(rows["label"])


def train_model(texts, labels):
    # Unigrams and bigrams, weighted up when frequent here and rare in other reviews.
    vectorizer = TfidfVectorizer(ngram_range=(1, 2))
    vectorizer.fit(texts)
    # Smoothing pretends we saw everything once more, so nothing has probability zero.
    classifier = MultinomialNB(alpha=1)
    # fit estimates P(class) and P(word | class) from the training rows.
    classifier.fit(vectorizer.transform(texts), labels)
    return vectorizer, classifier


def show_scores(title, predicted, gold):
    accuracy, _ = computeAccuracy(predicted, gold)
    print(f"{title} accuracy: {accuracy:.4f}")
    for name, label in CLASSES.items():
        precision, recall = computePrecisionRecall(predicted, gold, label)
        print(f"{title} precision {name}: {precision:.4f}")
        print(f"{title} recall {name}: {recall:.4f}")


def main(csv_file):
    table = pd.read_csv(csv_file)
    train_texts, train_labels = get_split(table, "train")
    vectorizer, classifier = train_model(train_texts, train_labels)
    for split in ["train", "test"]:
        texts, gold = get_split(table, split)
        # predict gives each review the class with the highest probability.
        predicted = list(classifier.predict(vectorizer.transform(texts)))
        show_scores(split.capitalize(), predicted, gold)


if __name__ == "__main__":
    main(sys.argv[1])
