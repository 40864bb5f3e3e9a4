# Assignment 4 part 2
import sys

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB

import evaluation


def main():
    df = pd.read_csv(sys.argv[1])
    train = df[df["split"] == "train"]
    test = df[df["split"] == "test"]
    y_train = train["label"].tolist()
    y_test = test["label"].tolist()

    # The features are single words and bigrams. Very common ones get less weight.
    tfidf = TfidfVectorizer(ngram_range=(1, 2))
    x_train = tfidf.fit_transform(train["text"])
    x_test = tfidf.transform(test["text"])

    # Without smoothing, one word never seen in a class would rule that class out.
    nb = MultinomialNB(alpha=1)
    # fit learns the priors and the word probabilities from the training reviews.
    nb.fit(x_train, y_train)
    # predict multiplies them for each class and takes the bigger one.
    pred_train = nb.predict(x_train).tolist()
    pred_test = nb.predict(x_test).tolist()

    train_acc = evaluation.computeAccuracy(pred_train, y_train)[0]
    train_pos = evaluation.computePrecisionRecall(pred_train, y_train, "pos")
    train_neg = evaluation.computePrecisionRecall(pred_train, y_train, "neg")
    test_acc = evaluation.computeAccuracy(pred_test, y_test)[0]
    test_pos = evaluation.computePrecisionRecall(pred_test, y_test, "pos")
    test_neg = evaluation.computePrecisionRecall(pred_test, y_test, "neg")

    print("Train accuracy:", round(train_acc, 4))
    print("Train precision positive:", round(train_pos[0], 4))
    print("Train recall positive:", round(train_pos[1], 4))
    print("Train precision negative:", round(train_neg[0], 4))
    print("Train recall negative:", round(train_neg[1], 4))
    print("Test accuracy:", round(test_acc, 4))
    print("Test precision positive:", round(test_pos[0], 4))
    print("Test recall positive:", round(test_pos[1], 4))
    print("Test precision negative:", round(test_neg[0], 4))
    print("Test recall negative:", round(test_neg[1], 4))


main()
