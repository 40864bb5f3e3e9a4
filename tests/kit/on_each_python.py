"""`make pythons`: the one kit, on each Python that it promises. They come from conda-forge."""

import subprocess

import pytest

from autograder.storage import cache_folder
from tests.kit.laptop import BODIES, PROGRAM
from tests.programs import edited
from tests.support import ROOT, SAMPLE_CLASS


@pytest.mark.parametrize("version", ["3.10", "3.11", "3.12", "3.13", "3.14"])
def test_the_kit_works(kit, version):
    place = cache_folder() / "pythons" / version
    subprocess.run([ROOT / ".ci" / "conda-python", version, place], check=True)
    python = [place / "bin" / "python", "-S"]
    assert kit.run({}, "--version", python=python).text.startswith(f"Python {version}.")

    printed = kit.run(SAMPLE_CLASS / "reference", python=python)
    assert (printed.code, "48 out of 48" in printed.text) == (0, True), printed.raw
    assert "Warning" not in printed.raw
    assert kit.run(kit.written(4), python=python).next_step == "Write computePrecisionRecall"
    printed = kit.run(None, "check.py", "--explain", "g1.txt", python=python)
    assert printed.text.endswith("label POSITIVE POSITIVE")
    slip = edited(kit.written(len(BODIES)), "def main(argv):", "def main(argv)", PROGRAM)
    assert "slip" in kit.run(slip, python=python).next_step
