# LING 471 homework 3
import os
import string
import sys


def main():
    pos_dir = sys.argv[1]
    neg_dir = sys.argv[2]

    # one counter for each box of the confusion matrix
    pos_as_pos = 0
    pos_as_neg = 0
    pos_as_none = 0
    neg_as_pos = 0
    neg_as_neg = 0
    neg_as_none = 0

    for name in os.listdir(pos_dir):
        if name.endswith(".txt"):
            f = open(os.path.join(pos_dir, name), encoding="utf-8")
            text = f.read()
            f.close()
            for mark in string.punctuation:
                text = text.replace(mark, "")
            words = text.split()
            if words.count("good") > words.count("bad"):
                pos_as_pos += 1
            elif words.count("good") < words.count("bad"):
                pos_as_neg += 1
            else:
                pos_as_none += 1

    # same thing for the bad reviews
    for name in os.listdir(neg_dir):
        if name.endswith(".txt"):
            f = open(os.path.join(neg_dir, name), encoding="utf-8")
            text = f.read()
            f.close()
            for mark in string.punctuation:
                text = text.replace(mark, "")
            words = text.split()
            if words.count("good") > words.count("bad"):
                neg_as_pos += 1
            elif words.count("good") < words.count("bad"):
                neg_as_neg += 1
            else:
                neg_as_none += 1

    total_pos = pos_as_pos + pos_as_neg + pos_as_none
    total_neg = neg_as_pos + neg_as_neg + neg_as_none
    accuracy = (pos_as_pos + neg_as_neg) / (total_pos + total_neg)
    precision_pos = pos_as_pos / (pos_as_pos + neg_as_pos)
    recall_pos = pos_as_pos / total_pos
    precision_neg = neg_as_neg / (neg_as_neg + pos_as_neg)
    recall_neg = neg_as_neg / total_neg

    print(round(accuracy, 4))
    print(round(precision_pos, 4))
    print(round(recall_pos, 4))
    print(round(precision_neg, 4))
    print(round(recall_neg, 4))


main()
