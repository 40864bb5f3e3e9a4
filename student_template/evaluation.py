"""Measures of how well a classifier did. Your program imports them.

predictions and gold_labels are lists of the same length: what the classifier said
of each review, and what each review really is. zip goes through both at once.
"""


def computeAccuracy(predictions, gold_labels):
    """Return two things: the accuracy, and a list of the positions of the mistakes.

    Accuracy: of all the reviews, the share (from 0 to 1) that got the right label.
    A prediction of NONE is a mistake like any other. Positions start at 0.
    """
    raise NotImplementedError("computeAccuracy is not written yet")


def computePrecisionRecall(predictions, gold_labels, relevant_class):
    """Return two things: the precision and the recall for relevant_class, such as "POSITIVE".

    Precision: of the reviews that were predicted to be in this class, the share that really are.
    Recall: of the reviews that really are in this class, the share that were predicted to be.

    A prediction of NONE puts a review in neither class, so it enters no precision.
    But that review was missed, so it lowers the recall of the class that it really is in.
    If there is nothing to divide by, the measure is undefined, and you may give 0 for it.
    """
    raise NotImplementedError("computePrecisionRecall is not written yet")
