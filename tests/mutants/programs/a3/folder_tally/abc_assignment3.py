import os
import re
import string
import sys


def read_words(path):
    with open(path, encoding="utf-8") as infile:
        contents = infile.read()
    contents = re.sub("[" + re.escape(string.punctuation) + "]", "", contents)
    return contents.split()


# Goes through a whole folder and says how many reviews got each label.
def predict_simplistic(folder):
    tally = {"POSITIVE": 0, "NEGATIVE": 0, "NONE": 0}
    for filename in sorted(os.listdir(folder)):
        if not filename.endswith(".txt"):
            continue
        words = read_words(os.path.join(folder, filename))
        num_good = words.count("good")
        num_bad = words.count("bad")
        if num_good == num_bad:
            tally["NONE"] += 1
        elif num_good > num_bad:
            tally["POSITIVE"] += 1
        else:
            tally["NEGATIVE"] += 1
    return tally


def divide(top, bottom):
    if bottom == 0:
        return 0
    return round(top / bottom, 4)


def main(argv):
    good = predict_simplistic(argv[1])
    bad = predict_simplistic(argv[2])
    good_total = sum(good.values())
    bad_total = sum(bad.values())

    correct = good["POSITIVE"] + bad["NEGATIVE"]
    print(divide(correct, good_total + bad_total))

    # good reviews
    print(divide(good["POSITIVE"], good["POSITIVE"] + bad["POSITIVE"]))
    print(divide(good["POSITIVE"], good_total))

    # bad reviews
    print(divide(bad["NEGATIVE"], bad["NEGATIVE"] + good["NEGATIVE"]))
    print(divide(bad["NEGATIVE"], bad_total))


if __name__ == "__main__":
    main(sys.argv)
