from contextlib import ExitStack, closing

import pytest

from autograder.marking.client import PageClient
from tests.browser import browser, new_page  # noqa: F401
from tests.gradebook.conftest import room  # noqa: F401


@pytest.fixture
def serve():
    """Starts `autograder mark` on an output folder."""
    with ExitStack() as servers:
        yield lambda out: servers.enter_context(closing(PageClient(out)))
