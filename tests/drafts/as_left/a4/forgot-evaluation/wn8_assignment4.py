import sys
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from evaluation import computeAccuracy, computePrecisionRecall  # in my hw3 folder

def main(argv):
    table = pd.read_csv(argv[1])
    tr = table[table.type == "train"]
    te = table[table.type == "test"]
    vec = TfidfVectorizer(ngram_range=(1, 2))
    clf = MultinomialNB(alpha=1)
    # fit learns how likely each word is for good and bad, train only
    clf.fit(vec.fit_transform(tr.review), tr.label)
    for title, part in (("Train", tr), ("Test", te)):
        said = list(clf.predict(vec.transform(part.review)))
        real = list(part.label)
        acc, _ = computeAccuracy(said, real)
        print(f"{title} accuracy: {round(acc, 4)}")
        for word, lab in (("positive", "good"), ("negative", "bad")):
            p, r = computePrecisionRecall(said, real, lab)
            print(f"{title} precision {word}: {round(p, 4)}")
            print(f"{title} recall {word}: {round(r, 4)}")

if __name__ == "__main__":
    main(sys.argv)
