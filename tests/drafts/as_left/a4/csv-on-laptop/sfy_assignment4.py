import sys

import pandas as pd
from evaluation import computeAccuracy, computePrecisionRecall
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB


def predictBoth(train_texts, train_labels, test_texts):
    # COMMENT: 1 and 2 word chunks
    vectorizer = TfidfVectorizer(ngram_range=(1, 2))
    # COMMENT: adds 1
    model = MultinomialNB(alpha=1)
    a = vectorizer.fit_transform(train_texts)
    b = vectorizer.transform(test_texts)
    model.fit(a, train_labels)
    return model.predict(a), model.predict(b)


def computeScores(predictions, gold_labels):
    acc = computeAccuracy(predictions, gold_labels)[0]
    pos = computePrecisionRecall(predictions, gold_labels, 1)
    neg = computePrecisionRecall(predictions, gold_labels, 0)
    return [acc, pos[0], pos[1], neg[0], neg[1]]


def report(split, scores):
    names = ["accuracy", "precision positive", "recall positive"]
    names += ["precision negative", "recall negative"]
    for position, name in enumerate(names):
        print(f"{split} {name}:\t{round(scores[position], 4)}")


def main(argv):
    # if len(argv) != 2:
    #     sys.exit("Give your table")
    data = pd.read_csv(r"C:\Users\me\Desktop\471\hw4\my_imdb_dataframe.csv", index_col=0)
    test, train = data[:25000], data[25000:]
    train_labels, test_labels = list(train["label"]), list(test["label"])
    on_train, on_test = predictBoth(train["review"], train_labels, test["review"])
    report("Train", computeScores(on_train, train_labels))
    report("Test", computeScores(on_test, test_labels))


if __name__ == "__main__":
    main(sys.argv)
