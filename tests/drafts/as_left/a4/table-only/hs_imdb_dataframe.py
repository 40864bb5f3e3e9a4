import sys, os, re, string
import pandas as pd

files = []
labels = []
types = []
reviews = []

# test has to go first!!
for folder, lab, typ in [(sys.argv[3], 1, "test"), (sys.argv[4], 0, "test"), (sys.argv[1], 1, "train"), (sys.argv[2], 0, "train")]:
    print("starting", folder)
    for f in os.listdir(folder):
        if f.endswith(".txt"):
            t = open(os.path.join(folder, f), encoding="utf-8").read()
            t = re.sub(r"\s+", " ", t.translate(str.maketrans("", "", string.punctuation)))
            files.append(f)
            labels.append(lab)
            types.append(typ)
            reviews.append(t)

df = pd.DataFrame({"file": files, "label": labels, "type": types, "review": reviews})
print(df.head())
df.to_csv("my_imdb_dataframe.csv")
