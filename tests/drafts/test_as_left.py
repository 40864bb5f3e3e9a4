"""Drafts as beginners leave them, which the grader has since been mended on.

A language model that had not seen the grader wrote them, and their scores are model-labelled.
"""

from contextlib import ExitStack, closing

import pytest
import yaml

from autograder.prepare import prepare
from tests.conftest import Grader
from tests.programs import WRITE_UP
from tests.small_a4 import A4
from tests.support import ROOT, files_of

pytestmark = pytest.mark.slow
HOME = ROOT / "tests" / "drafts" / "as_left"
LABELS = yaml.safe_load((HOME / "scores.yaml").read_text())
# Where the label departs from the rubric or the policy: what those give, and why.
BY_THE_POLICY = {
    "a3/asks-for-folders": (50.8, "asking for the folders is a slip, which costs 4 more"),
    "a3/helper-spelt-otherwise": (62.4, "the lecture's examples have no NONE, so accuracy passes"),
    "a3/no-cleaning-any-file": (48.8, "the stray files spoil precision too"),
    "a3/only-the-good-folder": (43.6, "its one ratio is the recall for good reviews"),
    "a2/again-loop": (61.91, "wrong labels cost the items for labels"),
    "a2/prints-not-returns": (95, "the printed label counts"),
    "a4/label-types-clash": (55, "lower case costs half of the item for the text"),
}


def without_real_reviews(folder):
    """Assignment 4 with sets of the true size, and the practice set in the real one's place."""
    rubric = yaml.safe_load((A4 / "rubric.yaml").read_text())
    rubric |= {key: str(A4 / rubric[key]) for key in ("checks", "starter", "reference")}
    rubric["datasets"] = [spec for spec in rubric["datasets"] if spec["id"] != "full"]
    for item in rubric["items"]:
        item |= {"dataset": "practice"} if item.get("dataset") == "full" else {}
    (folder / "rubric.yaml").write_text(yaml.safe_dump(rubric))
    return prepare(folder / "rubric.yaml")


@pytest.fixture(scope="module")
def graders(grade_fully, grader_for, tmp_path_factory):
    folder = tmp_path_factory.mktemp("true-size")
    with ExitStack() as stack:
        fourth = Grader(without_real_reviews(folder), folder / "work")
        stack.enter_context(closing(fourth.runner))
        yield {"a2": grader_for("a2"), "a3": grade_fully, "a4": fourth}


@pytest.mark.parametrize("name", LABELS)
def test_a_draft_scores_within_a_twentieth_of_the_points_of_its_label(graders, name):
    result = graders[name[:2]](files_of(HOME / name) | (WRITE_UP if name[:2] == "a3" else {}))
    if name in BY_THE_POLICY:
        assert result.auto_score == BY_THE_POLICY[name][0]
    else:
        assert abs(result.auto_score - LABELS[name]["score"]) <= 0.05 * result.auto_max + 1e-6
