import sys
import glob
import string

good = 0
bad = 0
log = []

def check(file):
    global good, bad
    text = open(file, encoding="utf-8").read()
    text = text.translate(str.maketrans("", "", string.punctuation))
    for word in text.split():
        if word == "good":
            good += 1
        if word == "bad":
            bad += 1
    print("DEBUG", good, bad)
    if good > bad:
        return "POSITIVE"
    if bad > good:
        return "NEGATIVE"
    return "NONE"

for file in sorted(glob.glob(sys.argv[1] + "/*.txt")):
    log.append(("POSITIVE", check(file)))
for file in sorted(glob.glob(sys.argv[2] + "/*.txt")):
    log.append(("NEGATIVE", check(file)))

ok = 0
for real, said in log:
    if real == said:
        ok += 1
print(round(ok / len(log), 4))

# it says positive for almost everything and i dont know why. didnt get to the other 4
'''
for real, said in log:
    if said == "POSITIVE" and real ==
'''
