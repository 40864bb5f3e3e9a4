"""The package's entry point, on the grader's own Python, for the built-in checks and others."""

import shutil
import sys

import pytest

from tests.gradescope.test_package import Machine
from tests.programs import program
from tests.support import ROOT, autograder

A2 = ROOT / "assignments" / "a2"


@pytest.mark.parametrize("assignment", [3, pytest.param(2, marks=pytest.mark.slow)])
def test_an_upload_is_graded(assignment, quick, open_folder, tmp_path):
    rubric, upload = {
        3: (quick, program("file", "lowercases")),
        2: (A2 / "rubric.yaml", A2 / "sample_class" / "lower-case"),
    }[assignment]
    autograder("gradescope", "--rubric", rubric, "--out", tmp_path)
    machine = Machine(open_folder / str(assignment))
    shutil.unpack_archive(tmp_path / "autograder.zip", machine.source)
    (machine.source / ".venv").symlink_to(sys.prefix)
    data = machine.run(upload)
    assert (data["extra_data"]["status"], data["extra_data"]["diagnoses"]) == (
        "graded",
        ["lowercases"],
    )
    most = sum(test["max_score"] for test in data["tests"])
    assert most / 2 <= data["score"] < most
