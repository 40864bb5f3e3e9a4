import sys, string
from pathlib import Path

TABLE = str.maketrans('', '', string.punctuation)

def simplistic_prediction(filename):
    toks = Path(filename).read_text(encoding='utf-8').translate(TABLE).split()
    good, bad = toks.count('good'), toks.count('bad')
    return 'POSITIVE' if good > bad else 'NEGATIVE' if bad > good else 'NONE'

goods = sorted(Path(sys.argv[1]).glob('*.txt'))
bads = sorted(Path(sys.argv[2]).glob('*.txt'))
names = goods + bads
gold = ['POSITIVE'] * len(goods) + ['NEGATIVE'] * len(bads)
preds = [simplistic_prediction(n) for n in names]

right = [p for p, g in zip(preds, gold) if p == g]
print(round(len(right) / len(gold), 4), flush=True)
for cls in ('POSITIVE', 'NEGATIVE'):
    print(round(right.count(cls) / preds.count(cls), 4), flush=True)
    print(round(right.count(cls) / gold.count(cls), 4), flush=True)

######## for the error analysis - get 5 wrong ones. TAKE OUT BEFORE SUBMITTING
examples = []
i = 0
while len(examples) < 5:
    if preds[i] != gold[i] and names[i] not in examples:
        examples.append(names[i])
        i += 1
# print(examples)
# (laptop fan going crazy, just picked them by hand instead)
