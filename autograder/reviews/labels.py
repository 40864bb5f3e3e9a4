"""For an instructor's check of a program that labels one review at a time."""

from collections.abc import Callable

import pytest

from autograder.grading.submission import Submission
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.dataset import Reviews
from autograder.reviews.diagnose.reproduce import by_labels
from autograder.reviews.explain.findings import of_classifier
from autograder.reviews.key import REFERENCE, choices_among, ids_of
from autograder.reviews.metrics import LABEL_NAMES
from autograder.runner.records import Run

# On fewer reviews, an unknown mistake could pass for a known one.
ENOUGH_TO_NAME = 20
LETTERS = {name: letter for letter, name in LABEL_NAMES.items()}


def check_labels(
    submission: Submission, dataset: Reviews, read: Callable[[Run], str | None]
) -> None:
    """Runs the program on each review, and fails unless its labels are the handout's.

    `read` gives a run's label: good, bad or NONE. A known mistake that gives the same labels is
    named. The credit is the share that are right, counted from what one answer for all would get.
    """
    assignment, feedback = submission.assignment, submission.feedback
    assert isinstance(assignment, ReviewAssignment)

    def letter(run: Run) -> str:
        return LETTERS.get(read(run) or "", "?")

    said = "".join(letter(submission.run(file)) for file in dataset.files)
    if "?" in said:
        pytest.fail("For some reviews your program gives no label.")
    if said == dataset.key.labels():
        return
    known = {dataset.id: said}
    match = by_labels(assignment, known) if len(said) >= ENOUGH_TO_NAME else None
    mix = match.mix if match else REFERENCE
    for finding in of_classifier(assignment, mix, match.ids if match else [], known, []):
        feedback.explain(finding)
    if not match:
        feedback.flag("No known mistake explains its labels. Check that the score is fair.")
    for mistake in match.ids if match and not dataset.unseen else ():
        from autograder.reviews.locate.proofs import locate_by_labels

        if mistake not in assignment.rubric.accept:
            rest = assignment.key.part(mix, also=tuple(set(ids_of(mix)) - {mistake}))
            locate_by_labels(submission, mistake, dataset, said, dataset.key.labels(rest), letter)
    for accepted in choices_among(mix):
        wanted = dataset.key.labels(assignment.key.part(mix, also=accepted))
        wrong = sum(mine != theirs for mine, theirs in zip(said, wanted, strict=True))
        by_one_answer = len(wanted) - max(map(wanted.count, LABEL_NAMES))
        reason = f"{wrong} of your {len(said)} labels differ from the handout's." * bool(wrong)
        feedback.credit(max(0, 1 - wrong / max(by_one_answer, 1)), reason, accepted)
    pytest.fail("Some of your labels differ from the handout's.")
