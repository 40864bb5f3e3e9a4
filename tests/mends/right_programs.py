"""Right programs, written as beginners write them, and the shapes of tests/programs.py."""

from tests.programs import PROGRAM, SHAPES, WRITE_UP, program

LISTDIR = '''\
# LING 471 assignment 3
import sys
import os
import re
import string
from evaluation import computeAccuracy, computePrecisionRecall

POS_REVIEW = "POSITIVE"
NEG_REVIEW = "NEGATIVE"
NONE = "NONE"


def cleanFileContents(f):
    """Reads the file (as utf-8) and cleans it."""
    with open(f, 'r', encoding='utf-8') as infile:
        text = infile.read()
    # don't lowercase!
    clean_text = text.translate(str.maketrans('', '', string.punctuation))
    clean_text = re.sub(r'\\s+', ' ', clean_text)
    return clean_text


def countTokens(text):
    token_counts = {}
    tokens = text.split(' ')
    for word in tokens:
        if word not in token_counts:
            token_counts[word] = 0
        token_counts[word] += 1
    return token_counts


def simplisticPrediction(filename):
    counts = countTokens(cleanFileContents(filename))
    pos_count = counts.get("good", 0)  # 0 if it's not there
    neg_count = counts.get("bad", 0)
    if pos_count > neg_count:
        return POS_REVIEW
    elif neg_count > pos_count:
        return NEG_REVIEW
    else:
        return NONE


def main(argv):
    pos_dir = argv[1]
    neg_dir = argv[2]
    predictions = []
    gold_labels = []

    for filename in os.listdir(pos_dir):
        if filename.endswith(".txt"):
            predictions.append(simplisticPrediction(os.path.join(pos_dir, filename)))
            gold_labels.append(POS_REVIEW)

    for filename in os.listdir(neg_dir):
        if filename.endswith(".txt"):
            predictions.append(simplisticPrediction(os.path.join(neg_dir, filename)))
            gold_labels.append(NEG_REVIEW)

    accuracy, mistakes = computeAccuracy(predictions, gold_labels)
    pos_precision, pos_recall = computePrecisionRecall(predictions, gold_labels, POS_REVIEW)
    neg_precision, neg_recall = computePrecisionRecall(predictions, gold_labels,
                                                       NEG_REVIEW)
    print(round(accuracy, 4))
    print(round(pos_precision, 4))
    print(round(pos_recall, 4))
    print(round(neg_precision, 4))
    print(round(neg_recall, 4))


if __name__ == "__main__":
    main(sys.argv)
'''

EVALUATION = """\
def computeAccuracy(predictions, gold_labels):
    mistakes = []
    correct = 0
    for i in range(len(predictions)):
        if predictions[i] == gold_labels[i]:
            correct += 1
        else:
            mistakes.append(i)
    accuracy = correct / len(predictions)
    return (accuracy, mistakes)


def computePrecisionRecall(predictions, gold_labels, relevant_class):
    true_pos = 0
    false_pos = 0
    false_neg = 0
    for pred, gold in zip(predictions, gold_labels):
        if pred == relevant_class and gold == relevant_class:
            true_pos += 1
        elif pred == relevant_class:
            false_pos += 1
        elif gold == relevant_class:
            false_neg += 1
    precision = true_pos / (true_pos + false_pos)
    recall = true_pos / (true_pos + false_neg)
    return precision, recall
"""

SCRIPT = """\
import glob
import sys
from string import punctuation
from collections import Counter

goodFolder = sys.argv[1]
badFolder = sys.argv[2]

def guess(path):
  f = open(path, encoding="utf8")
  review = f.read()
  f.close()
  for ch in punctuation:
    review = review.replace(ch, "")
  c = Counter(review.split())
  if c["good"] == c["bad"]:
    return "none"
  if c["good"] > c["bad"]:
    return "pos"
  return "neg"

goodGuesses = []
for path in glob.glob(goodFolder + "/*.txt"):
  goodGuesses.append(guess(path))
badGuesses = [guess(path) for path in glob.glob(badFolder + "/*.txt")]

tp = goodGuesses.count("pos")
tn = badGuesses.count("neg")
total = len(goodGuesses) + len(badGuesses)
results = [
  (tp + tn) / total,
  tp / (tp + badGuesses.count("pos")),
  tp / len(goodGuesses),
  tn / (tn + goodGuesses.count("neg")),
  tn / len(badGuesses),
]
for result in results:
  print(f"{result:.4f}")
"""

OBJECTS = """\
import string
import sys
from pathlib import Path

import evaluation
from review_vector import reviewVec


def load_reviews(folder, label):
\treviews = []
\tfor file in Path(folder).glob('*.txt'):
\t\treviews.append(reviewVec(file.read_text(encoding='utf-8'), label))
\treturn reviews


def predict_simplistic(text):
\tscore = 0
\tkept = ''.join(letter for letter in text if letter not in string.punctuation)
\tfor token in kept.split():
\t\tif token == 'good':
\t\t\tscore = score + 1
\t\tif token == 'bad':
\t\t\tscore = score - 1
\tlabel = 'NONE'
\tif score > 0:
\t\tlabel = 'POSITIVE'
\telif score < 0:
\t\tlabel = 'NEGATIVE'
\treturn label


def main():
\tif len(sys.argv) != 3:
\t\tprint('Give me two folders, please')
\t\treturn
\treviews = load_reviews(sys.argv[1], 'POSITIVE') + load_reviews(sys.argv[2], 'NEGATIVE')
\tguesses = [predict_simplistic(review.text) for review in reviews]
\tanswers = [review.correct_label for review in reviews]
\tprint(round(evaluation.computeAccuracy(guesses, answers)[0], 4))
\tfor wanted in ['POSITIVE', 'NEGATIVE']:
\t\tprecision, recall = evaluation.computePrecisionRecall(guesses, answers, wanted)
\t\tprint(round(precision, 4))
\t\tprint(round(recall, 4))


main()
"""

REVIEW_VECTOR = """\
class reviewVec:
    def __init__(self, text, correct_label):
        self.text = text
        self.correct_label = correct_label
"""

RIGHT = {shape: program(shape) for shape in SHAPES} | {
    "listdir": WRITE_UP | {PROGRAM: LISTDIR, "evaluation.py": EVALUATION},
    "script": WRITE_UP | {PROGRAM: SCRIPT},
    "objects": WRITE_UP
    | {PROGRAM: OBJECTS, "evaluation.py": EVALUATION, "review_vector.py": REVIEW_VECTOR},
}
