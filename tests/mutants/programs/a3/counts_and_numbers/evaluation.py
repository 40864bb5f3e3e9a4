def computeAccuracy(predictions, gold_labels):
    wrong = []
    for index, label in enumerate(gold_labels):
        if predictions[index] != label:
            wrong.append(index)
    return (len(gold_labels) - len(wrong)) / len(gold_labels), wrong


def computePrecisionRecall(predictions, gold_labels, relevant_class):
    hits = 0
    for index, label in enumerate(gold_labels):
        if label == relevant_class:
            if predictions[index] == label:
                hits += 1
    # no hits means both are 0, and this way we never divide by 0
    if hits == 0:
        return 0, 0
    precision = hits / predictions.count(relevant_class)
    recall = hits / gold_labels.count(relevant_class)
    return precision, recall
