"""The fixtures that any check can ask for. docs/checks.md describes them."""

from typing import Any

import pytest

from autograder.assignment import Assignment
from autograder.grading.feedback import Feedback
from autograder.grading.submission import Submission
from autograder.rubric.schema import Item

SUBMISSION = pytest.StashKey[Submission]()


class CheckedItem:
    """The `item` fixture: the rubric item's keys, with the set itself as `dataset`."""

    def __init__(self, assignment: Assignment, item: Item) -> None:
        vars(self).update(vars(item), dataset=assignment.datasets.get(item.dataset))
        self.tolerance = assignment.rubric.tolerance(item)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"a rubric item has no `{name}`")


@pytest.fixture(scope="session")
def submission(pytestconfig: pytest.Config) -> Submission:
    """The student's work, to run and to call."""
    return pytestconfig.stash[SUBMISSION]


@pytest.fixture(scope="session")
def assignment(submission: Submission) -> Assignment:
    """The rubric, and all the sets."""
    return submission.assignment


@pytest.fixture(scope="session")
def feedback(submission: Submission) -> Feedback:
    """What a check can say, besides passing or failing."""
    return submission.feedback


@pytest.fixture(autouse=True)
def item(assignment: Assignment, rubric_item: Item) -> CheckedItem:
    """The rubric item that is being judged."""
    return CheckedItem(assignment, rubric_item)
