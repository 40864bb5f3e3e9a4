import sys
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB

data = pd.read_csv(sys.argv[1], index_col=0)
test, train = data[:25000], data[25000:]
print(train.shape, test.shape)

vectorizer = TfidfVectorizer(ngram_range=(1, 2))
model = MultinomialNB(alpha=1)
# smoothing is so nothing is zero
model.fit(train["review"], train["label"])
# could not convert string to float. I dont know what to do from here
#model.predict()
