import re
import string
import sys
from pathlib import Path
import pandas as pd

def cleanFileContents(f):
    text = Path(f).read_text(encoding="utf-8")
    text = text.translate(str.maketrans("", "", string.punctuation))
    return re.sub(r"\s+", " ", text)

def main(argv):
    rows = []
    for d in [argv[3], argv[4], argv[1], argv[2]]:
        for f in Path(d).glob("*.txt"):
            rows.append([f.name, 1 if f.parts[-2] == "pos" else 0, f.parts[-3], cleanFileContents(f)])
    pd.DataFrame(rows, columns=["file", "label", "type", "review"]).to_csv("my_imdb_dataframe.csv")

main(sys.argv)
