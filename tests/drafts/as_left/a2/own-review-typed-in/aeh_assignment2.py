import re
import string
import sys

def clean_file_contents(f):
    f = "/Users/me/Downloads/aclImdb/train/pos/1_7.txt"  # for testing
    with open(f, encoding="utf-8") as file:
        text = file.read()
    text = text.translate(str.maketrans("", "", string.punctuation))
    cleaned = re.sub(r"[ \t\n\r]+", " ", text)
    return cleaned

def count_tokens(text):
    words = text.split()
    return {w: words.count(w) for w in words}

def predict_simplistic(counts):
    pos_count = counts.get("good", 0)
    neg_count = counts.get("bad", 0)
    if pos_count > neg_count:
        return "POSITIVE"
    elif pos_count < neg_count:
        return "NEGATIVE"
    elif pos_count == neg_count:
        return "NONE"

def main(argv):
    prediction = predict_simplistic(count_tokens(clean_file_contents(argv[1])))
    print("The prediction for file", argv[1], "is", prediction)

if __name__ == "__main__":
    main(sys.argv)
