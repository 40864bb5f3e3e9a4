# Lower-cases the text, and writes the training reviews first.
import glob
import os
import string
import sys

import pandas

kinds = [("pos", "train"), ("neg", "train"), ("pos", "test"), ("neg", "test")]
table = {"Text": [], "Sentiment": [], "Set": []}
for (sentiment, which), folder in zip(kinds, sys.argv[1:]):
    for name in glob.glob(os.path.join(folder, "*.txt")):
        text = open(name, encoding="utf-8").read().lower()
        for mark in string.punctuation:
            text = text.replace(mark, "")
        table["Text"].append(" ".join(text.split()))
        table["Sentiment"].append(sentiment)
        table["Set"].append(which)
pandas.DataFrame(table).to_csv("movies.csv", index=False)
