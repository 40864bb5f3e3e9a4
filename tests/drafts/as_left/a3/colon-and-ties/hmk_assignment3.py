import sys
import os
import string

def label(fn):
    f = open(fn, "r", encoding="utf-8")
    tally = {"good": 0, "bad": 0}
    for line in f:
        line = line.translate(str.maketrans("", "", string.punctuation))
        for w in line.split():
            if w in tally:
                tally[w] += 1
    if tally["good"] > tally["bad"]:
        return 1
    else:
        return 0

def frac(a, b):
    if b == 0
        return 0
    return round(a / b, 4)

def main():
    y = []      # real
    yhat = []   # mine
    for fn in os.listdir(sys.argv[1]):
        if fn.endswith("txt"):
            y.append(1)
            yhat.append(label(os.path.join(sys.argv[1], fn)))
    for fn in os.listdir(sys.argv[2]):
        if fn.endswith("txt"):
            y.append(0)
            yhat.append(label(os.path.join(sys.argv[2], fn)))
    pairs = list(zip(y, yhat))
    print(frac(pairs.count((1, 1)) + pairs.count((0, 0)), len(pairs)))
    print(frac(pairs.count((1, 1)), yhat.count(1)))
    print(frac(pairs.count((1, 1)), y.count(1)))
    print(frac(pairs.count((0, 0)), yhat.count(0)))
    print(frac(pairs.count((0, 0)), y.count(0)))

main()
