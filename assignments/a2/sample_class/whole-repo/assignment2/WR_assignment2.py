import collections, re, string, sys

def cleanFileContents(f):
    text = open(f, encoding="utf-8").read()
    return re.sub(r"\s+", " ", "".join(c for c in text if c not in string.punctuation))

def countTokens(text):
    return collections.Counter(text.split())

def predictSimplistic(counts):
    lead = counts.get("good", 0) - counts.get("bad", 0)
    return "POSITIVE" if lead > 0 else "NEGATIVE" if lead < 0 else "NONE"

label = predictSimplistic(countTokens(cleanFileContents(sys.argv[1])))
print("The prediction for file", sys.argv[1], "is", label)
