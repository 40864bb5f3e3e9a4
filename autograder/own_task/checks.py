"""The built-in checks, for a task of the instructor's own."""

from collections.abc import Iterator

import pytest

from autograder.classification.checks import (
    test_classifier,
    test_format,
    test_metric,
    test_program,
    test_runs,
)
from autograder.classification.folder_evidence import FolderEvidence
from autograder.grading.submission import Submission

__all__ = ["evidence", "test_classifier", "test_format", "test_metric", "test_program", "test_runs"]


@pytest.fixture(scope="session")
def evidence(submission: Submission) -> Iterator[FolderEvidence]:
    """What the program is seen to do. After the last check, it adds the tables and the advice."""
    seen = FolderEvidence(submission)
    yield seen
    seen.finish()
