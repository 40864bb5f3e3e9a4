import re
import string
import sys
import os

POS_REVIEW = "POSITIVE"
NEG_REVIEW = "NEGATIVE"
NONE = "NONE"

# copied from my assignment 2
def cleanFileContents(f):
    with open(f, encoding="utf-8") as file:
        text = file.read()
    text = text.translate(str.maketrans("", "", string.punctuation))
    text = re.sub(r"\s+", " ", text)
    return text

def countTokens(text):
    token_counts = {}
    for word in text.split(" "):
        if word in token_counts:
            token_counts[word] += 1
        else:
            token_counts[word] = 1
    return token_counts

def predictSimplistic(counts):
    pos_count = counts.get("good", 0)
    neg_count = counts.get("bad", 0)
    if pos_count > neg_count:
        return POS_REVIEW
    elif neg_count > pos_count:
        return NEG_REVIEW
    return NONE

def main(argv):
    for folder in (argv[1], argv[2]):
        print("-----", folder, "-----")
        for name in os.listdir(folder):
            if ".txt" not in name:
                continue
            full = folder + "/" + name
            p = predictSimplistic(countTokens(cleanFileContents(full)))
            print(f"The prediction for file {full} is {p}")
            # if p == correct:
            #     right += 1
    # TODO accuracy precision recall (office hours thurs?)

    prediction = predictSimplistic(countTokens(cleanFileContents(argv[1])))
    print(f"The prediction for file {argv[1]} is {prediction}")


if __name__ == "__main__":
    main(sys.argv)
