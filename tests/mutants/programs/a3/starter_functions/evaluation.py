def computeAccuracy(predictions, gold_labels):
    """Return the accuracy and the positions of the mistakes."""
    correct = 0
    mistakes = []
    for i in range(len(predictions)):
        if predictions[i] == gold_labels[i]:
            correct += 1
        else:
            mistakes.append(i)
    accuracy = correct / len(predictions)
    return accuracy, mistakes


def computePrecisionRecall(predictions, gold_labels, relevant_class):
    """Return the precision and the recall for one class."""
    tp = 0
    fp = 0
    fn = 0
    for predicted, gold in zip(predictions, gold_labels):
        if predicted == relevant_class and gold == relevant_class:
            tp += 1
        elif predicted == relevant_class:
            fp += 1
        elif gold == relevant_class:
            fn += 1
    precision = tp / (tp + fp) if tp + fp > 0 else 0
    recall = tp / (tp + fn) if tp + fn > 0 else 0
    return precision, recall
