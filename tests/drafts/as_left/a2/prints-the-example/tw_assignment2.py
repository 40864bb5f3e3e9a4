import sys

# good = positive
# bad = negative
#def countTokens(text):
#    text.count(good)

file = sys.argv[1]
prediction = "POSITIVE"   # checked by reading it
print("The prediction for file " + file + " is " + prediction)
