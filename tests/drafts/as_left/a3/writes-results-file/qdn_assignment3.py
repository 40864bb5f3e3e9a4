import sys
import string
from pathlib import Path

stats = dict(pos_right=0, neg_right=0, said_pos=0, said_neg=0, pos_total=0, neg_total=0)


def process(folder, side):
    for path in Path(folder).iterdir():
        if path.suffix != ".txt":
            continue
        body = path.read_text(encoding="utf-8")
        body = body.translate(str.maketrans(string.punctuation, " " * len(string.punctuation)))
        g = body.split().count("good")
        b = body.split().count("bad")
        stats[side + "_total"] += 1
        if g > b:
            stats["said_pos"] += 1
            if side == "pos":
                stats["pos_right"] += 1
        elif b > g:
            stats["said_neg"] += 1
            if side == "neg":
                stats["neg_right"] += 1


process(sys.argv[1], "pos")
process(sys.argv[2], "neg")

five = [
    (stats["pos_right"] + stats["neg_right"]) / (stats["pos_total"] + stats["neg_total"]),
    stats["pos_right"] / stats["said_pos"],
    stats["pos_right"] / stats["pos_total"],
    stats["neg_right"] / stats["said_neg"],
    stats["neg_right"] / stats["neg_total"],
]
print(stats)

# "output" = a file i assume
out = open("C:/Users/me/Documents/ling/hw3/output.txt", "w")
for number in five:
    out.write(str(round(number, 4)) + "\n")
out.close()
print("saved!")
