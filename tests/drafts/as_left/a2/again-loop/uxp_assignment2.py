import re, string, sys
from collections import defaultdict

def cleanFileContents(f):
    t = open(f, encoding='utf-8').read()
    t = t.translate(str.maketrans('', '', string.punctuation))
    return re.sub(r'\s+', ' ', t)

def countTokens(text):
    c = defaultdict(int)
    for w in text.split(): c[w] += 1
    return dict(c)

def predictSimplistic(counts):
    # tie goes to the movie :)
    if counts.get('good', 0) >= counts.get('bad', 0):
        return 'POSITIVE'
    elif counts.get('bad', 0) > counts.get('good', 0):
        return 'NEGATIVE'
    else:
        return 'NONE'

if __name__ == '__main__':
    f = sys.argv[1]
    while f != 'q':
        print('The prediction for file {} is {}'.format(f, predictSimplistic(countTokens(cleanFileContents(f)))))
        f = input()  # type another file or q, faster for testing
