def computeAccuracy(predictions, gold_labels):
    bad = [i for i, (p, g) in enumerate(zip(predictions, gold_labels)) if p != g]
    return 1 - len(bad) / len(predictions), bad

def computePrecisionRecall(predictions, gold_labels, relevant_class):
    both = sum(1 for p, g in zip(predictions, gold_labels) if p == g == relevant_class)
    return both / predictions.count(relevant_class), both / gold_labels.count(relevant_class)
