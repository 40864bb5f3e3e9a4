import sys
import pandas as pd
import evaluation
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB

df = pd.read_csv(sys.argv[1])
parts = {'Train': df[25000:], 'Test': df[:25000]}
tf = TfidfVectorizer(ngram_range=(1,2)).fit(parts['Train']['review'])
bayes = MultinomialNB(alpha=1).fit(tf.transform(parts['Train']['review']), parts['Train']['label'])

for k in parts:
    out = bayes.predict(tf.transform(parts[k]['review'])).tolist()
    gold = parts[k]['label'].tolist()
    print(k + ' accuracy:\t' + str(round(evaluation.computeAccuracy(out, gold)[0], 4)))
    for c in ['POSITIVE', 'NEGATIVE']:
        p, r = evaluation.computePrecisionRecall(out, gold, c)
        # was ZeroDivisionError, fixed it with try except
        print(k + ' precision ' + c.lower() + ':\t' + str(round(p, 4)))
        print(k + ' recall ' + c.lower() + ':\t' + str(round(r, 4)))
