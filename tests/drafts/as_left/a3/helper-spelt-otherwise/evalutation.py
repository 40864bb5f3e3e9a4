def computeAccuracy(predictions, gold_labels):
    right = 0
    tried = 0
    mistakes = []
    for i, p in enumerate(predictions):
        if p == "NONE":
            continue     # not fair to count it if it didnt guess
        tried += 1
        if p == gold_labels[i]:
            right += 1
        else:
            mistakes.append(i)
    return right / tried, mistakes

def computePrecisionRecall(predictions, gold_labels, relevant_class):
    top = 0
    bottomP = 0
    bottomR = 0
    for i, p in enumerate(predictions):
        if p == relevant_class:
            bottomP += 1
        if gold_labels[i] == relevant_class:
            bottomR += 1
            if p == relevant_class:
                top += 1
    if bottomP == 0:
        return 0, 0
    return top / bottomP, top / bottomR
