import io
import tarfile

import pytest
import yaml

from autograder.errors import GraderError
from autograder.prepare import large_data, prepare, public_data
from tests.small_a4 import A4
from tests.support import by_id, write


@pytest.mark.slow
def test_gradescope_gets_both_splits_of_the_real_reviews_and_no_made_up_one(a4):
    with tarfile.open(fileobj=io.BytesIO(large_data(a4))) as archive:
        assert archive.getnames() == [f"aclImdb/{path}" for path in a4.datasets["full"].paths]


def test_the_kit_gets_nothing_of_the_unseen_set(a4):
    assert set(public_data(a4)) == {"practice", "full"}


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("full", {"corpus": True}, "exactly one of"),
        ("full", {"expected": [0.5]}, "ten numbers"),
        ("unseen", {"expected": [0.5] * 10}, "takes none"),
    ],
)
def test_sets_that_do_not_go_together_are_refused(tmp_path, name, change, message):
    rubric = yaml.safe_load((A4 / "rubric.yaml").read_text())
    rubric |= {key: str(A4 / rubric[key]) for key in ("checks", "starter")}
    by_id(rubric["datasets"], name).update(change)
    with pytest.raises(GraderError, match=rf"line \d+: .*{message}"):
        prepare(write(tmp_path, {"rubric.yaml": yaml.safe_dump(rubric)}) / "rubric.yaml")
