"""What runs share, and what the machine's trouble does to them."""

import zipfile
from contextlib import closing
from dataclasses import replace

import pytest

from autograder.dataset import Dataset
from autograder.errors import GraderError
from autograder.runner.packages import install
from autograder.runner.records import Request
from autograder.runner.runner import Runner
from autograder.sandbox.sandbox import LAYERS, Sandbox
from tests.support import write

READ = "import os, sys\nprint(open(os.path.join(sys.argv[1], 'a.txt')).read())\n"
SPOIL = """
import os, sys
for spoil in (lambda p: open(p, 'w'), lambda p: os.chmod(p, 0), os.remove):
    try:
        spoil(os.path.join(sys.argv[1], 'a.txt'))
    except OSError:
        pass
"""


def start(runner, code, dataset=None):
    arguments = dataset.folders if dataset else []
    return runner.start(Request({"p.py": code.encode()}, "p.py", arguments), 20, 1)


@pytest.fixture
def small_set(grade):
    spec = grade.assignment.datasets["tiny"].spec
    return Dataset(spec, ("pos",), ["pos/a.txt"], {"pos/a.txt": b"good"})


@pytest.mark.parametrize("layers", [(), ("user",), ("landlock",), ("landlock", "seccomp")], ids=str)
def test_no_run_can_spoil_a_set_for_the_next(grade, small_set, layers):
    with closing(Runner(Sandbox(2, layers), grade.assignment.rubric)) as runner:
        assert start(runner, SPOIL, small_set)().ended_well
        both = [start(runner, READ, small_set) for _ in range(2)]
        mode = start(
            runner, READ + "print(os.stat(sys.argv[1] + '/a.txt').st_mode > 0o100000)", small_set
        )
        assert [wait().stdout for wait in both] == ["good\n"] * 2
        assert mode().stdout == "good\nTrue\n"


@pytest.mark.parametrize("layers", [("user",), ("landlock", "seccomp")], ids=str)
def test_a_set_that_waits_between_runs_cannot_be_read(grade, small_set, layers):
    with closing(Runner(Sandbox(1, layers), grade.assignment.rubric)) as runner:
        if not runner.sandbox.layers.protect_files:
            pytest.skip("this machine lacks the layer")
        start(runner, READ, small_set)()
        (file,) = runner.tools.spare_sets.rglob("a.txt")
        assert start(runner, f"open({str(file)!r})")().crash.kind == "PermissionError"


class Checkable(Dataset):
    def is_whole(self, root):
        return (root / "pos" / "a.txt").exists() and (root / "pos" / "a.txt").read_text() == "good"


def test_a_damaged_copy_of_a_large_set_is_never_graded_on(
    grade, small_set, tmp_path, open_folder, monkeypatch
):
    monkeypatch.setattr("platformdirs.site_cache_dir", lambda _: open_folder / "cache")
    monkeypatch.setattr(
        "autograder.sandbox.sandbox.find_interpreter", lambda _: grade.runner.sandbox.python
    )
    root = write(tmp_path / "set", {"pos/a.txt": "good"})
    write(open_folder / "cache" / "set", {"pos/a.txt": "damaged"})
    dataset = Checkable(small_set.spec, ("pos",), ["pos/a.txt"], root=root)
    with closing(Runner(Sandbox(1, LAYERS), grade.assignment.rubric)) as runner:
        if not runner.sandbox.layers.user:
            pytest.skip("only root needs a copy")
        assert start(runner, READ, dataset)().stdout == "good\n"


@pytest.fixture
def own_index(tmp_path, monkeypatch):
    """One small package, and pip set up as some people have it."""
    with zipfile.ZipFile(tmp_path / "tally-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tally.py", "answer = 42")
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: tally\nVersion: 1.0\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "RECORD": "",
        }.items():
            wheel.writestr(f"tally-1.0.dist-info/{name}", text)
    settings = {"PIP_USER": "1", "PIP_REQUIRE_VIRTUALENV": "1", "PIP_NO_INDEX": "1"}
    settings |= {"PIP_FIND_LINKS": str(tmp_path), "AUTOGRADER_CACHE": str(tmp_path / "cache")}
    for name, value in settings.items():
        monkeypatch.setenv(name, value)


@pytest.mark.slow
def test_packages_are_installed_whatever_the_users_pip_prefers(grade, own_index):
    rubric = replace(grade.assignment.rubric, packages=["tally"])
    with closing(Runner(Sandbox(1, ("landlock", "seccomp")), rubric)) as runner:
        assert start(runner, "import tally; print(tally.answer)")().stdout == "42\n"


@pytest.mark.slow
def test_a_package_that_cannot_be_installed_is_named(own_index):
    with pytest.raises(GraderError, match="No matching distribution found for tallly"):
        install(["tallly"])
