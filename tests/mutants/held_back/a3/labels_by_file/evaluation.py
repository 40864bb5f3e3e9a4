def positionsOf(labels, wanted):
    return {i for i in range(len(labels)) if labels[i] == wanted}


def computeAccuracy(predictions, gold_labels):
    n = len(gold_labels)
    errors = [i for i in range(n) if predictions[i] != gold_labels[i]]
    accuracy = (n - len(errors)) / n
    return (accuracy, errors)


def computePrecisionRecall(predictions, gold_labels, relevant_class):
    retrieved = positionsOf(predictions, relevant_class)
    relevant = positionsOf(gold_labels, relevant_class)
    # true positives are in both sets
    both = len(retrieved.intersection(relevant))
    precision = both / max(len(retrieved), 1)
    recall = both / max(len(relevant), 1)
    return (precision, recall)
