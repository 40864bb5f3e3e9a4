"""The built-in checks, for a program that is given a folder of good reviews and one of bad ones."""

from collections.abc import Iterator

import pytest

from autograder.classification.checks import (
    test_classifier,
    test_format,
    test_metric,
    test_program,
    test_runs,
)
from autograder.grading.submission import Submission
from autograder.reviews.evidence import ReviewEvidence

__all__ = ["evidence", "test_classifier", "test_format", "test_metric", "test_program", "test_runs"]


@pytest.fixture(scope="session")
def evidence(submission: Submission) -> Iterator[ReviewEvidence]:
    """What the program is seen to do. After the last check, it adds the tables and the advice."""
    seen = ReviewEvidence(submission)
    yield seen
    seen.finish()
