# Assignment 3
# I was sick most of this week and I emailed about it. this is what I have

import sys
import os

# PLAN
# 1. open the pos folder
# 2. for each review count good and bad like last time
# 3. same for neg
# 4. accuracy = how many right / how many total
# 5. precision and recall (look at lemon slides)

pos = sys.argv[1]
neg = sys.argv[2]

files = os.listdir(pos)
print(files)

for file in files:
    text = open(file)
    good = 0
    bad = 0
    #for word in text
    #   if word = good

accuracy = 0
print(accuracy)
