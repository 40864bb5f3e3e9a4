import sys
import pandas
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
#from evaluation import computeAccuracy, computePrecisionRecall    mine from hw3 never worked

data = pandas.read_csv(sys.argv[1], index_col=0)
test = data[:25000]
train = data[25000:]

vectorizer = TfidfVectorizer(ngram_range=(1, 2))
trainX = vectorizer.fit_transform(train['review'])
testX = vectorizer.transform(test['review'])
model = MultinomialNB(alpha=1)
model.fit(trainX, train['label'])
trainGuess = model.predict(trainX)
testGuess = model.predict(testX)
print(testGuess[:10])

print('Train accuracy:', round((trainGuess == train['label']).mean(), 4))
print('Test accuracy:', round((testGuess == test['label']).mean(), 4))
#print('Train precision positive:',
#print('Train recall positive:',
