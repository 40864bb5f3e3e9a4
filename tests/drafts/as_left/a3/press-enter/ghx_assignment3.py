from sys import argv
from os import listdir
from string import punctuation

results = {"pos": {"POSITIVE": 0, "NEGATIVE": 0, "NONE": 0},
           "neg": {"POSITIVE": 0, "NEGATIVE": 0, "NONE": 0}}
places = {"pos": argv[1], "neg": argv[2]}

for kind in places:
  for n in listdir(places[kind]):
    if n.split(".")[-1] != "txt": continue
    stuff = open(places[kind] + "\\" + n, encoding="utf-8").read()
    for mark in punctuation: stuff = stuff.replace(mark, "")
    G = B = 0
    for w in stuff.split():
      if w == "good": G += 1
      if w == "bad": B += 1
    if G > B: ans = "POSITIVE"
    elif G < B: ans = "NEGATIVE"
    else: ans = "NONE"
    results[kind][ans] += 1

#print(results)
P = results["pos"]
N = results["neg"]
print(round((P["POSITIVE"] + N["NEGATIVE"]) / (sum(P.values()) + sum(N.values())), 4))
print(round(P["POSITIVE"] / (P["POSITIVE"] + N["POSITIVE"]), 4))
print(round(P["POSITIVE"] / (P["POSITIVE"] + P["NEGATIVE"]), 4))   # tp / (tp + fn)
print(round(N["NEGATIVE"] / (N["NEGATIVE"] + P["NEGATIVE"]), 4))
print(round(N["NEGATIVE"] / (N["NEGATIVE"] + N["POSITIVE"]), 4))

# so the black window doesnt close right away
input()
