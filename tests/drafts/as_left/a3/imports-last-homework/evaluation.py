def computeAccuracy(predictions, gold_labels):
    mistakes = []
    for n, pair in enumerate(zip(predictions, gold_labels)):
        if pair[0] != pair[1]:
            mistakes.append(n)
    accuracy = (len(predictions) - len(mistakes)) / len(predictions)
    return accuracy, mistakes


def computePrecisionRecall(predictions, gold_labels, relevant_class):
    true_pos = 0
    false_pos = 0
    for p, g in zip(predictions, gold_labels):
        if p == relevant_class:
            if g == relevant_class:
                true_pos += 1
            else:
                false_pos += 1
    precision = true_pos / (true_pos + false_pos) if true_pos + false_pos else 0
    recall = 0  # fix later
    return precision, recall
