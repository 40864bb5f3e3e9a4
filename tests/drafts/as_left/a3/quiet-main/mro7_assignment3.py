import sys
import re
import string
from pathlib import Path


def main(argv):
    TP = 0; FP = 0; TN = 0; FN = 0
    skipped_p = 0
    skipped_n = 0
    which = 0
    for d in argv[1:3]:
        which += 1
        for review in Path(d).glob('*.txt'):
            with open(review, 'r', encoding='utf-8') as fh:
                s = fh.read()
            s = s.translate(str.maketrans('', '', string.punctuation))
            s = re.sub('\s+', ' ', s)
            score = 0
            for w in s.split(' '):
                if w == 'good': score += 1
                elif w == 'bad': score -= 1
            # print(review, score)
            if which == 1:
                if score > 0: TP += 1
                elif score < 0: FN += 1
                else: skipped_p += 1
            else:
                if score < 0: TN += 1
                elif score > 0: FP += 1
                else: skipped_n += 1

    everything = TP + FP + TN + FN + skipped_p + skipped_n
    acc = round((TP + TN) / everything, 4)
    prec1 = round(TP / (TP + FP), 4)
    rec1 = round(TP / (TP + FN + skipped_p), 4)
    prec2 = round(TN / (TN + FN), 4)
    rec2 = round(TN / (TN + FP + skipped_n), 4)
    return acc, prec1, rec1, prec2, rec2


# why does nothing show up in the terminal??? it works in the debugger
if __name__ == '__main__':
    main(sys.argv)
