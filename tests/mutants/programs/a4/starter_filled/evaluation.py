def computeAccuracy(predictions, gold_labels):
    mistakes = []
    for i in range(len(gold_labels)):
        if predictions[i] != gold_labels[i]:
            mistakes.append(i)
    correct = len(gold_labels) - len(mistakes)
    return correct / len(gold_labels), mistakes


def computePrecisionRecall(predictions, gold_labels, relevant_class):
    true_pos = 0
    predicted = 0
    actual = 0
    for prediction, gold in zip(predictions, gold_labels):
        if prediction == relevant_class:
            predicted += 1
        if gold == relevant_class:
            actual += 1
        if prediction == relevant_class and gold == relevant_class:
            true_pos += 1
    precision = true_pos / predicted if predicted else 0
    recall = true_pos / actual if actual else 0
    return precision, recall
