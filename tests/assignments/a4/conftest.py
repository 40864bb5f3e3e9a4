import sys

import pytest

from tests.small_a4 import A4, small_a4

sys.path.append(str(A4))


@pytest.fixture(scope="module")
def a4(tmp_path_factory):
    with small_a4(tmp_path_factory.mktemp("a4")) as assignment:
        yield assignment
