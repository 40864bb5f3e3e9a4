def computeAccuracy(predictions, gold_labels):
    m = [i for i in range(len(gold_labels)) if predictions[i] != gold_labels[i]]
    return (len(gold_labels) - len(m)) / len(gold_labels), m


def computePrecisionRecall(predictions, gold_labels, relevant_class):
    tp = fp = fn = 0
    for p, g in zip(predictions, gold_labels):
        if p == relevant_class and g == relevant_class:
            tp += 1
        elif g == relevant_class:   # it was positive and we were false
            fp += 1
        elif p == relevant_class:
            fn += 1
    return tp / (tp + fp), tp / (tp + fn)
