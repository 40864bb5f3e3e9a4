"""Containment as the grader uses it, with whole submissions."""

import signal
import sys
from contextlib import closing

import psutil
import pytest

from autograder import resources
from autograder.runner.records import Request
from autograder.runner.runner import Runner
from autograder.sandbox.job import Layers
from autograder.sandbox.sandbox import LAYERS, Sandbox
from tests.programs import alone, program
from tests.support import (
    AUTO_MAX,
    autograder,
    grades,
    start,
    student_code_is_running,
    wait_until,
    write,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the layers are Linux's")


def run(runner, code, dataset):
    return runner.start(Request({"p.py": code.encode()}, "p.py", dataset.folders), 20, 1)()


@pytest.mark.parametrize("wanted", [(), ("user",), ("landlock",), ("seccomp",), LAYERS], ids=str)
def test_a_correct_program_is_graded_inside_each_layer(grader_with, wanted):
    assert grader_with(layers=wanted)(program()).auto_score == AUTO_MAX


def test_the_rubric_cannot_be_read(box_with, grade):
    box_with(["landlock"])
    outcome = run(
        grade.runner, f"open({str(resources.RUBRIC)!r})", grade.assignment.datasets["tiny"]
    )
    assert outcome.crash.kind == "PermissionError"


@pytest.mark.parametrize("wanted", [("user",), ("landlock", "seccomp")], ids=str)
def test_the_corpus_cannot_be_changed(real_assignment, wanted):
    code = """
import os, sys
review = sys.argv[1] + '/0_9.txt'
mode = os.stat(review).st_mode
for attempt in (lambda: open(review, 'a'), lambda: open(review + '.new', 'x')):
    try:
        attempt()
        print('changed')
    except PermissionError:
        pass
try:
    os.chmod(review, mode ^ 0o100)
except PermissionError:
    pass
print(os.stat(review).st_mode == mode)
"""
    with closing(Runner(Sandbox(1, wanted), real_assignment.rubric)) as runner:
        if not all(getattr(runner.sandbox.layers, layer) for layer in wanted):
            pytest.skip("this machine lacks the layer")
        assert run(runner, code, real_assignment.datasets["full"]).stdout == "True\n"


def test_the_environment_is_clean_and_our_packages_are_out_of_reach(grade):
    code = "import os, sys\nprint('PYTEST_CURRENT_TEST' in os.environ, repr(sys.stdin.read()))\n"
    outcome = run(grade.runner, code + "import autograder", grade.assignment.datasets["tiny"])
    assert outcome.stdout == "False ''\n"
    assert outcome.crash.kind == "ModuleNotFoundError"


def test_many_sleeping_children_are_stopped(grade):
    code = "import os, time\nall(os.fork() for _ in range(150))\ntime.sleep(60)"
    result = grade(alone(code))
    assert (result.to_fix[0].title, result.status) == ("Your program was stopped", "review")
    assert grade(program()).auto_score == AUTO_MAX


def test_memory_is_limited_even_with_no_layer(grader_with):
    grade = grader_with(lambda rubric: rubric["limits"].update(memory_mb=80), layers=())
    code = "import time\nkept = [b'x' * 10**6 + bytes(n) for n in range(200)]\ntime.sleep(60)"
    assert grade(alone(code)).diagnoses == ["out-of-memory"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_student_code_ends_with_the_grader(quick, tmp_path, how):
    folder = write(tmp_path / "sleeper", alone("import time\ntime.sleep(120)"))
    with start("grade", folder, "--rubric", quick, "--out", tmp_path / "out") as grader:
        wait_until(lambda: student_code_is_running(grader))
        family = grader.children(recursive=True)
        grader.send_signal(how)
    wait_until(lambda: all(map(has_ended, family)), 10)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_without_layers_grading_works_and_warns_once(quick, tmp_path):
    for name in ("one", "two"):
        write(tmp_path / "class" / name, program())
    arguments = "grade", tmp_path / "class", "--rubric", quick, "--out", tmp_path / "out"
    printed = autograder(*arguments, AUTOGRADER_WITHOUT=",".join(LAYERS))
    assert printed.count("Warning") == 1
    assert "read and change your files" in printed
    assert {row["auto_score"] for row in grades(tmp_path / "out").values()} == {"80"}
    assert Layers(limits=True, landlock=6, seccomp=True).warning() == ""
