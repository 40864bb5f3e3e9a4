"""The example of docs/editions.md, on the real reviews, in all three places."""

import re
import shutil
import subprocess

import pytest
import yaml

from tests.gradescope.test_package import Machine
from tests.kit.laptop import kit_for
from tests.reviews.editions import solution
from tests.support import AUTO_MAX, ROOT, SAMPLE_CLASS, autograder, command, grades, write

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("edition")]

DOCS = (ROOT / "docs" / "editions.md").read_text()
ADDED = re.sub("(?m)^   ", "", re.search(r"```yaml\n(.*?) *```", DOCS, re.S)[1])
TASK = yaml.safe_load(ADDED)["task"]
LAST_YEAR = SAMPLE_CLASS / "reference"


@pytest.fixture(scope="module")
def rubric(tmp_path_factory):
    text = (ROOT / "rubric.yaml").read_text() + ADDED
    return write(tmp_path_factory.mktemp("edition"), {"2027.yaml": text}) / "2027.yaml"


def test_staff_get_the_handouts_numbers_from_a_right_program(rubric, tmp_path):
    made = subprocess.run(
        command("handout", "--rubric", rubric), cwd=ROOT, text=True, capture_output=True
    )
    assert (made.returncode, "Warning" in made.stderr) == (0, False), made.stderr
    numbers = re.findall(r"(?m)^    ([\d.]+)$", made.stdout)
    assert "{}, {}, {} and {} on the tiny set".format(*numbers) in DOCS

    write(tmp_path / "class" / "right", solution(TASK))
    write(tmp_path / "class" / "capitals", solution(TASK, "keeps-case", importable=False))
    shutil.copytree(LAST_YEAR, tmp_path / "class" / "old")
    printed = autograder("grade", tmp_path / "class", "--rubric", rubric, "--out", tmp_path / "out")
    assert " ".join(["80/80 graded", *numbers[4:]]) in " ".join(printed.split())
    rows = grades(tmp_path / "out")
    assert (rows["capitals"]["status"], rows["capitals"]["diagnoses"]) == ("graded", "keeps-case")
    assert (rows["old"]["status"], "default-edition" in rows["old"]["diagnoses"]) == (
        "review",
        True,
    )


def test_the_kit_is_the_editions(rubric, tmp_path):
    kit = kit_for(rubric, tmp_path)
    assert (kit.folder / "tiny-test" / "hw3-pos" / "g4.txt").read_text().split() in (
        [word] for word in TASK["words"]["good"]
    )
    assert '"great" or "excellent"' in (kit.folder / "netid_assignment3.py").read_text()
    assert not [path for path in kit.folder.rglob("*") if "solution" in path.parts[-2:]]
    assert kit.run(solution(TASK)).code == 0
    printed = kit.run(solution(TASK, "keeps-case"))
    assert (printed.code, "leaves capitals as they are" in printed.text) == (1, True)
    assert "This year's handout counts" in kit.run(LAST_YEAR).text + kit.page.replace("&#39;", "'")


def test_the_package_tests_itself_and_grades_the_edition(rubric, tmp_path, open_folder):
    autograder("gradescope", "--rubric", rubric, "--out", tmp_path)
    machine = Machine(open_folder)
    shutil.unpack_archive(tmp_path / "autograder.zip", machine.source)
    done = machine.set_up()
    assert "scores 80" in done.stdout, done.stdout + done.stderr
    assert machine.run(solution(TASK))["score"] == AUTO_MAX
    old = machine.run(LAST_YEAR)
    assert old["score"] < AUTO_MAX
    assert "default-edition" in old["extra_data"]["diagnoses"]
