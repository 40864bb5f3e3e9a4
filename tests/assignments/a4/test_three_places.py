"""Assignment 4 at its full size through the commands, with made-up reviews for the real ones."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml

from autograder.runner.packages import install
from tests.assignments.a4.programs import RIGHT
from tests.gradescope.test_package import Machine
from tests.small_a4 import A4
from tests.support import autograder, by_id, grades, write

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("a4-commands")]


@pytest.fixture(scope="module")
def rubric(tmp_path_factory):
    folder = shutil.copytree(A4, tmp_path_factory.mktemp("rubric") / "a4")
    content = yaml.safe_load((A4 / "rubric.yaml").read_text())
    content["datasets"].remove(by_id(content["datasets"], "full"))
    for name in ("table-full", "numbers-full"):
        by_id(content["items"], name)["dataset"] = "practice"
    return write(folder, {"rubric.yaml": yaml.safe_dump(content)}) / "rubric.yaml"


def test_the_sample_class(rubric, tmp_path):
    autograder("grade", A4 / "sample_class", "--rubric", rubric, "--out", tmp_path)
    assert {
        name: (row["auto_score"], row["status"], row["diagnoses"])
        for name, row in grades(tmp_path).items()
    } == {
        "reference": ("84", "graded", ""),
        "own-layout": ("79", "graded", "lowercases splits-swapped"),
        "prints-handout": ("2", "review", "hard-coded-output"),
    }


def test_gradescope(rubric, open_folder, tmp_path):
    container = "Container: one with at least 2650 MB"
    assert container in autograder("gradescope", "--rubric", rubric, "--out", tmp_path)
    machine = Machine(open_folder)
    shutil.unpack_archive(tmp_path / "autograder.zip", machine.source)
    done = machine.set_up()
    assert done.returncode == 0, done.stdout + done.stderr
    assert container in done.stdout
    assert machine.run(RIGHT, AUTOGRADER_WITHOUT="landlock")["score"] == 84


def test_the_kit_passes_a_right_one_and_holds_no_secret(rubric, tmp_path):
    autograder("student", "--rubric", rubric, "--out", tmp_path)
    seed = by_id(yaml.safe_load(rubric.read_text())["datasets"], "unseen")["made_up"]
    with zipfile.ZipFile(tmp_path / "student_kit.zip") as kit:
        for name in kit.namelist():
            assert "reviews/solution/" not in name and name != "_checker/checks/key.py"
            assert not any(text in kit.read(name) for text in (b"%d" % seed, b"fit_transform("))
        kit.extractall(tmp_path / "kit")
    check = [sys.executable, write(tmp_path / "kit", RIGHT) / "check.py"]
    own = {"PYTHONPATH": str(install(["pandas", "scikit-learn"]))}
    done = subprocess.run(check, capture_output=True, text=True, env=os.environ | own)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "76 out of 76" in done.stdout
