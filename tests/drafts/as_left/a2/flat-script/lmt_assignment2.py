# i didnt understand the def parts so i started over in a blank file
import sys
import string
import re

name = sys.argv[1]
review = open(name, encoding="utf-8").read()
for symbol in string.punctuation:
    review = review.replace(symbol, "")
review = re.sub(r"\s+", " ", review)

howoften = {}
for w in review.split(" "):
    if w not in howoften:
        howoften[w] = 0
    howoften[w] = howoften[w] + 1

g = 0
b = 0
if "good" in howoften:
    g = howoften["good"]
if "bad" in howoften:
    b = howoften["bad"]

print("good:", g, "bad:", b)
if g > b:
    print("POSITIVE")
elif g < b:
    print("NEGATIVE")
else:
    print("NONE")
