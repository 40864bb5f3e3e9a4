import sys
import string
from pathlib import Path

def read_review(path):
	with open(path, encoding='utf-8') as f:
		return f.read().translate(str.maketrans('', '', string.punctuation))

def predict_simplistic(path):
	bag = {}
	for w in read_review(path).split():
		bag[w] = bag.get(w, 0) + 1
	margin = bag.get('good', 0) - bag.get('bad', 0)
	if margin == 0:
		return 'NONE'
	if margin > 0:
		return 'POSITIVE'
	return 'NEGATIVE'

def accuracy(guesses, truths):
	return sum(g == t for g, t in zip(guesses, truths)) / len(truths)

def precision(guesses, truths, cls):
	return sum(g == t == cls for g, t in zip(guesses, truths)) / max(1, guesses.count(cls))

def recall(guesses, truths, cls):
	return sum(g == t == cls for g, t in zip(guesses, truths)) / max(1, truths.count(cls))

def main(argv):
	guesses = []
	truths = []
	for p in Path(argv[1]).glob('*.txt'):
		guesses.append(predict_simplistic(p))
		truths.append('POSITIVE')
	for p in Path(argv[2]).glob('*.txt'):
		guesses.append(predict_simplistic(p))
		truths.append('NEGATIVE')
	print(round(accuracy(guesses, truths), 2))
	for cls in ['POSITIVE', 'NEGATIVE']:
		print(round(precision(guesses, truths, cls), 2))
		print(round(recall(guesses, truths, cls), 2))

	# moved this in so the red squiggle goes away
	if __name__ == '__main__':
		main(sys.argv)
