"""Files that students were given are not their work, whoever handed them out."""

import zipfile
from contextlib import closing

import pytest
import yaml

from autograder import subject
from autograder.errors import GraderError
from autograder.given import FINGERPRINT, fingerprint, own_lines
from autograder.prepare import prepare, read_rubric
from autograder.rubric.source import RubricFile
from tests.conftest import Grader
from tests.drafts import a2
from tests.drafts.generator import files_of
from tests.drafts.policy import Draft
from tests.programs import alone
from tests.support import ROOT, autograder, quick_rubric, write

SKELETON = """import sys
def tidy(name):
    # Your code goes here.
    with open(name, encoding='utf-8') as source:
        return source.read()
def guess(text):
    prediction = "NONE"
    return prediction
def main(argv):
    answer = guess(tidy(argv[1]))
    print("The prediction for file {} is {}".format(argv[1], answer))
main(sys.argv)
"""
RIGHT = files_of(Draft("a2", "starter", "printed", "ends"))


@pytest.fixture(scope="module")
def for_completion(tmp_path_factory):
    """Assignment 2 as the course runs it, with a skeleton of the course's own."""
    home, folder = ROOT / "assignments" / "a2", tmp_path_factory.mktemp("course")
    rubric = yaml.safe_load((home / "rubric.yaml").read_text())
    rubric |= {key: str(home / rubric[key]) for key in ("checks", "starter", "reference")}
    rubric |= {"grading": "completion", "given": ["handed_out"]}
    write(folder, {"rubric.yaml": yaml.safe_dump(rubric), "handed_out/skeleton.py": SKELETON})
    grader = Grader(prepare(folder / "rubric.yaml"), folder / "work")
    with closing(grader.runner):
        yield grader


def test_an_untouched_skeleton_earns_nothing_for_completion(for_completion):
    result = for_completion({a2.PROGRAM: SKELETON.replace("Your code", "My code")})
    assert (result.auto_score, result.diagnoses) == (0, ["unfilled-starter"])


@pytest.mark.slow
def test_a_skeleton_that_says_the_handouts_answer_earns_nothing(for_completion):
    result = for_completion({a2.PROGRAM: SKELETON.replace('"NONE"', '"POSITIVE"')})
    assert (result.auto_score, result.diagnoses) == (0, ["hard-coded-output"])


def test_completion_with_nothing_right_behind_it_is_flagged(grader_with):
    busy = "import os, sys\n" + "".join(f"n{n} = os.listdir(sys.argv[1])\n" for n in range(9))
    result = grader_with(grading="completion")(alone(busy))
    assert result.auto_score == 80
    assert any("for completion alone" in flag for flag in result.flags)


@pytest.mark.parametrize(
    "other",
    ["assignment2_skeleton.py", "abc_assignment2_for_assignment5.py", "hw5/abc_assignment2.py"],
)
def test_a_skeleton_or_a_later_file_beside_the_exact_name_raises_no_doubt(for_completion, other):
    work = for_completion.work(RIGHT | {other: SKELETON + "a = 1\nb = 2\nc = 3\nd = 4\n"})
    assert (work.program, work.flags) == (a2.PROGRAM, [])


def test_a_fingerprint_knows_a_file_however_it_is_saved_but_not_another_that_shares_a_line():
    given = {f"skeleton{FINGERPRINT}": fingerprint(SKELETON.encode())}
    assert (
        own_lines(SKELETON.replace("\n", "\r\n").replace("'", '"').replace(" = ", "="), given) == []
    )
    assert own_lines(SKELETON + "done = True\n", given) == ["done = True"]
    assert own_lines("import sys\nimport os\nimport re\n", given)[0] == "import sys"


def test_the_courses_skeletons_of_both_years_are_known():
    names = [
        name
        for name in subject.other_starters(read_rubric(RubricFile(ROOT)))
        if name.endswith(FINGERPRINT)
    ]
    assert sorted(name.partition("/")[2][:4] for name in names) == ["2024"] * 5 + ["2026"] * 5


@pytest.mark.parametrize("path", ["nowhere", "empty"])
def test_a_given_path_with_no_code_is_refused_at_its_line(tmp_path, path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(GraderError, match=rf"line \d+: .*{path}"):
        prepare(quick_rubric(tmp_path / "rubric.yaml", given=[path]))


@pytest.mark.slow
def test_gradescope_gets_a_given_file_and_the_kit_only_its_fingerprint(tmp_path):
    write(tmp_path, {"skeleton.py": SKELETON})
    rubric = quick_rubric(tmp_path / "rubric.yaml", given=["skeleton.py"])
    for command in ("student", "gradescope"):
        autograder(command, "--rubric", rubric, "--out", tmp_path)
    with zipfile.ZipFile(tmp_path / "autograder.zip") as package:
        assert package.read("skeleton.py").decode() == SKELETON
    with zipfile.ZipFile(tmp_path / "student_kit.zip") as kit:
        contents = list(map(kit.read, kit.namelist()))
    assert fingerprint(SKELETON.encode()) in contents
    assert not any(b"def tidy(name)" in content for content in contents)
