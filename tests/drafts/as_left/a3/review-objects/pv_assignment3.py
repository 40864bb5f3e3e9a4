# I took a java class so I did it with classes hope thats ok
import sys
import glob
import string


class Review:
    def __init__(self, path, truth):
        self.path = path
        self.truth = truth
        self.guess = None

    def classify(self):
        raw = open(self.path, encoding="utf-8").read();
        tokens = raw.translate({ord(c): None for c in string.punctuation}).split();
        diff = tokens.count("good") - tokens.count("bad");
        if (diff > 0):
            self.guess = "pos";
        elif (diff < 0):
            self.guess = "neg";
        else:
            self.guess = "none";


class Scorer:
    def __init__(self):
        self.reviews = []

    def add(self, folder, truth):
        for p in glob.glob(folder + "/*.txt"):
            r = Review(p, truth)
            r.classify()
            self.reviews.append(r)

    def getAccuracy(self):
        return len([r for r in self.reviews if r.guess == r.truth]) / len(self.reviews)

    def getPrecision(self, c):
        said = [r for r in self.reviews if r.guess == c]
        return len([r for r in said if r.truth == c]) / len(said)

    def getRecall(self, c):
        are = [r for r in self.reviews if r.truth == c]
        return len([r for r in are if r.guess == c]) / len(are)

    # def toString(self):
    #     return self.getAccuracy() + "\n" + self.getPrecision()


s = Scorer()
s.add(sys.argv[1], "pos")
s.add(sys.argv[2], "neg")
print(round(s.getAccuracy(), 4))
for c in ["pos", "neg"]:
    print(round(s.getPrecision(c), 4))
    print(round(s.getRecal(c), 4))
