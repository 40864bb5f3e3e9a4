"""What setup.sh accepts: a new enough Python, and only the wheels that were locked."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from autograder.resources import PACKAGE
from tests.support import write

SCRIPTS = PACKAGE / "gradescope"


def set_up(folder, python, lock=""):
    shutil.copy(SCRIPTS / "setup.sh", folder)
    (folder / "stopped.json").touch()
    (folder / "requirements.lock").write_text(lock)
    environment = os.environ | {"PYTHON": str(python), "PIP_USER": "1"}
    script = ["bash", folder / "setup.sh"]
    return subprocess.run(script, env=environment, capture_output=True, text=True)


def test_an_old_python_is_named(tmp_path):
    old = tmp_path / "python3"
    old.write_text(
        f"#!{sys.executable}\nimport sys\nsys.version_info = (3, 8, 10)\n"
        "print('Python 3.8.10') if sys.argv[1] == '--version' else exec(sys.argv[2])\n"
    )
    old.chmod(0o755)
    done = set_up(tmp_path, old)
    assert done.returncode == 1
    assert "needs Python 3.10 or later, and this image has Python 3.8.10" in done.stderr
    assert not (tmp_path / ".venv").exists()


def test_every_locked_package_has_hashes():
    packages = (SCRIPTS / "requirements.lock").read_text().replace("\\\n", "").splitlines()
    assert packages
    assert all("--hash=sha256:" in package for package in packages)


@pytest.mark.slow
def test_a_file_that_is_not_the_locked_one_is_refused(tmp_path):
    pinned = re.search(r"^iniconfig==\S+", (SCRIPTS / "requirements.lock").read_text(), re.M)[0]
    done = set_up(tmp_path, sys.executable, f"{pinned} --hash=sha256:{'0' * 64}\n")
    assert done.returncode
    assert "DO NOT MATCH THE HASHES" in done.stderr


@pytest.mark.slow
def test_a_package_with_no_wheel_is_not_built(tmp_path, monkeypatch):
    built = tmp_path / "built"
    files = {
        "pyproject.toml": "[build-system]\nrequires=[]\nbuild-backend='make'\nbackend-path=['.']",
        "make.py": f"open({str(built)!r}, 'w')",
    }
    source = write(tmp_path / "index" / "tally-1.0", files)
    archive = Path(shutil.make_archive(source, "gztar", source.parent, source.name))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(archive.parent))
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    done = set_up(tmp_path, sys.executable, f"tally==1.0 --hash=sha256:{checksum}\n")
    assert not built.exists()
    assert done.returncode
    assert "No matching distribution found for tally" in done.stderr
