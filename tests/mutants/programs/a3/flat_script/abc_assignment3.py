# Assignment 3
# Run with the folder of good reviews and then the folder of bad reviews.
import glob
import string
import sys

folders = [sys.argv[1], sys.argv[2]]
answers = ["pos", "neg"]
guesses = []
truth = []

for i in range(2):
    for path in glob.glob(folders[i] + "/*.txt"):
        with open(path, "r", encoding="utf-8") as f:
            review = f.read()

        # keep everything that is not punctuation
        cleaned = ""
        for char in review:
            if char not in string.punctuation:
                cleaned = cleaned + char

        score = 0
        for word in cleaned.split():
            if word == "good":
                score = score + 1
            if word == "bad":
                score = score - 1

        if score > 0:
            guess = "pos"
        elif score < 0:
            guess = "neg"
        else:
            guess = "none"
        guesses.append(guess)
        truth.append(answers[i])

right_pos = 0
right_neg = 0
for j in range(len(guesses)):
    if guesses[j] == "pos" and truth[j] == "pos":
        right_pos = right_pos + 1
    if guesses[j] == "neg" and truth[j] == "neg":
        right_neg = right_neg + 1

# accuracy, then precision and recall for each class
print(round((right_pos + right_neg) / len(truth), 4))
print(round(right_pos / guesses.count("pos"), 4))
print(round(right_pos / truth.count("pos"), 4))
print(round(right_neg / guesses.count("neg"), 4))
print(round(right_neg / truth.count("neg"), 4))
