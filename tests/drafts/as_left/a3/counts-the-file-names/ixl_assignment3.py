import sys
import os

positive = os.listdir(sys.argv[1])
negative = os.listdir(sys.argv[2])

def simplisticPrediction(review):
    good = 0
    bad = 0
    for word in review:
        if word == "good" or "Good":
            good =+ 1
        elif word == "bad" or "Bad":
            bad =+ 1
    if good > bad:
        print("POSITIVE")
    else:
        print("NEGATIVE")

for review in positive:
    simplisticPrediction(review)
for review in negative:
    simplisticPrediction(review)

accuracy = len(positive) / len(negative)
precision = accuracy / 2
print("accuracy", accuracy)
print("precision", precision)
print("recall", recall)
