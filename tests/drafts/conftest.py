from contextlib import ExitStack, closing
from functools import cache

import pytest

from autograder.prepare import prepare
from tests.conftest import Grader
from tests.small_a4 import small_a4
from tests.support import ROOT, quick_rubric


def open_grader(assignment, folder, stack):
    """A grader with the shipped weights, and no set that is slow."""
    if assignment == "a4":
        file, prepared = folder / "rubric.yaml", stack.enter_context(small_a4(folder))
    else:
        file = ROOT / "assignments" / "a2" / "rubric.yaml"
        if assignment == "a3":
            file = quick_rubric(folder / "rubric.yaml", lambda r: r["limits"].update(seconds=5))
        prepared = prepare(file)
    grader = Grader(prepared, folder / "work")
    grader.rubric_file = file
    stack.enter_context(closing(grader.runner))
    return grader


@pytest.fixture(scope="module")
def grader_for(tmp_path_factory):
    with ExitStack() as stack:
        yield cache(lambda name: open_grader(name, tmp_path_factory.mktemp(name), stack))
