# Every function takes a list of (guess, real label) pairs.


def get_accuracy(pairs):
    matches = sum(1 for guess, real in pairs if guess == real)
    return matches / len(pairs)


def get_precision(pairs, category):
    real_labels = [real for guess, real in pairs if guess == category]
    if not real_labels:
        return 0
    return real_labels.count(category) / len(real_labels)


def get_recall(pairs, category):
    found = 0
    missed = 0
    for guess, real in pairs:
        if real == category:
            if guess == category:
                found += 1
            else:
                missed += 1
    return found / (found + missed)
