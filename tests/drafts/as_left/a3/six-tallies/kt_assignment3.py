# ling 471 hw 3
# sorry ran out of time, the counts are right i think (checked w the tiny one)
import sys, os
import string

goodgood = 0
goodbad = 0
goodnone = 0
badgood = 0
badbad = 0
badnone = 0

for f in os.listdir(sys.argv[1]):
    if f[-4:] == ".txt":
        t = open(sys.argv[1] + "/" + f, encoding="utf8").read()
        for p in string.punctuation:
            t = t.replace(p, "")
        t = t.split()
        #print(t)
        if t.count("good") > t.count("bad"):
            goodgood = goodgood + 1
        if t.count("good") < t.count("bad"):
            goodbad = goodbad + 1
        if t.count("good") == t.count("bad"):
            goodnone = goodnone + 1
print("done with first folder")

for f in os.listdir(sys.argv[2]):
    if f[-4:] == ".txt":
        t = open(sys.argv[2] + "/" + f, encoding="utf8").read()
        for p in string.punctuation:
            t = t.replace(p, "")
        t = t.split()
        if t.count("good") > t.count("bad"):
            badgood = badgood + 1
        if t.count("good") < t.count("bad"):
            badbad = badbad + 1
        if t.count("good") == t.count("bad"):
            badnone = badnone + 1
print("done with second folder")

print("pos folder:", goodgood, "positive", goodbad, "negative", goodnone, "none")
print("neg folder:", badgood, "positive", badbad, "negative", badnone, "none")

# accuracy =
# precision = tp / ???   which one is tp for the bad ones
# recall
