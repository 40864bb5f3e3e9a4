import sys
import os
import string

# Step 1 get the reviews
folder1 = sys.argv[1]
folder2 = sys.argv[2]

# Step 2 predict
def predictSimplistic(filename):
    myfile = open(filename, encoding='utf-8')
    mytext = myfile.read()
    for character in string.punctuation:
        mytext = mytext.replace(character, '')
    mylist = mytext.split()
    numgood = 0
    numbad = 0
    for item in mylist:
        if item == 'good':
            numgood = numgood + 1
        elif item == 'bad':
            numbad = numbad + 1
    if numgood > numbad:
        answer = 'POSITIVE'
    elif numbad > numgood:
        answer = 'NEGATIVE'
    else:
        answer = 'NONE'
    return answer

correct = 0
total = 0
for filename in os.listdir(folder1):
    if filename.endswith('.txt'):
        total = total + 1
        if predictSimplistic(folder1 + '/' + filename) == 'POSITIVE':
            correct = correct + 1

# Step 3 accuracy
print(correct, 'out of', total)
print('accuracy', correct / total)   # supposed to be .625 ??

# Step 4 do folder2

# Step 5 precision/recall
