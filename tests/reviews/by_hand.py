"""A right program in a beginner's style, and each mistake as one change to its text."""

from tests.programs import PROGRAM, WRITE_UP, edited

MAIN = """import os, re, string, sys
from evaluation import computeAccuracy, computePrecisionRecall, POS, NEG

NONE = "NONE"

def cleanFileContents(f):
    with open(f, "r", encoding="utf-8") as file:
        text = file.read()
    clean_text = text.translate(str.maketrans("", "", string.punctuation))
    return clean_text

def countTokens(text):
    token_counts = {}
    tokens = text.split()
    for word in tokens:
        if word not in token_counts:
            token_counts[word] = 1
        else:
            token_counts[word] += 1
    return token_counts

def predictSimplistic(counts):
    pos_count = counts.get("good", 0)
    neg_count = counts.get("bad", 0)
    if pos_count > neg_count:
        return POS
    elif neg_count > pos_count:
        return NEG
    else:
        return NONE

def main(argv):
    if len(argv) < 3:
        print("Usage: program good_folder bad_folder")
        return
    predictions = []
    gold = []
    for name in [n for n in os.listdir(argv[1]) if n.endswith(".txt")]:
        guess = predictSimplistic(countTokens(cleanFileContents(os.path.join(argv[1], name))))
        predictions.append(guess)
        gold.append(POS)
    for name in [n for n in os.listdir(argv[2]) if n.endswith(".txt")]:
        guess = predictSimplistic(countTokens(cleanFileContents(os.path.join(argv[2], name))))
        predictions.append(guess)
        gold.append(NEG)
    accuracy, mistakes = computeAccuracy(predictions, gold)
    prec_pos, rec_pos = computePrecisionRecall(predictions, gold, POS)
    prec_neg, rec_neg = computePrecisionRecall(predictions, gold, NEG)
    print(round(accuracy, 4))
    print(round(prec_pos, 4))
    print(round(rec_pos, 4))
    print(round(prec_neg, 4))
    print(round(rec_neg, 4))

if __name__ == "__main__":
    main(sys.argv)
"""
EVALUATION = """POS = "POSITIVE"
NEG = "NEGATIVE"

def computeAccuracy(predictions, gold_labels):
    correct = 0
    total = 0
    mistakes = []
    for i in range(len(predictions)):
        total += 1
        if predictions[i] == gold_labels[i]:
            correct += 1
        else:
            mistakes.append(i)
    return correct / total, mistakes

def computePrecisionRecall(predictions, gold_labels, relevant_class):
    tp = fp = fn = 0
    for said, truth in zip(predictions, gold_labels):
        if said == relevant_class and truth == relevant_class:
            tp += 1
        elif said == relevant_class:
            fp += 1
        elif truth == relevant_class:
            fn += 1
    precision = tp / (tp + fp)
    recall = tp / (tp + fn)
    return precision, recall
"""
RIGHT = WRITE_UP | {PROGRAM: MAIN, "evaluation.py": EVALUATION}
DELETE = 'str.maketrans("", "", string.punctuation)'
CHANGES = [
    ("lowercases", "file.read()", "file.read().lower()"),
    ("lowercases", "in tokens:", "in map(str.lower, tokens):"),
    ("keeps-punctuation", "return clean_text", "return text"),
    ("strips-html", "file.read()", 're.sub(r"<[^>]*>", " ", file.read())'),
    ("splits-on-space-only", "text.split()", 'text.split(" ")'),
    ("count-starts-at-zero", "[word] = 1", "[word] = 0"),
    ("presence-not-count", "[word] += 1", "[word] =+ 1"),
    ("presence-not-count", "in tokens:", "in set(tokens):"),
    ("tie-to-positive", "pos_count > neg_count", "pos_count >= neg_count"),
    ("tie-to-negative", "return NONE", "return NEG"),
    (
        "tie-to-negative",
        "    elif neg_count > pos_count:\n        return NEG\n    else:\n        return NONE",
        "    return NEG",
    ),
    ("reads-non-txt", ' if n.endswith(".txt")]', "]"),
    (
        "none-dropped-from-accuracy",
        "        total += 1",
        '        if predictions[i] == "NONE":\n            continue\n        total += 1',
    ),
    (
        "none-dropped-from-recall",
        "elif truth == relevant_class",
        'elif truth == relevant_class and said != "NONE"',
    ),
    (
        "none-as-false-positive",
        "elif said == relevant_class",
        "elif truth != relevant_class and said != truth",
    ),
    (
        "all-correct-as-true-positive",
        "said == relevant_class and truth == relevant_class",
        "said == truth",
    ),
    ("precision-recall-swapped", "return precision, recall", "return recall, precision"),
    (
        "precision-recall-swapped",
        "fp)\n    recall = tp / (tp + fn)",
        "fn)\n    recall = tp / (tp + fp)",
    ),
    ("precision-recall-swapped", "Recall(predictions, gold, ", "Recall(gold, predictions, "),
    ("fixed-dataset-size", "correct / total", "correct / 25000"),
    ("fixed-dataset-size", "tp / (tp + fn)", "tp / 12500"),
    ("same-class-twice", "gold, NEG)", "gold, POS)"),
    ("repeats-positive-recall", "round(rec_neg", "round(rec_pos"),
    ("wrong-rounding", "print(round(accuracy, 4))", "print(accuracy)"),
    ("wrong-rounding", ", 4))", ", 2))"),
    ("extra-text", "print(round(rec_pos, 4))", 'print("Recall:", round(rec_pos, 4))'),
    ("extra-text", "    gold = []", '    gold = []\n    print("Reading", argv[1])'),
    ("percentages", "round(accuracy, 4)", "round(accuracy * 100, 2)"),
    ("one-line", "4))\n    print(round(rec_neg", "4), round(rec_neg"),
]


def changed(old, new):
    return edited(RIGHT, old, new, PROGRAM if old in MAIN else "evaluation.py")
