import sys
import os
import re
import string
import evaluation as ev
from review_vector import reviewVec


def load(d, lab):
    out = []
    for f in os.listdir(d):
        if not f.endswith('.txt'):
            continue
        with open(d + f, encoding='utf-8') as h:
            t = re.sub('[' + re.escape(string.punctuation) + ']', '', h.read())
        out.append(reviewVec(t, lab))
    return out


def predict(rv):
    w = rv.text.split()
    if w.count('good') == w.count('bad'):
        return 'NONE'
    return 'POSITIVE' if w.count('good') > w.count('bad') else 'NEGATIVE'


def main(argv):
    data = load(argv[1], 'POSITIVE') + load(argv[2], 'NEGATIVE')
    p = [predict(r) for r in data]
    g = [r.correct_label for r in data]
    acc, oops = ev.computeAccuracy(p, g)
    pp, pr = ev.computePrecisionRecall(p, g, 'POSITIVE')
    np, nr = ev.computePrecisionRecall(p, g, 'NEGATIVE')
    for x in [acc, pp, pr, np, nr]:
        print(round(x, 4))
    # added 11:52pm
    print('number of mistakes: ' + len(oops))


if __name__ == '__main__':
    main(sys.argv)
