"""A right Assignment 4 that shares nothing with the reference, and edits to spoil it with."""

TABLE = r"""
import csv, os, re, string, sys

def clean(text):
    text = "".join(c for c in text if c not in string.punctuation)
    return re.sub(r"\s+", " ", text)

train_pos, train_neg, test_pos, test_neg = sys.argv[1:]
rows = []
for folder, split, mood in [
    (test_pos, "test", "positive"), (test_neg, "test", "negative"),
    (train_pos, "train", "positive"), (train_neg, "train", "negative"),
]:
    for name in os.listdir(folder):
        raw = open(os.path.join(folder, name), encoding="utf-8").read()
        rows.append([clean(raw), split, mood])
with open("reviews.csv", "w", newline="", encoding="utf-8") as file:
    out = csv.writer(file)
    out.writerow(["text", "split", "sentiment"])
    out.writerows(rows)
"""
MODEL = """
import sys
import pandas
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
import evaluation

data = pandas.read_csv(sys.argv[1])
test, train = data[data["split"] == "test"], data[data["split"] == "train"]
words = TfidfVectorizer(ngram_range=(1, 2)).fit(train["text"])
bayes = MultinomialNB(alpha=1).fit(words.transform(train["text"]), train["sentiment"])
for title, rows in [("Train", train), ("Test", test)]:
    said = list(bayes.predict(words.transform(rows["text"])))
    gold = list(rows["sentiment"])
    print(title, "accuracy:", round(evaluation.computeAccuracy(said, gold)[0], 4))
    for mood in ["positive", "negative"]:
        precision, recall = evaluation.computePrecisionRecall(said, gold, mood)
        print(title, f"precision {mood}:", round(precision, 4))
        print(title, f"recall {mood}:", round(recall, 4))
"""
EVALUATION = """
def computeAccuracy(predictions, gold_labels):
    wrong = [i for i in range(len(predictions)) if predictions[i] != gold_labels[i]]
    return 1 - len(wrong) / len(predictions), wrong

def computePrecisionRecall(predictions, gold_labels, relevant_class):
    hits = [p for p, g in zip(predictions, gold_labels) if p == g == relevant_class]
    said, real = predictions.count(relevant_class), gold_labels.count(relevant_class)
    return len(hits) / said, len(hits) / real
"""
RIGHT = {"kk_imdb_dataframe.py": TABLE, "kk_assignment4.py": MODEL, "evaluation.py": EVALUATION}

BY_POSITION = (
    'data[data["split"] == "test"], data[data["split"] == "train"]',
    "data[: len(data) // 2], data[len(data) // 2 :]",
)


def edited(*edits):
    """Each edit is the old text and the new."""
    files = dict(RIGHT)
    for old, new in edits:
        assert any(old in code for code in files.values()), old
        files = {name: code.replace(old, new) for name, code in files.items()}
    return files


def before_saving(line):
    return 'with open("reviews.csv"', f'{line}\nwith open("reviews.csv"'
