"""Homework 3. Each review is an object that knows its real and predicted label."""

import string
import sys
from pathlib import Path


class Review:
    def __init__(self, text, correct_label):
        self.text = text
        self.correct_label = correct_label
        self.prediction = self.predict()

    def tokens(self):
        letters = [c for c in self.text if c not in string.punctuation]
        return "".join(letters).split()

    def predict(self):
        tokens = self.tokens()
        difference = tokens.count("good") - tokens.count("bad")
        if difference > 0:
            return "POSITIVE"
        if difference < 0:
            return "NEGATIVE"
        return "NONE"

    def is_correct(self):
        return self.prediction == self.correct_label


def load_reviews(folder, label):
    reviews = []
    for path in Path(folder).iterdir():
        if path.suffix == ".txt":
            reviews.append(Review(path.read_text(encoding="utf-8"), label))
    return reviews


def share_correct(reviews):
    """All three measures are this share, for different groups of reviews."""
    if len(reviews) == 0:
        return 0.0
    correct = [r for r in reviews if r.is_correct()]
    return len(correct) / len(reviews)


def main():
    reviews = load_reviews(sys.argv[1], "POSITIVE") + load_reviews(sys.argv[2], "NEGATIVE")
    results = [share_correct(reviews)]
    for label in ["POSITIVE", "NEGATIVE"]:
        predicted = [r for r in reviews if r.prediction == label]
        actual = [r for r in reviews if r.correct_label == label]
        results.append(share_correct(predicted))
        results.append(share_correct(actual))
    for number in results:
        print(f"{number:.4f}")


if __name__ == "__main__":
    main()
