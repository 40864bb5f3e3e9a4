"""For an instructor's check that has a program's label for each review of a set."""

import pytest

from autograder.grading.feedback import Feedback
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.dataset import Reviews
from autograder.reviews.diagnose.reproduce import by_labels
from autograder.reviews.explain.findings import of_classifier
from autograder.reviews.key import REFERENCE, choices_among
from autograder.reviews.metrics import LABEL_NAMES

# On fewer reviews, an unknown mistake could pass for a known one.
ENOUGH_TO_NAME = 20
LETTERS = {name: letter for letter, name in LABEL_NAMES.items()}


def check_labels(
    assignment: ReviewAssignment, feedback: Feedback, dataset: Reviews, labels: list[str]
) -> None:
    """Fails unless these labels, one for each of `dataset.files`, are the handout's.

    It names a known mistake that gives the same labels. The credit is the share that are right,
    counted from what one answer for every review would get.
    """
    said = "".join(LETTERS[label] for label in labels)
    if said == dataset.key.labels():
        return
    known = {dataset.id: said}
    match = by_labels(assignment, known) if len(said) >= ENOUGH_TO_NAME else None
    for finding in of_classifier(assignment, match.ids if match else [], known, []):
        feedback.explain(finding)
    if not match:
        feedback.flag("No known mistake explains its labels. Check that the score is fair.")
    mix = match.mix if match else REFERENCE
    for accepted in choices_among(mix):
        wanted = dataset.key.labels(assignment.key.part(mix, also=accepted))
        wrong = sum(mine != theirs for mine, theirs in zip(said, wanted, strict=True))
        by_one_answer = len(wanted) - max(map(wanted.count, LABEL_NAMES))
        reason = f"{wrong} of your {len(said)} labels differ from the handout's." * bool(wrong)
        feedback.credit(max(0, 1 - wrong / max(by_one_answer, 1)), reason, accepted)
    pytest.fail("Some of your labels differ from the handout's.")
