"""My first classifier. It looks for one good word and one bad word."""

import re
import string
import sys
from pathlib import Path

GOOD_WORD = "good"
BAD_WORD = "bad"


def removePunctuation(text):
    for symbol in string.punctuation:
        text = text.replace(symbol, "")
    return text


def cleanFileContents(f):
    original = Path(f).read_text(encoding="utf-8")
    no_punct = removePunctuation(original)
    spaced = re.sub(r"\s+", " ", no_punct)
    return spaced


def countTokens(text):
    tokens = text.split()
    table = {}
    # count each different word only once
    for word in set(tokens):
        table[word] = tokens.count(word)
    return table


def predictSimplistic(counts):
    balance = 0
    for word, times in counts.items():
        if word == GOOD_WORD:
            balance += times
        elif word == BAD_WORD:
            balance -= times
    if balance >= 1:
        return "POSITIVE"
    elif balance <= -1:
        return "NEGATIVE"
    else:
        return "NONE"


if __name__ == "__main__":
    review = sys.argv[1]
    word_counts = countTokens(cleanFileContents(review))
    print("The prediction for file", review, "is", predictSimplistic(word_counts))
