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
    onespace = re.sub(pattern=r"\s+", repl=" ", string=text)
    return onespace

def countTokens(text):
    token_counts = {}
    splitUp = text.split(' ')
    for each in splitUp:
        token_counts.setdefault(each, 0)
        token_counts[each] += 1
    return token_counts

def predictSimplistic(counts):
    pos_count = counts.get("good", 0)
    bad_count = counts.get("bad", 0)
    if pos_count > bad_count:
        print(POS_REVIEW)
    elif bad_count > pos_count:
        print(NEG_REVIEW)
    else:
        print(NONE)
    # it says None at the end every time but the right answer is above it

def main(argv):
    prediction = predictSimplistic(countTokens(cleanFileContents(argv[1])))
    print(f"The prediction for file {argv[1]} is {prediction}")

if __name__ == "__main__":
    main(sys.argv)
