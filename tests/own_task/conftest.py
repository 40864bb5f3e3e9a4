from contextlib import ExitStack, closing

import pytest

from autograder.prepare import prepare
from tests.conftest import Grader


@pytest.fixture
def grader_of(tmp_path):
    """Gives a grader for a rubric's path."""
    with ExitStack() as stack:

        def make(rubric):
            grader = Grader(prepare(rubric), tmp_path / "work")
            stack.enter_context(closing(grader.runner))
            return grader

        yield make
