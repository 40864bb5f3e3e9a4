"""Everything that is fetched with pip, when pip is set up as some people have it."""

import hashlib
import sys
import sysconfig
import zipfile
from contextlib import closing
from dataclasses import replace

import pytest

from autograder.errors import GraderError
from autograder.kit.packing import packages as kit_packages
from autograder.reviews import corpus_sources
from autograder.runner.packages import install
from autograder.runner.records import Request
from autograder.runner.runner import Runner
from autograder.sandbox.sandbox import Sandbox

pytestmark = pytest.mark.slow


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    """The only package that pip can find."""
    path = tmp_path / "tally-1.0-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("tally.py", "answer = 42")
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: tally\nVersion: 1.0\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "RECORD": "",
        }.items():
            archive.writestr(f"tally-1.0.dist-info/{name}", text)
    settings = {"PIP_USER": "1", "PIP_REQUIRE_VIRTUALENV": "1", "PIP_NO_INDEX": "1"}
    settings |= {"PIP_FIND_LINKS": str(tmp_path), "AUTOGRADER_CACHE": str(tmp_path / "cache")}
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    return path.read_bytes()


@pytest.fixture
def no_virtual_environment(monkeypatch):
    """Only outside one does PIP_REQUIRE_VIRTUALENV refuse anything."""
    monkeypatch.setenv("PYTHONPATH", sysconfig.get_path("purelib"))
    monkeypatch.setattr(sys, "executable", sys._base_executable)


def test_student_code_can_import_the_rubrics_packages(grade, wheel):
    rubric = replace(grade.assignment.rubric, packages=["tally"])
    request = Request({"p.py": b"import tally; print(tally.answer)"}, "p.py")
    with closing(Runner(Sandbox(1, ("landlock", "seccomp")), rubric)) as runner:
        assert runner.start(request, 20, 1)().stdout == "42\n"


def test_a_package_that_cannot_be_installed_is_named(wheel, no_virtual_environment):
    with pytest.raises(GraderError, match="No matching distribution found for tallly"):
        install(["tallly"])


def test_the_kits_packages_are_fetched(wheel, no_virtual_environment, tmp_path, monkeypatch):
    lock = tmp_path / "requirements.lock"
    lock.write_text(f"tally==1.0 --hash=sha256:{hashlib.sha256(wheel).hexdigest()}")
    monkeypatch.setattr(kit_packages, "LOCK", lock)
    assert kit_packages.packed_packages()["packages/tally.py"] == b"answer = 42"


def test_the_corpus_is_fetched_only_with_the_right_hash(wheel, no_virtual_environment, monkeypatch):
    monkeypatch.setattr(corpus_sources, "WHEEL", "tally==1.0")
    with pytest.raises(GraderError, match="has the wrong hash"):
        corpus_sources.download_wheel()
    monkeypatch.setattr(corpus_sources, "WHEEL_SHA256", hashlib.sha256(wheel).hexdigest())
    assert corpus_sources.download_wheel() == wheel
