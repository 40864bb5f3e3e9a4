def computeAccuracy(predictions, gold_labels):
    right = 0
    wrong = []
    for i, (p, g) in enumerate(zip(predictions, gold_labels)):
        if p == g:
            right = right + 1
        else:
            wrong.append(i)
    return right / len(predictions), wrong


def computePrecisionRecall(predictions, gold_labels, relevant_class):
    tp = fp = fn = 0
    for p, g in zip(predictions, gold_labels):
        if p == relevant_class:
            if g == relevant_class:
                tp = tp + 1
            else:
                fp = fp + 1
        elif g == relevant_class:
            fn = fn + 1
    if tp == 0:
        return 0, 0
    return tp / (tp + fp), tp / (tp + fn)
