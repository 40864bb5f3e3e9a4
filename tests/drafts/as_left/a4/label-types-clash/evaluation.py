def computeAccuracy(predictions, gold_labels):
    same = [a == b for a, b in zip(predictions, gold_labels)]
    return sum(same) / len(same), [i for i, s in enumerate(same) if not s]

def computePrecisionRecall(predictions, gold_labels, relevant_class):
    n = list(zip(predictions, gold_labels)).count((relevant_class, relevant_class))
    try:
        return n / predictions.count(relevant_class), n / gold_labels.count(relevant_class)
    except:
        return 0.0, 0.0
