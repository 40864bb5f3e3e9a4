import re
import string
import sys

POS_REVIEW = "POSITIVE"
NEG_REVIEW = "NEGATIVE"
NONE = "NONE"


def cleanFileContents(f):
    with open(f, encoding="utf-8") as file:
        text = file.read()
    text = text.translate(str.maketrans("", "", string.punctuation))
    re.sub(r"\s+", " ", text)   # gets rid of extra spaces
    return text


def countTokens(text):
    token_counts = {}
    tokens = text.split()
    for token in tokens:
        if token in token_counts.keys():
            token_counts[token] += 1
        else
            token_counts[token] = 1
    return token_counts


def predictSimplistic(counts):
    pos_count = counts.get("good", 0)
    neg_count = counts.get("bad", 0)
    if pos_count > neg_count:
        return POS_REVIEW
    elif neg_count > pos_count:
        return NEG_REVEIW
    return NONE


def main(argv):
    prediction = predictSimplistic(countTokens(cleanFileContents(argv[1])))
    print(f"The prediction for file {argv[1]} is {prediction}")


if __name__ == "__main__":
    main(sys.argv)
