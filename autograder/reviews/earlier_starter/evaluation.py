"""Measures of how well a classifier did. Import these in your program.

predictions and gold_labels are lists of the same length: what the classifier said
of each review, and what each review really is.
"""


def computeAccuracy(predictions, gold_labels):
    """Give back two things: the accuracy, and a list of the positions of the mistakes."""
    raise NotImplementedError("computeAccuracy is not written yet")


def computePrecisionRecall(predictions, gold_labels, relevant_class):
    """Give back two things: the precision and the recall for relevant_class."""
    raise NotImplementedError("computePrecisionRecall is not written yet")
