"""A name that instructors' checks were once told to import. `OneLabel` has taken its place."""

from collections.abc import Callable

from autograder.classification.dataset import LabelledSet
from autograder.classification.one_label import OneLabel
from autograder.grading.submission import Submission
from autograder.runner.records import Run


def check_labels(
    submission: Submission, dataset: LabelledSet, read: Callable[[Run], str | None]
) -> None:
    """Fails unless the labels that `read` finds in the runs on each review are the handout's."""
    OneLabel(submission, dataset, read=read).check_labels()
