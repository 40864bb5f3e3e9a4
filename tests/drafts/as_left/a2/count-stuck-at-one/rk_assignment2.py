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
    text = re.sub("\s+", " ", text)
    return text


def countTokens(text):
    token_counts = {}
    # TODO: split the text into words, and count each. Leave capitals as they are.
    for t in text.split():
        # token_counts[t] += 1   KeyError
        token_counts[t] =+ 1
    print(token_counts)
    return token_counts


def predictSimplistic(counts):
    pos_count = counts.get("good", 0)
    neg_count = counts.get("bad", 0)
    if pos_count > neg_count: return POS_REVIEW
    if pos_count < neg_count: return NEG_REVIEW
    return NONE


def main(argv):
    prediction = predictSimplistic(countTokens(cleanFileContents(argv[1])))
    print(f"The prediction for file {argv[1]} is {prediction}")


if __name__ == "__main__":
    main(sys.argv)
