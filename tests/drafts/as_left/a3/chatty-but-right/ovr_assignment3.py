'''
hw3!!!
run: python ovr_assignment3.py pos neg
'''
import sys
import os
import string
import math
#import nltk

def everything(posFolder, negFolder):
    book = {}
    for folder, truth in [[posFolder, "good"], [negFolder, "bad"]]:
        print("reading", folder, "...")
        for nm in os.listdir(folder):
            if os.path.splitext(nm)[1] == ".txt":
                with open(os.path.join(folder, nm), encoding="utf-8") as f:
                    ws = "".join(ch for ch in f.read() if ch not in string.punctuation).split()
                said = "idk"
                if ws.count("good") > ws.count("bad"): said = "good"
                if ws.count("good") < ws.count("bad"): said = "bad"
                book[truth + nm] = {"truth": truth, "said": said}
                print(nm, book[truth + nm])

    def howMany(truth=None, said=None):
        k = 0
        for v in book.values():
            if (truth == None or v["truth"] == truth) and (said == None or v["said"] == said):
                k += 1
        return k

    print("==================")
    print((howMany("good", "good") + howMany("bad", "bad")) / howMany())
    print(howMany("good", "good") / howMany(said="good"))
    print(howMany("good", "good") / howMany(truth="good"))
    print(howMany("bad", "bad") / howMany(said="bad"))
    print(howMany("bad", "bad") / howMany(truth="bad"))
    # round??

everything(sys.argv[1], sys.argv[2])
