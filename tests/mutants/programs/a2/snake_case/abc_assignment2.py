# Assignment 2
# Says whether one review is positive or negative.
import re
import string
import sys


def clean_file_contents(filename):
    infile = open(filename, "r", encoding="utf-8")
    raw = infile.read()
    infile.close()
    result = ""
    for ch in raw:
        if ch not in string.punctuation:
            result += ch
    # tabs and new lines become one space
    return re.sub(r"\s+", " ", result)


def count_tokens(text):
    counts = {}
    for token in text.split(" "):
        counts[token] = counts.get(token, 0) + 1
    return counts


def predict_simplistic(counts):
    good = 0
    bad = 0
    if "good" in counts:
        good = counts["good"]
    if "bad" in counts:
        bad = counts["bad"]

    if good == bad:
        answer = "NONE"
    elif good > bad:
        answer = "POSITIVE"
    else:
        answer = "NEGATIVE"
    return answer


def main():
    filename = sys.argv[1]
    text = clean_file_contents(filename)
    counts = count_tokens(text)
    label = predict_simplistic(counts)
    print("The prediction for file " + filename + " is " + label)


main()
