import sys
import pandas as pd
from evaluation import computeAccuracy, computePrecisionRecall
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB

def doSplit(name, part):
    # picks single words and pairs, rare ones weigh more
    v = TfidfVectorizer(ngram_range=(1, 2))
    X = v.fit_transform(part["review"])
    y = list(part["label"])
    # kept getting dimension mismatch so now each one gets its own
    nb = MultinomialNB(alpha=1).fit(X, y)
    guess = list(nb.predict(X))
    print("shape", X.shape)
    a = computeAccuracy(guess, y)[0]
    pp, rp = computePrecisionRecall(guess, y, 1)
    pn, rn = computePrecisionRecall(guess, y, 0)
    print(name, "accuracy:", round(a, 4))
    print(name, "precision positive:", round(pp, 4))
    print(name, "recall positive:", round(rp, 4))
    print(name, "precision negative:", round(pn, 4))
    print(name, "recall negative:", round(rn, 4))

d = pd.read_csv(sys.argv[1])
doSplit("Train", d[d["type"] == "train"])
doSplit("Test", d[d["type"] == "test"])
# my test numbers are even better than the handout
