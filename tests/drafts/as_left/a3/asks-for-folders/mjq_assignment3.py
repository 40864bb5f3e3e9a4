import os
import string

print("Welcome to the movie review checker!")
goodFolder = input("Type the folder with the good reviews: ")
badFolder = input("Type the folder with the bad reviews: ")

def rate(fileName):
    theWords = []
    for piece in open(fileName, encoding="utf-8").read().split():
        theWords.append("".join(c for c in piece if c not in string.punctuation))
    if theWords.count("good") > theWords.count("bad"):
        return "POSITIVE"
    elif theWords.count("good") < theWords.count("bad"):
        return "NEGATIVE"
    else:
        return "NONE"

goodRatings = [rate(goodFolder + "/" + n) for n in os.listdir(goodFolder) if n.endswith(".txt")]
badRatings = [rate(badFolder + "/" + n) for n in os.listdir(badFolder) if n.endswith(".txt")]

rightGood = goodRatings.count("POSITIVE")
rightBad = badRatings.count("NEGATIVE")
everyReview = len(goodRatings) + len(badRatings)

print("The accuracy is", round((rightGood + rightBad) / everyReview, 4))
print("The precision for good is", round(rightGood / everyReview, 4))
print("The recall for good is", round(rightGood / len(goodRatings), 4))
print("The precision for bad is", round(rightBad / everyReview, 4))
print("The recall for bad is", round(rightBad / len(badRatings), 4))
print("Thank you, goodbye!")
