def computeAccuracy(predictions, gold_labels):
    count = 0
    wrongs = []
    for i in range(len(predictions)):
        if predictions[i] == gold_labels[i]:
            count += 1
        else:
            wrongs.append(i)
    return count / len(predictions), wrongs


def computePrecisionRecall(predictions, gold_labels, relevant_class):
    TP, FP, FN = 0, 0, 0
    for i in range(len(predictions)):
        if predictions[i] == relevant_class and gold_labels[i] == relevant_class:
            TP += 1
        elif predictions[i] == relevant_class:
            FP += 1
        elif gold_labels[i] == relevant_class:
            FN += 1
    return TP / (TP + FP), TP / (TP + FN)
