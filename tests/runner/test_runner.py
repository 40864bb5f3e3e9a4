"""What runs share, and what the machine's trouble does to them."""

from contextlib import closing

import pytest

from autograder.dataset import Dataset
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
