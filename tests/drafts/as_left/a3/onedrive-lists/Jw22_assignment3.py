import os
import string
import sys

#posdir = sys.argv[1]     <- gives index out of range when i hit the play button
#negdir = sys.argv[2]
posdir = "C:/Users/me/OneDrive/Desktop/LING 471/aclImdb/train/pos"
negdir = "C:/Users/me/OneDrive/Desktop/LING 471/aclImdb/train/neg"

def guess(path):
    file = open(path, encoding = "utf-8")
    words = file.read().lower()
    file.close()
    new = ""
    for letter in words:
        if letter not in string.punctuation:
            new = new + letter
    g = new.split().count("good")
    b = new.split().count("bad")
    if g > b:
        return "POSITIVE"
    elif b > g:
        return "NEGATIVE"
    else:
        return "NONE"

poslist = []
neglist = []
for x in os.listdir(posdir):
    if x.endswith(".txt"):
        poslist.append(guess(os.path.join(posdir, x)))
for x in os.listdir(negdir):
    if x.endswith(".txt"):
        neglist.append(guess(os.path.join(negdir, x)))

both = poslist + neglist
print("Accuracy:", round((poslist.count("POSITIVE") + neglist.count("NEGATIVE")) / len(both), 4))
print("Precision (pos):", round(poslist.count("POSITIVE") / both.count("POSITIVE"), 4))
print("Recall (pos):", round(poslist.count("POSITIVE") / len(poslist), 4))
print("Precision (neg):", round(neglist.count("NEGATIVE") / both.count("NEGATIVE"), 4))
print("Recall (neg):", round(neglist.count("NEGATIVE") / len(neglist), 4))
# a little off from the website but close
