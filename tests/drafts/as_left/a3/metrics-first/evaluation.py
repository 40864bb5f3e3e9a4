# did this part in section


def computeAccuracy(predictions, gold_labels):
    wrong = []
    i = 0
    while i < len(predictions):
        if predictions[i] != gold_labels[i]:
            wrong.append(i)
        i = i + 1
    return (1 - len(wrong) / len(predictions), wrong)


def computePrecisionRecall(predictions, gold_labels, relevant_class):
    hits = 0
    for a, b in zip(predictions, gold_labels):
        if a == relevant_class and b == relevant_class:
            hits = hits + 1
    pr = 0
    re = 0
    if relevant_class in predictions:
        pr = hits / predictions.count(relevant_class)
    if relevant_class in gold_labels:
        re = hits / gold_labels.count(relevant_class)
    return (pr, re)
