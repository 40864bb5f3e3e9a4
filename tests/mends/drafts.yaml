# Twelve right programs, and sixty drafts of them with one to three slips each. A language model
# that had not seen the mends wrote them, and the slips are model-labelled.
#
# A slip is [file, line, what it is]. A change is [file, first line, lines taken out, new text].
saved_on_windows: [whileloops]
programs:
  counter:
    nd7s_assignment3.py: |2+
      """
      Assignment 3
      Sentiment analysis (the simplistic way)
      """
      import os
      import string
      import sys
      from collections import Counter


      def count_words(filepath):
          """Counter of all the words in a review"""
          with open(filepath, mode="r", encoding="utf-8") as file:
              text = file.read()
          no_punct = "".join(c for c in text if c not in string.punctuation)
          return Counter(no_punct.split())


      def classify(counts):
          """Compares good and bad"""
          if counts["good"] > counts["bad"]:
              return "POSITIVE"
          if counts["good"] < counts["bad"]:
              return "NEGATIVE"
          return "NONE"


      def divide(top, bottom):
          try:
              return round(top / bottom, 4)
          except ZeroDivisionError:
              return 0.0


      def main():
          if len(sys.argv) != 3:
              sys.exit("please give me two folders")

          folders = {"POSITIVE": sys.argv[1],
                     "NEGATIVE": sys.argv[2]}
          truth = []
          output = []
          for label, folder in folders.items():
              for entry in os.scandir(folder):
                  if os.path.splitext(entry.name)[1] == ".txt":
                      output.append(classify(count_words(entry.path)))
                      truth.append(label)

          # confusion matrix, keys are (true, predicted)
          matrix = Counter(zip(truth, output))
          correct = matrix[("POSITIVE", "POSITIVE")] + matrix[("NEGATIVE", "NEGATIVE")]
          answers = [divide(correct, len(truth))]
          for label in folders:
              answers.append(divide(matrix[(label, label)], output.count(label)))
              answers.append(divide(matrix[(label, label)], truth.count(label)))
          print("\n".join(str(a) for a in answers))


      if __name__ == "__main__":
          main()
  debug:
    ty2c_assignment3.py: |2+
      import sys
      import os
      import string

      DEBUG = False  # turn off before submitting!!


      def log(msg):
          if DEBUG:
              print(msg)


      def simplisticPrediction(filename):
          log("opening " + filename)
          with open(filename, 'r', encoding='utf-8') as f:
              text = f.read()
          # text = text.lower()   <- numbers dont match with this
          text = text.translate(str.maketrans('', '', string.punctuation))
          # print(text)
          words = text.split()
          n_good = words.count('good')
          n_bad = words.count('bad')
          log("good: " + str(n_good) + " bad: " + str(n_bad))
          if n_good > n_bad:
              # print("HERE")
              return "POSITIVE"
          elif n_bad > n_good:
              return "NEGATIVE"
          else:
              # print("tie", filename)
              return "NONE"


      def tally(folder):
          results = {"POSITIVE": 0, "NEGATIVE": 0, "NONE": 0}
          for name in os.listdir(folder):
              if not name.endswith('.txt'):
                  log("skipping " + name)
                  continue
              label = simplisticPrediction(os.path.join(folder, name))
              results[label] += 1
          print("finished", folder, results, file=sys.stderr)
          return results


      def main(argv):
          # pos = tally("tiny-test/hw3-pos")
          # neg = tally("tiny-test/hw3-neg")
          pos = tally(argv[1])
          neg = tally(argv[2])
          n_pos = sum(pos.values())
          n_neg = sum(neg.values())
          accuracy = (pos["POSITIVE"] + neg["NEGATIVE"]) / (n_pos + n_neg)
          precision1 = pos["POSITIVE"] / (pos["POSITIVE"] + neg["POSITIVE"])
          recall1 = pos["POSITIVE"] / n_pos
          precision2 = neg["NEGATIVE"] / (neg["NEGATIVE"] + pos["NEGATIVE"])
          recall2 = neg["NEGATIVE"] / n_neg
          # print("accuracy is", accuracy)
          print(round(accuracy, 4))
          print(round(precision1, 4))
          print(round(recall1, 4))
          print(round(precision2, 4))
          print(round(recall2, 4))


      if __name__ == "__main__":
          main(sys.argv)
  flat:
    zv4_assignment3.py: |2+
      # assignment 3
      # i couldnt get the functions to work so its all in one
      import sys
      import os
      import string

      posfolder = sys.argv[1]
      negfolder = sys.argv[2]

      pos_right = 0
      pos_wrong = 0
      pos_none = 0
      neg_right = 0
      neg_wrong = 0
      neg_none = 0

      # good reviews
      for file in os.listdir(posfolder):
          if file[-4:] == '.txt':
              f = open(posfolder + '/' + file, encoding='utf8')
              review = f.read()
              f.close()
              for p in string.punctuation:
                  review = review.replace(p, '')
              words = review.split()
              if words.count('good') > words.count('bad'):
                  pos_right = pos_right + 1
              elif words.count('good') < words.count('bad'):
                  pos_wrong = pos_wrong + 1
              else:
                  pos_none = pos_none + 1

      # same thing for bad reviews
      for file in os.listdir(negfolder):
          if file[-4:] == '.txt':
              f = open(negfolder + '/' + file, encoding='utf8')
              review = f.read()
              f.close()
              for p in string.punctuation:
                  review = review.replace(p, '')
              words = review.split()
              if words.count('bad') > words.count('good'):
                  neg_right = neg_right + 1
              elif words.count('bad') < words.count('good'):
                  neg_wrong = neg_wrong + 1
              else:
                  neg_none = neg_none + 1

      allpos = pos_right + pos_wrong + pos_none
      allneg = neg_right + neg_wrong + neg_none

      print(round((pos_right + neg_right) / (allpos + allneg), 4))
      print(round(pos_right / (pos_right + neg_wrong), 4))
      print(round(pos_right / allpos, 4))
      print(round(neg_right / (neg_right + pos_wrong), 4))
      print(round(neg_right / allneg, 4))
  leftovers:
    cf83_assignment3.py: |2+
      # Copied from my assignment 2 and changed
      import sys
      import re
      import string
      from pathlib import Path
      from evaluation import computeAccuracy, computePrecisionRecall

      POS_REVIEW = "POSITIVE"
      NEG_REVIEW = "NEGATIVE"
      NONE = "NONE"
      POS = 'good'
      NEG = 'bad'


      def cleanFileContents(f):
          with open(f, 'r', encoding='utf-8') as f:
              text = f.read()
          # Step 1: remove punctuation
          clean_text = text.translate(str.maketrans('', '', string.punctuation))
          # Step 2: get rid of extra spaces, tabs
          # and new lines
          clean_text = re.sub(r'\s+', ' ', clean_text)
          return clean_text


      def countTokens(text):
          token_counts = {}
          tokens = text.split(' ')
          for t in tokens:
              if t not in token_counts.keys():
                  token_counts[t] = 0
              token_counts[t] = token_counts[t] + 1
          return token_counts


      '''
      old version
      def predictSimplistic(counts):
          pos_count = counts.get(POS, 0)
          neg_count = counts.get(NEG, 0)
      '''
      def simplisticPrediction(filename):
          clean_text = cleanFileContents(filename)
          counts = countTokens(clean_text)
          pos_count = counts.get(POS, 0)
          neg_count = counts.get(NEG, 0)
          prediction = NONE
          if pos_count > neg_count:
              prediction = POS_REVIEW
          elif neg_count > pos_count:
              prediction = NEG_REVIEW
          return prediction


      def main(argv):
          pos_path = Path(argv[1])
          neg_path = Path(argv[2])
          all_predictions = []
          all_gold = []
          for review in pos_path.glob('*.txt'):
              all_predictions.append(simplisticPrediction(review))
              all_gold.append(POS_REVIEW)
          for review in neg_path.glob('*.txt'):
              all_predictions.append(simplisticPrediction(review))
              all_gold.append(NEG_REVIEW)

          accuracy, wrong = computeAccuracy(all_predictions, all_gold)
          # for the error analysis
          # for w in wrong[:5]:
          #     print(w, all_predictions[w])
          good_scores = computePrecisionRecall(all_predictions, all_gold, POS_REVIEW)
          bad_scores = computePrecisionRecall(all_predictions, all_gold, NEG_REVIEW)
          print(accuracy)
          print(good_scores[0])
          print(good_scores[1])
          print(bad_scores[0])
          print(bad_scores[1])

          # filename = argv[1]
          # clean_text = cleanFileContents(filename)


      if __name__ == "__main__":
          main(sys.argv)
    evaluation.py: |2+
      """Measures of how well a classifier did. Import these in your program.

      predictions and gold_labels are lists of the same length: what the classifier said
      of each review, and what each review really is.
      """


      def computeAccuracy(predictions, gold_labels):
          """Give back two things: the accuracy, and a list of the positions of the mistakes."""
          mistakes = []
          total = len(predictions)
          for index in range(total):
              if not predictions[index] == gold_labels[index]:
                  mistakes.append(index)
          accuracy = round((total - len(mistakes)) / total, 4)
          return accuracy, mistakes


      def computePrecisionRecall(predictions, gold_labels, relevant_class):
          """Give back two things: the precision and the recall for relevant_class."""
          true_positives = false_positives = false_negatives = 0
          for index, prediction in enumerate(predictions):
              actual = gold_labels[index]
              if actual == relevant_class:
                  if prediction == actual:
                      true_positives += 1
                  else:
                      false_negatives += 1  # NONE goes here too
              elif prediction == relevant_class:
                  false_positives += 1
          precision = round(true_positives / (true_positives + false_positives), 4)
          recall = round(true_positives / (true_positives + false_negatives), 4)
          return precision, recall
  notebook:
    hb61_assignment3.py: |2+
      #!/usr/bin/env python
      # coding: utf-8

      # # Homework 3

      # In[1]:


      import os
      import re
      import string
      import sys


      # In[14]:


      def clean(path):
          with open(path, encoding="utf-8") as fh:
              s = fh.read()
          s = re.sub("[" + re.escape(string.punctuation) + "]", "", s)
          return s


      # In[15]:


      def predict(s):
          tokens = s.split()
          g = tokens.count("good")
          b = tokens.count("bad")
          if g > b:
              return "POSITIVE"
          elif g < b:
              return "NEGATIVE"
          else:
              return "NONE"


      # In[16]:


      #predict("good good bad")


      # Now run it on both folders

      # In[22]:


      pos_dir = sys.argv[1]
      neg_dir = sys.argv[2]


      # In[23]:


      pos_preds = [predict(clean(os.path.join(pos_dir, x))) for x in os.listdir(pos_dir) if x.endswith(".txt")]
      neg_preds = [predict(clean(os.path.join(neg_dir, x))) for x in os.listdir(neg_dir) if x.endswith(".txt")]
      len(pos_preds)


      # In[31]:


      tp = pos_preds.count("POSITIVE")
      tn = neg_preds.count("NEGATIVE")
      total = len(pos_preds) + len(neg_preds)

      scores = [(tp + tn) / total,
                tp / (tp + neg_preds.count("POSITIVE")),
                tp / len(pos_preds),
                tn / (tn + pos_preds.count("NEGATIVE")),
                tn / len(neg_preds)]


      # In[32]:


      for score in scores:
          print(round(score, 4))


      # In[ ]:




  oneloop:
    ee19_assignment3.py: |2+
      from sys import argv
      from glob import glob
      from os.path import join
      import string

      guesses = []
      answers = []
      num_files = 0

      def predictSimplistic(file, answer):
        global num_files
        num_files += 1
        words = []
        with open(file, encoding="UTF-8") as f:
          for line in f:
            line = line.translate(str.maketrans("", "", string.punctuation))
            words = words + line.split()
        if words.count("good") > words.count("bad"):
          guesses.append("POSITIVE")
        elif words.count("bad") > words.count("good"):
          guesses.append("NEGATIVE")
        else:
          guesses.append("NONE")
        answers.append(answer)

      def main():
        import evaluation
        for file in glob(join(argv[1], "*.txt")):
          predictSimplistic(file, "POSITIVE")
        for file in glob(join(argv[2], "*.txt")):
          predictSimplistic(file, "NEGATIVE")
        evaluation.printAccuracy(guesses, answers, num_files)
        evaluation.printPrecisionRecall(guesses, answers, "POSITIVE")
        evaluation.printPrecisionRecall(guesses, answers, "NEGATIVE")

      main()
    evaluation.py: |2+
      #these print the answer instead of returning it

      def printAccuracy(guesses, answers, total):
        same = 0
        for g, a in zip(guesses, answers):
          if g == a:
            same = same + 1
        print(round(same/total, 4))

      def printPrecisionRecall(guesses, answers, which):
        found = 0
        retrieved = 0
        relevant = 0
        for g, a in zip(guesses, answers):
          if g == which:
            retrieved = retrieved + 1
          if a == which:
            relevant = relevant + 1
          if g == which and a == which:
            found = found + 1
        print(round(found/retrieved, 4))
        print(round(found/relevant, 4))
  ownnames:
    Mxt9_assignment3.py: |2+
      import sys
      import glob
      from string import punctuation
      import evaluation


      def get_words(path):
          infile = open(path, 'r', encoding='utf-8')
          raw = infile.read()
          infile.close()
          letters = [ch for ch in raw if ch not in punctuation]
          return ''.join(letters).split()


      def guess(path):
          goods = 0
          bads = 0
          for w in get_words(path):
              if w == 'good':
                  goods += 1
              if w == 'bad':
                  bads += 1
          if goods == bads:
              return 'none'
          if goods > bads:
              return 'pos'
          return 'neg'


      def do_folder(folder, answer):
          '''makes a list of (my guess, real answer)'''
          pairs = []
          for path in glob.glob(folder + '/*.txt'):
              pairs.append((guess(path), answer))
          return pairs


      def run():
          results = do_folder(sys.argv[1], 'pos') + do_folder(sys.argv[2], 'neg')
          print('{:.4f}'.format(evaluation.accuracy(results)))
          for label in ['pos', 'neg']:
              print('{:.4f}'.format(evaluation.precision(results, label)))
              print('{:.4f}'.format(evaluation.recall(results, label)))


      run()
    evaluation.py: |2+
      # each pair is (guess, answer)

      def accuracy(pairs):
          right = [p for p in pairs if p[0] == p[1]]
          return len(right) / len(pairs)

      def precision(pairs, label):
          guessed = [p for p in pairs if p[0] == label]
          right = [p for p in guessed if p[1] == label]
          return len(right) / len(guessed)

      def recall(pairs, label):
          really = [p for p in pairs if p[1] == label]
          right = [p for p in really if p[0] == label]
          return len(right) / len(really)
  pathlib_zip:
    evaluation.py: |2+
      """Measures of how well a classifier did. Import these in your program."""


      def computeAccuracy(predictions, gold_labels):
          """Give back two things: the accuracy, and a list of the positions of the mistakes."""
          wrong = []
          for i, (pred, gold) in enumerate(zip(predictions, gold_labels)):
              if pred != gold:
                  wrong.append(i)
          accuracy = (len(gold_labels) - len(wrong)) / len(gold_labels)
          return (accuracy, wrong)


      def computePrecisionRecall(predictions, gold_labels, relevant_class):
          """Give back two things: the precision and the recall for relevant_class."""
          hits = 0
          for pred, gold in zip(predictions, gold_labels):
              if pred == relevant_class and gold == relevant_class:
                  hits += 1
          precision = hits / predictions.count(relevant_class)
          recall = hits / gold_labels.count(relevant_class)
          return (precision, recall)
    jw08_assignment3.py: |2+
      import sys
      import string
      from pathlib import Path

      import evaluation as ev

      POS_REVIEW = "POSITIVE"
      NEG_REVIEW = "NEGATIVE"
      NONE = "NONE"


      def cleanFileContents(file):
          text = file.read_text(encoding="utf-8")
          table = str.maketrans("", "", string.punctuation)
          return text.translate(table)


      def countTokens(text):
          counts = {}
          for word in text.split():
              counts[word] = counts.get(word, 0) + 1
          return counts


      def simplisticPrediction(filename):
          text = cleanFileContents(filename)
          counts = countTokens(text)
          score = counts.get("good", 0) - counts.get("bad", 0)
          if score >= 1:
              return POS_REVIEW
          elif score <= -1:
              return NEG_REVIEW
          return NONE


      def main(argv):
          good_dir = Path(argv[1])
          bad_dir = Path(argv[2])
          good_files = list(good_dir.glob("*.txt"))
          bad_files = list(bad_dir.glob("*.txt"))

          gold = [POS_REVIEW] * len(good_files) + [NEG_REVIEW] * len(bad_files)
          predicted = [simplisticPrediction(f) for f in good_files + bad_files]

          acc, wrong = ev.computeAccuracy(predicted, gold)
          p_good, r_good = ev.computePrecisionRecall(predicted, gold, POS_REVIEW)
          p_bad, r_bad = ev.computePrecisionRecall(predicted, gold, NEG_REVIEW)

          print(f"{acc:.4f}")
          print(f"{p_good:.4f}")
          print(f"{r_good:.4f}")
          print(f"{p_bad:.4f}")
          print(f"{r_bad:.4f}")


      if __name__ == "__main__":
          main(sys.argv)
  starter:
    evaluation.py: |2+
      """Measures of how well a classifier did. Import these in your program.

      predictions and gold_labels are lists of the same length: what the classifier said
      of each review, and what each review really is.
      """


      def computeAccuracy(predictions, gold_labels):
          """Give back two things: the accuracy, and a list of the positions of the mistakes."""
          correct = 0
          mistakes = []
          for i in range(len(predictions)):
              if predictions[i] == gold_labels[i]:
                  correct += 1
              else:
                  mistakes.append(i)
          return correct / len(predictions), mistakes


      def computePrecisionRecall(predictions, gold_labels, relevant_class):
          """Give back two things: the precision and the recall for relevant_class."""
          tp = 0
          fp = 0
          fn = 0
          for i in range(len(predictions)):
              if predictions[i] == relevant_class and gold_labels[i] == relevant_class:
                  tp += 1
              elif predictions[i] == relevant_class:
                  fp += 1
              elif gold_labels[i] == relevant_class:
                  fn += 1
          precision = tp / (tp + fp)
          recall = tp / (tp + fn)
          return precision, recall
    kq27_assignment3.py: |2+
      """LING 471, Assignment 3: label film reviews by counting "good" and "bad".

      Put your own NetID in this file's name, in place of "netid". Run it like this:

          python netid_assignment3.py tiny-test/hw3-pos tiny-test/hw3-neg

      In each function, replace the line that starts with "raise" by your own code.
      You may arrange the program differently, as long as that command works.
      """

      import sys
      import os
      import string
      from evaluation import computeAccuracy, computePrecisionRecall

      POS_REVIEW = "POSITIVE"
      NEG_REVIEW = "NEGATIVE"
      NONE = "NONE"


      def cleanFileContents(file):
          """Give back the text of this file, read as UTF-8, with its punctuation deleted."""
          with open(file, "r", encoding="utf-8") as f:
              text = f.read()
          clean_text = text.translate(str.maketrans("", "", string.punctuation))
          return clean_text


      def countTokens(text):
          """Give back a dictionary that says how many times each word occurs in the text."""
          token_counts = {}
          for token in text.split():
              if token in token_counts:
                  token_counts[token] += 1
              else:
                  token_counts[token] = 1
          return token_counts


      def simplisticPrediction(filename):
          """Give back POS_REVIEW, NEG_REVIEW or NONE for the review in this file."""
          counts = countTokens(cleanFileContents(filename))
          good = counts.get("good", 0)
          bad = counts.get("bad", 0)
          if good > bad:
              return POS_REVIEW
          elif bad > good:
              return NEG_REVIEW
          else:
              return NONE


      def main(argv):
          """Label each .txt file in the two folders, and print five numbers.

          argv[1] is the folder of good reviews, and argv[2] the folder of bad ones.
          Print accuracy, then precision and recall for good reviews, then precision and
          recall for bad reviews: one number a line, rounded to four places.
          """
          predictions = []
          gold_labels = []
          for name in os.listdir(argv[1]):
              if name.endswith(".txt"):
                  predictions.append(simplisticPrediction(os.path.join(argv[1], name)))
                  gold_labels.append(POS_REVIEW)
          for name in os.listdir(argv[2]):
              if name.endswith(".txt"):
                  predictions.append(simplisticPrediction(os.path.join(argv[2], name)))
                  gold_labels.append(NEG_REVIEW)

          accuracy, mistakes = computeAccuracy(predictions, gold_labels)
          pos_precision, pos_recall = computePrecisionRecall(predictions, gold_labels, POS_REVIEW)
          neg_precision, neg_recall = computePrecisionRecall(predictions, gold_labels, NEG_REVIEW)
          print(round(accuracy, 4))
          print(round(pos_precision, 4))
          print(round(pos_recall, 4))
          print(round(neg_precision, 4))
          print(round(neg_recall, 4))


      if __name__ == "__main__":
          main(sys.argv)
    review_vector.py: |2+
      """A way to keep a review together with its true label. Use it if you find it helpful."""


      class reviewVec:
          def __init__(self, text, correct_label):
              self.text = text
              self.correct_label = correct_label
  tabs:
    evaluation.py: |2+
      def computeAccuracy(predictions, gold_labels):
      	numRight = 0
      	errors = []
      	for i in range(0, len(gold_labels)):
      		if (predictions[i] == gold_labels[i]):
      			numRight += 1
      		else:
      			errors.append(i)
      	return numRight / len(gold_labels), errors

      def computePrecisionRecall(predictions, gold_labels, relevant_class):
      	truePos = 0
      	falsePos = 0
      	falseNeg = 0
      	for i in range(0, len(gold_labels)):
      		if (predictions[i] == relevant_class):
      			if (gold_labels[i] == relevant_class):
      				truePos += 1
      			else:
      				falsePos += 1
      		elif (gold_labels[i] == relevant_class):
      			falseNeg += 1
      	return truePos / (truePos + falsePos), truePos / (truePos + falseNeg)
    rrp3_assignment3.py: |2+
      import sys, os, string
      from evaluation import *

      def cleanFileContents(f):
      	myFile = open(f, "r", encoding = "utf-8")
      	text = myFile.read()
      	myFile.close()
      	newText = ""
      	for c in text:
      		if (c not in string.punctuation):
      			newText += c
      	return newText

      def countTokens(text):
      	counts = {"good": 0, "bad": 0}
      	for word in text.split():
      		if (word not in counts):
      			counts[word] = 0
      		counts[word] += 1
      	return counts

      def predictSimplistic(fileName):
      	counts = countTokens(cleanFileContents(fileName))
      	if (counts["good"] > counts["bad"]):
      		result = "POSITIVE"
      	elif (counts["good"] < counts["bad"]):
      		result = "NEGATIVE"
      	else:
      		result = "NONE"
      	return result

      def main(argv):
      	myGuesses = []
      	realLabels = []
      	labels = ["POSITIVE", "NEGATIVE"]
      	for i in range(2):
      		folder = argv[i + 1]
      		for fileName in os.listdir(folder):
      			if (fileName.endswith(".txt")):
      				myGuesses.append(predictSimplistic(folder + os.sep + fileName))
      				realLabels.append(labels[i])
      	print(round(computeAccuracy(myGuesses, realLabels)[0], 4))
      	for label in labels:
      		both = computePrecisionRecall(myGuesses, realLabels, label)
      		print(round(both[0], 4))
      		print(round(both[1], 4))

      if __name__ == "__main__":
      	main(sys.argv)
  vectors:
    evaluation.py: |2+
      def computeAccuracy(predictions, gold_labels):
          # accuracy = how many right / how many total
          mistakes = [i for i in range(len(predictions)) if predictions[i] != gold_labels[i]]
          accuracy = 1 - len(mistakes) / len(predictions)
          return accuracy, mistakes


      def computePrecisionRecall(predictions, gold_labels, relevant_class):
          table = {'TP': 0, 'FP': 0, 'FN': 0, 'TN': 0}
          for said, truth in zip(predictions, gold_labels):
              if said == relevant_class and truth == relevant_class:
                  table['TP'] += 1
              elif said == relevant_class and truth != relevant_class:
                  table['FP'] += 1
              elif said != relevant_class and truth == relevant_class:
                  table['FN'] += 1
              else:
                  table['TN'] += 1
          precision = table['TP'] / (table['TP'] + table['FP'])
          recall = table['TP'] / (table['TP'] + table['FN'])
          return precision, recall
    ol55_assignment3.py: |2+
      import sys
      import string
      import pathlib
      from review_vector import reviewVec
      from evaluation import computeAccuracy
      from evaluation import computePrecisionRecall

      GOOD = 1
      BAD = 0
      UNSURE = -1


      # opens one review and takes out the punctuation
      def cleanFileContents(file):
          with open(file, encoding='utf-8') as review_file:
              contents = review_file.read()
          for mark in string.punctuation:
              contents = contents.replace(mark, '')
          return contents


      # makes a reviewVec for every review in the folder
      def load_reviews(directory, label):
          vectors = []
          for path in sorted(pathlib.Path(directory).iterdir()):
              if path.suffix != '.txt':
                  continue
              vectors.append(reviewVec(cleanFileContents(path), label))
          return vectors


      def predict_simplistic(text):
          tokens = text.split()
          difference = tokens.count('good') - tokens.count('bad')
          if difference == 0:
              return UNSURE
          elif difference > 0:
              return GOOD
          else:
              return BAD


      def main(argv):
          reviews = load_reviews(argv[1], GOOD)
          reviews.extend(load_reviews(argv[2], BAD))
          system = []
          gold = []
          for review in reviews:
              system.append(predict_simplistic(review.text))
              gold.append(review.correct_label)
          accuracy, mistakes = computeAccuracy(system, gold)
          good_p, good_r = computePrecisionRecall(system, gold, GOOD)
          bad_p, bad_r = computePrecisionRecall(system, gold, BAD)
          for number in (accuracy, good_p, good_r, bad_p, bad_r):
              print("%.4f" % number)


      if __name__ == '__main__':
          main(sys.argv)
    review_vector.py: |2+
      """A way to keep a review together with its true label. Use it if you find it helpful."""


      class reviewVec:
          def __init__(self, text, correct_label):
              self.text = text
              self.correct_label = correct_label
  whileloops:
    GU40_assignment3.py: |2+
      #LING471 hw3
      import sys
      import os
      import string
      import evaluation

      def PredictFolder(Folder):
          Names=os.listdir(Folder)
          Preds=[]
          i=0
          while i<len(Names):
              if Names[i].endswith(".txt")==True:
                  File=open(os.path.join(Folder,Names[i]),"r",encoding="utf-8")
                  Text=File.read()
                  File.close()
                  Text=Text.translate(str.maketrans("","",string.punctuation))
                  Words=Text.split()
                  Good=0
                  Bad=0
                  for Word in Words:
                      if Word=="good":
                          Good+=1
                      elif Word=="bad":
                          Bad+=1
                  if Good>Bad:
                      Preds.append("POSITIVE")
                  elif Bad>Good:
                      Preds.append("NEGATIVE")
                  else:
                      Preds.append("NONE")
              i+=1
          return Preds

      def main(argv):
          PosPreds=PredictFolder(argv[1])
          NegPreds=PredictFolder(argv[2])
          Preds=PosPreds+NegPreds
          Gold=["POSITIVE"]*len(PosPreds)+["NEGATIVE"]*len(NegPreds)
          Acc=evaluation.computeAccuracy(Preds,Gold)
          P1,R1=evaluation.computePrecisionRecall(Preds,Gold,"POSITIVE")
          P2,R2=evaluation.computePrecisionRecall(Preds,Gold,"NEGATIVE")
          print(round(Acc,4),round(P1,4),round(R1,4),round(P2,4),round(R2,4),sep="\n")

      if __name__=="__main__":
          main(sys.argv)
    evaluation.py: |2+
      def computeAccuracy(predictions, gold_labels):
          Right=0
          n=0
          while n<len(predictions):
              if predictions[n]==gold_labels[n]:
                  Right+=1
              n+=1
          return Right/len(predictions)


      def computePrecisionRecall(predictions, gold_labels, relevant_class):
          TP=0
          FP=0
          FN=0
          n=0
          while n<len(predictions):
              if predictions[n]==relevant_class and gold_labels[n]==relevant_class:
                  TP+=1
              if predictions[n]==relevant_class and gold_labels[n]!=relevant_class:
                  FP+=1
              if predictions[n]!=relevant_class and gold_labels[n]==relevant_class:
                  FN+=1
              n+=1
          if TP==0:
              return 0,0
          return TP/(TP+FP),TP/(TP+FN)
drafts:
  - program: notebook
    slips: [["hb61_assignment3.py", 43, "scratch cell uses a variable from a deleted cell"]]
    changes: [["hb61_assignment3.py", 43, 1, "predict(test_review)\n"]]
  - program: pathlib_zip
    slips: [["jw08_assignment3.py", 45, "module prefix missing"]]
    changes: [["jw08_assignment3.py", 45, 1, "    acc, wrong = computeAccuracy(predicted, gold)\n"]]
  - program: debug
    slips: [["ty2c_assignment3.py", 5, "lower-case false"], ["ty2c_assignment3.py", 51, "method not called"]]
    changes: [["ty2c_assignment3.py", 5, 1, "DEBUG = false  # turn off before submitting!!\n"], ["ty2c_assignment3.py", 51, 1, "    n_pos = sum(pos.values)\n"]]
  - program: tabs
    slips: [["rrp3_assignment3.py", 49, "main called without its argument"]]
    changes: [["rrp3_assignment3.py", 49, 1, "\tmain()\n"]]
  - program: leftovers
    slips: [["cf83_assignment3.py", 67, "lines of Assignment 2's main left in, which open a folder as a file"]]
    changes: [["cf83_assignment3.py", 67, 0, "    filename = argv[1]\n    clean_text = cleanFileContents(filename)\n"]]
  - program: notebook
    slips: [["hb61_assignment3.py", 72, "comma missing in a list over several lines"]]
    changes: [["hb61_assignment3.py", 72, 1, "          tp / len(pos_preds)\n"]]
  - program: ownnames
    slips: [["Mxt9_assignment3.py", 9, "method not called"]]
    changes: [["Mxt9_assignment3.py", 9, 1, "    raw = infile.read\n"]]
  - program: tabs
    slips: [["evaluation.py", 20, "++ for += 1"]]
    changes: [["evaluation.py", 20, 1, "\t\t\t\tfalsePos++\n"]]
  - program: flat
    slips: [["zv4_assignment3.py", 15, "counter never set to 0"]]
    changes: [["zv4_assignment3.py", 15, 1, ""]]
  - program: counter
    slips: [["nd7s_assignment3.py", 20, "docstring closed with two quotes"]]
    changes: [["nd7s_assignment3.py", 20, 1, "    \"\"\"Compares good and bad\"\"\n"]]
  - program: starter
    slips: [["kq27_assignment3.py", 68, "closing parenthesis missing"]]
    changes: [["kq27_assignment3.py", 68, 1, "            predictions.append(simplisticPrediction(os.path.join(argv[2], name))\n"]]
  - program: flat
    slips: [["zv4_assignment3.py", 36, "opens the bare name from listdir, without its folder"]]
    changes: [["zv4_assignment3.py", 36, 1, "        f = open(file, encoding='utf8')\n"]]
  - program: starter
    slips: [["kq27_assignment3.py", 60, "starter's raise left above the finished code"]]
    changes: [["kq27_assignment3.py", 60, 0, "    raise NotImplementedError(\"main is not written yet\")\n"]]
  - program: counter
    slips: [["nd7s_assignment3.py", 13, "quotes missing round the encoding"], ["nd7s_assignment3.py", 15, "constant called as a function"], ["nd7s_assignment3.py", 40, "args for argv"]]
    changes: [["nd7s_assignment3.py", 13, 1, "    with open(filepath, mode=\"r\", encoding=utf-8) as file:\n"], ["nd7s_assignment3.py", 15, 1, "    no_punct = \"\".join(c for c in text if c not in string.punctuation())\n"], ["nd7s_assignment3.py", 40, 1, "               \"NEGATIVE\": sys.args[2]}\n"]]
  - program: tabs
    slips: [["rrp3_assignment3.py", 30, "return not indented into its function"]]
    changes: [["rrp3_assignment3.py", 30, 1, "return result\n"]]
  - program: ownnames
    slips: [["Mxt9_assignment3.py", 34, "tuple's parentheses missing in append"]]
    changes: [["Mxt9_assignment3.py", 34, 1, "        pairs.append(guess(path), answer)\n"]]
  - program: vectors
    slips: [["ol55_assignment3.py", 4, "helper's file name spelt otherwise"]]
    changes: [["ol55_assignment3.py", 4, 1, "from reviewVector import reviewVec\n"]]
  - program: debug
    slips: [["ty2c_assignment3.py", 10, "only line of a block commented out"]]
    changes: [["ty2c_assignment3.py", 10, 1, "        # print(msg)\n"]]
  - program: notebook
    slips: [["hb61_assignment3.py", 51, "notebook shell command left in the export"]]
    changes: [["hb61_assignment3.py", 51, 0, "get_ipython().system('ls')\n"]]
  - program: ownnames
    slips: [["evaluation.py", 12, "parameter left out of the def"]]
    changes: [["evaluation.py", 12, 1, "def recall(pairs):\n"]]
  - program: oneloop
    slips: [["ee19_assignment3.py", 28, "closing quote missing"], ["evaluation.py", 21, "misspelt variable"]]
    changes: [["ee19_assignment3.py", 28, 1, "  for file in glob(join(argv[1], \"*.txt)):\n"], ["evaluation.py", 21, 1, "  print(round(found/retreived, 4))\n"]]
  - program: pathlib_zip
    slips: [["jw08_assignment3.py", 3, "lower-case class name in import"], ["jw08_assignment3.py", 52, "format spec transposed"]]
    changes: [["jw08_assignment3.py", 3, 1, "from pathlib import path\n"], ["jw08_assignment3.py", 52, 1, "    print(f\"{p_bad:4.f}\")\n"]]
  - program: leftovers
    slips: [["cf83_assignment3.py", 4, "module name in the plural"], ["cf83_assignment3.py", 27, "list brackets for an empty dict"]]
    changes: [["cf83_assignment3.py", 4, 1, "import strings\n"], ["cf83_assignment3.py", 27, 1, "    token_counts = []\n"]]
  - program: leftovers
    slips: [["cf83_assignment3.py", 64, "calls the predictor by Assignment 2's name"]]
    changes: [["cf83_assignment3.py", 64, 1, "        all_predictions.append(predictSimplistic(review))\n"]]
  - program: vectors
    slips: [["evaluation.py", 16, "quotes missing round a key"]]
    changes: [["evaluation.py", 16, 1, "            table[FN] += 1\n"]]
  - program: tabs
    slips: [["rrp3_assignment3.py", 39, "Java spelling of a method"], ["evaluation.py", 4, ".length for len()"], ["evaluation.py", 8, ".add on a list"]]
    changes: [["evaluation.py", 4, 1, "\tfor i in range(0, gold_labels.length):\n"], ["evaluation.py", 8, 1, "\t\t\terrors.add(i)\n"], ["rrp3_assignment3.py", 39, 1, "\t\t\tif (fileName.endsWith(\".txt\")):\n"]]
  - program: whileloops
    slips: [["GU40_assignment3.py", 27, "else with a condition, for elif"]]
    changes: [["GU40_assignment3.py", 27, 1, "            else Bad>Good:\n"]]
  - program: starter
    slips: [["evaluation.py", 13, "= for == in a condition"]]
    changes: [["evaluation.py", 13, 1, "        if predictions[i] = gold_labels[i]:\n"]]
  - program: pathlib_zip
    slips: [["evaluation.py", 17, "zip left out"]]
    changes: [["evaluation.py", 17, 1, "    for pred, gold in (predictions, gold_labels):\n"]]
  - program: oneloop
    slips: [["ee19_assignment3.py", 24, "square brackets on a call"]]
    changes: [["ee19_assignment3.py", 24, 1, "  answers.append[answer]\n"]]
  - program: flat
    slips: [["zv4_assignment3.py", 7, "own Windows folders typed in, with backslashes that are a syntax error"]]
    changes: [["zv4_assignment3.py", 7, 2, "posfolder = \"C:\\Users\\student\\Desktop\\ling471\\tiny-test\\hw3-pos\"\nnegfolder = \"C:\\Users\\student\\Desktop\\ling471\\tiny-test\\hw3-neg\"\n"]]
  - program: whileloops
    slips: [["GU40_assignment3.py", 13, "encoding given without its keyword"]]
    changes: [["GU40_assignment3.py", 13, 1, "            File=open(os.path.join(Folder,Names[i]),\"r\",\"utf-8\")\n"]]
  - program: counter
    slips: [["nd7s_assignment3.py", 19, "function renamed at its def but not where called"]]
    changes: [["nd7s_assignment3.py", 19, 1, "def classify_review(counts):\n"]]
  - program: notebook
    slips: [["hb61_assignment3.py", 10, "import of re was in a deleted cell"], ["hb61_assignment3.py", 30, "curly quotes pasted in"]]
    changes: [["hb61_assignment3.py", 10, 1, ""], ["hb61_assignment3.py", 31, 1, "    b = tokens.count(\u201cbad\u201d)\n"]]
  - program: vectors
    slips: [["ol55_assignment3.py", 28, "forgot to return the list"]]
    changes: [["ol55_assignment3.py", 29, 1, ""]]
  - program: whileloops
    slips: [["evaluation.py", 11, "function name misspelt at its def"]]
    changes: [["evaluation.py", 11, 1, "def computePrecisionRecal(predictions, gold_labels, relevant_class):\n"]]
  - program: oneloop
    slips: [["ee19_assignment3.py", 26, "parentheses missing in def"], ["evaluation.py", 8, "print without parentheses"]]
    changes: [["ee19_assignment3.py", 26, 1, "def main:\n"], ["evaluation.py", 8, 1, "  print round(same/total, 4)\n"]]
  - program: flat
    slips: [["zv4_assignment3.py", 33, "// for a comment"], ["zv4_assignment3.py", 54, "underscore added to a name"]]
    changes: [["zv4_assignment3.py", 33, 1, "// same thing for bad reviews\n"], ["zv4_assignment3.py", 54, 1, "print(round(pos_right / all_pos, 4))\n"]]
  - program: tabs
    slips: [["rrp3_assignment3.py", 19, "spaces on one line of a file indented with tabs"]]
    changes: [["rrp3_assignment3.py", 19, 1, "        counts[word] += 1\n"]]
  - program: oneloop
    slips: [["evaluation.py", 19, "&& for and"]]
    changes: [["evaluation.py", 19, 1, "    if g == which && a == which:\n"]]
  - program: counter
    slips: [["nd7s_assignment3.py", 43, ".items() missing"]]
    changes: [["nd7s_assignment3.py", 43, 1, "    for label, folder in folders:\n"]]
  - program: leftovers
    slips: [["cf83_assignment3.py", 21, "second line of a comment has no #"]]
    changes: [["cf83_assignment3.py", 21, 1, "    and new lines\n"]]
  - program: counter
    slips: [["nd7s_assignment3.py", 56, "numbers joined without str"]]
    changes: [["nd7s_assignment3.py", 56, 1, "    print(\"\\n\".join(answers))\n"]]
  - program: ownnames
    slips: [["Mxt9_assignment3.py", 11, "module prefix used after from-import"]]
    changes: [["Mxt9_assignment3.py", 11, 1, "    letters = [ch for ch in raw if ch not in string.punctuation]\n"]]
  - program: ownnames
    slips: [["Mxt9_assignment3.py", 4, ".py in an import"], ["Mxt9_assignment3.py", 33, "module called in place of its function"]]
    changes: [["Mxt9_assignment3.py", 4, 1, "import evaluation.py\n"], ["Mxt9_assignment3.py", 33, 1, "    for path in glob(folder + '/*.txt'):\n"]]
  - program: debug
    slips: [["ty2c_assignment3.py", 23, "number added to a string in a debug message"]]
    changes: [["ty2c_assignment3.py", 23, 1, "    log(\"good: \" + str(n_good) + \" bad: \" + n_bad)\n"]]
  - program: pathlib_zip
    slips: [["jw08_assignment3.py", 29, "=> for >="]]
    changes: [["jw08_assignment3.py", 29, 1, "    if score => 1:\n"]]
  - program: whileloops
    slips: [["GU40_assignment3.py", 17, "wrong case in a variable"], ["evaluation.py", 5, "round brackets for indexing"]]
    changes: [["GU40_assignment3.py", 17, 1, "            Words=text.split()\n"], ["evaluation.py", 5, 1, "        if predictions(n)==gold_labels(n):\n"]]
  - program: starter
    slips: [["kq27_assignment3.py", 13, "forgot to import string"]]
    changes: [["kq27_assignment3.py", 13, 1, ""]]
  - program: whileloops
    slips: [["GU40_assignment3.py", 2, "forgot to import sys"], ["evaluation.py", 8, "misspelt keyword"]]
    changes: [["GU40_assignment3.py", 2, 1, ""], ["evaluation.py", 8, 1, "    retrun Right/len(predictions)\n"]]
  - program: starter
    slips: [["kq27_assignment3.py", 47, "colon missing after elif"], ["kq27_assignment3.py", 69, "singular for plural in a list name"], ["evaluation.py", 34, "misspelt variable"]]
    changes: [["evaluation.py", 34, 1, "    return percision, recall\n"], ["kq27_assignment3.py", 47, 1, "    elif bad > good\n"], ["kq27_assignment3.py", 69, 1, "            gold_label.append(NEG_REVIEW)\n"]]
  - program: leftovers
    slips: [["evaluation.py", 11, "line indented by three spaces"], ["evaluation.py", 12, "range left out"]]
    changes: [["evaluation.py", 11, 2, "   total = len(predictions)\n    for index in total:\n"]]
  - program: oneloop
    slips: [["ee19_assignment3.py", 11, "global declaration missing"]]
    changes: [["ee19_assignment3.py", 11, 1, ""]]
  - program: vectors
    slips: [["ol55_assignment3.py", 50, "wrong attribute name"]]
    changes: [["ol55_assignment3.py", 50, 1, "        gold.append(review.label)\n"]]
  - program: debug
    slips: [["ty2c_assignment3.py", 61, "extra closing parenthesis"]]
    changes: [["ty2c_assignment3.py", 61, 1, "    print(round(recall1), 4))\n"]]
  - program: notebook
    slips: [["hb61_assignment3.py", 51, "own Colab folders typed in"]]
    changes: [["hb61_assignment3.py", 51, 2, "pos_dir = \"/content/drive/MyDrive/ling471/aclImdb/train/pos\"\nneg_dir = \"/content/drive/MyDrive/ling471/aclImdb/train/neg\"\n"]]
  - program: flat
    slips: [["zv4_assignment3.py", 28, "else if for elif"]]
    changes: [["zv4_assignment3.py", 28, 1, "        else if words.count('good') < words.count('bad'):\n"]]
  - program: vectors
    slips: [["ol55_assignment3.py", 18, "second argument of replace missing"], ["ol55_assignment3.py", 58, "single underscores in __name__"]]
    changes: [["ol55_assignment3.py", 18, 1, "        contents = contents.replace(mark)\n"], ["ol55_assignment3.py", 58, 1, "if _name_ == '__main__':\n"]]
  - program: debug
    slips: [["ty2c_assignment3.py", 19, "debug print uncommented, with one space too many"]]
    changes: [["ty2c_assignment3.py", 19, 1, "     print(text[:50])\n"]]
  - program: pathlib_zip
    slips: [["jw08_assignment3.py", 38, "string not made into a Path before .glob"]]
    changes: [["jw08_assignment3.py", 38, 1, "    bad_dir = argv[2]\n"]]
