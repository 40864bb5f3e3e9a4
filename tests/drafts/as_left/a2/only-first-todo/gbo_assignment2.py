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
    #text = re.sub(" +", "", text)
    #text = re.sub("\t", " ", text)
    text = re.sub(r"\s+", " ", text)   # third times the charm
    print(text)
    return text


def countTokens(text):
    token_counts = {}
    l = text.split()
    i = 0
    for word in l:
        token_counts[i] = word
        i = i + 1
    # how do i get the number next to the word instead
    return token_counts


def predictSimplistic(counts):
    pos_count = counts.get("good", 0)
    # TODO: get the count of "bad" too, and compare the two.
    if pos_count > bad:
        return POS_REVIEW
    return NONE


def main(argv):
    prediction = predictSimplistic(countTokens(cleanFileContents(argv[1])))
    print(f"The prediction for file {argv[1]} is {prediction}")


if __name__ == "__main__":
    main(sys.argv)
