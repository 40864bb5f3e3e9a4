import sys

import pandas
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import accuracy_score, precision_score, recall_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

movies = pandas.read_csv(sys.argv[1])
parts = {"Train": movies[25000:], "Test": movies[:25000]}
bayes = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), MultinomialNB())
bayes.fit(parts["Train"].Text, parts["Train"].Sentiment)
for title, part in parts.items():
    guesses = bayes.predict(part.Text)
    print("%s accuracy: %.4f" % (title, accuracy_score(part.Sentiment, guesses)))
    for word in ["positive", "negative"]:
        for name, measure in [("precision", precision_score), ("recall", recall_score)]:
            number = measure(part.Sentiment, guesses, pos_label=word[:3])
            print("%s %s %s: %.4f" % (title, name, word, number))
