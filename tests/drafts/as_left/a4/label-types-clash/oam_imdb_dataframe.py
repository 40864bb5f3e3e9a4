import sys, re, string
from pathlib import Path
import pandas as pd

class Row:
    def __init__(self, path, label, split):
        self.file = path.name
        self.label = label
        self.type = split
        txt = path.read_text(encoding='utf-8').lower()   # lowercase so Good = good
        self.review = re.sub(r'\s+', ' ', txt.translate(str.maketrans('', '', string.punctuation)))

trp, trn, tep, ten = sys.argv[1:]
rows  = [Row(p, 1, 'test') for p in Path(tep).glob('*.txt')]
rows += [Row(p, 0, 'test') for p in Path(ten).glob('*.txt')]
rows += [Row(p, 1, 'train') for p in Path(trp).glob('*.txt')]
rows += [Row(p, 0, 'train') for p in Path(trn).glob('*.txt')]
pd.DataFrame([vars(r) for r in rows]).to_csv('imdb.csv', index=False)
