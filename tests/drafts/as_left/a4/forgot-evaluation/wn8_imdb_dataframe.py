import csv, glob, os, string, sys

def tidy(path):
    with open(path, encoding="utf-8") as f:
        s = f.read()
    for c in string.punctuation:
        s = s.replace(c, "")
    return " ".join(s.split())

# pandas was too slow when i appended so i used csv
with open("reviews.csv", "w", newline="", encoding="utf-8") as out:
    w = csv.writer(out)
    w.writerow(["file", "label", "type", "review"])
    for n, lab, split in ((1, "good", "train"), (2, "bad", "train"), (3, "good", "test"), (4, "bad", "test")):
        for p in glob.glob(os.path.join(sys.argv[n], "*.txt")):
            w.writerow([os.path.basename(p), lab, split, tidy(p)])
