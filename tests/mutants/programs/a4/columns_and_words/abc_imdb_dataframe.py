# Assignment 4 part 1: make the table, one list for each column
import os
import re
import string
import sys

import pandas as pd

folders = sys.argv[1:5]
folder_labels = ["pos", "neg", "pos", "neg"]
folder_splits = ["train", "train", "test", "test"]

labels = []
splits = []
texts = []
for i in range(len(folders)):
    for name in os.listdir(folders[i]):
        if name.endswith(".txt"):
            with open(os.path.join(folders[i], name), encoding="utf-8") as f:
                text = f.read()
            for mark in string.punctuation:
                text = text.replace(mark, "")
            texts.append(re.sub(r"\s+", " ", text))
            labels.append(folder_labels[i])
            splits.append(folder_splits[i])

df = pd.DataFrame({"label": labels, "split": splits, "text": texts})
df.to_csv("my_imdb_dataframe.csv", index=False)
