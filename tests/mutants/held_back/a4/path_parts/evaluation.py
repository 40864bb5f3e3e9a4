def computeAccuracy(predictions, gold_labels):
    total = len(gold_labels)
    missed = [i for i in range(total) if predictions[i] != gold_labels[i]]
    return 1 - len(missed) / total, missed


def computePrecisionRecall(predictions, gold_labels, relevant_class):
    pairs = list(zip(predictions, gold_labels))
    correct = pairs.count((relevant_class, relevant_class))
    chosen = len([p for p in predictions if p == relevant_class])
    real = len([g for g in gold_labels if g == relevant_class])
    precision = 0
    recall = 0
    if chosen > 0:
        precision = correct / chosen
    if real > 0:
        recall = correct / real
    return precision, recall
