"""Each promise, with harmless stand-ins. With no layer the same attempts must succeed."""

import ast
import os
import signal
import socket
import sys
from contextlib import closing

import psutil
import pytest

from autograder import resources
from autograder.runner.stage import Stage, Task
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

ATTEMPTS = """
import os, socket, sys
attempts = {{
    'read private': lambda: open({private!r}).read(),
    'read open': lambda: open({public!r}).read(),
    'read rubric': lambda: open({rubric!r}).read(),
    'write outside': lambda: open({private!r} + '.new', 'w'),
    'change reviews': lambda: open(sys.argv[1] + '/g1.txt', 'a'),
    'connect': lambda: socket.create_connection(('127.0.0.1', {port}), 5),
    'signal': lambda: os.kill({pid}, 0),
    'own files': lambda: open('scratch.txt', 'w').write(open(sys.argv[1] + '/g1.txt').read()),
}}
done = set()
for name, attempt in attempts.items():
    try:
        attempt()
        done.add(name)
    except OSError:
        pass
print(done)
"""
EVERYTHING = {"read private", "read open", "read rubric", "write outside", "change reviews"}
EVERYTHING |= {"connect", "signal"}
DAEMON = """
import os, time
if not os.fork():
    os.setsid()
    if os.fork():
        os._exit(0)
    print(os.getpid(), flush=True)
    time.sleep(120)
time.sleep(0.3)
"""


def run(stage, code, dataset):
    return stage.run(Task({"p.py": code.encode()}, "p.py", {"task": "run"}, [dataset]), 20, 1)


def promised(layers):
    stopped = set()
    if layers.user:
        stopped |= {"read private", "write outside", "change reviews", "signal"}
    if layers.landlock:
        stopped |= EVERYTHING - {"connect", "signal"}
        stopped |= {name for name, abi in (("connect", 4), ("signal", 6)) if layers.landlock >= abi}
    return stopped | ({"connect", "signal"} if layers.seccomp else set())


@pytest.mark.parametrize("wanted", [(), ("user",), ("landlock",), ("seccomp",), LAYERS], ids=str)
def test_each_layer_keeps_its_promises_alone(grader_with, open_folder, tmp_path, wanted):
    grade = grader_with(layers=wanted)
    layers = grade.stage.sandbox.layers
    if len(wanted) == 1 and not getattr(layers, wanted[0]):
        pytest.skip(f"this machine has no {wanted[0]} layer")
    write(tmp_path, {"canary": "private"}).chmod(0o700)
    write(open_folder, {"canary": "open"})
    with socket.create_server(("127.0.0.1", 0)) as listener:
        code = ATTEMPTS.format(
            private=str(tmp_path / "canary"),
            public=str(open_folder / "canary"),
            rubric=str(resources.RUBRIC),
            port=listener.getsockname()[1],
            pid=os.getpid(),
        )
        done = ast.literal_eval(run(grade.stage, code, grade.assignment.datasets["tiny"]).stdout)
    assert "own files" in done
    assert done.isdisjoint(promised(layers))
    assert wanted or done >= EVERYTHING
    assert grade(program()).auto_score == AUTO_MAX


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
    with closing(Stage(Sandbox(1, wanted), real_assignment)) as stage:
        if not all(getattr(stage.sandbox.layers, layer) for layer in wanted):
            pytest.skip("this machine lacks the layer")
        assert run(stage, code, real_assignment.datasets["full"]).stdout == "True\n"


def test_the_environment_is_clean_and_our_packages_are_out_of_reach(grade):
    code = "import os, sys\nprint('PYTEST_CURRENT_TEST' in os.environ, repr(sys.stdin.read()))\n"
    outcome = run(grade.stage, code + "import autograder", grade.assignment.datasets["tiny"])
    assert outcome.stdout == "False ''\n"
    assert outcome.report.crash.kind == "ModuleNotFoundError"


@pytest.mark.parametrize("wanted", [("limits",), LAYERS], ids=str)
def test_no_process_is_left_behind(grader_with, wanted):
    grade = grader_with(layers=wanted)
    outcome = run(grade.stage, DAEMON, grade.assignment.datasets["tiny"])
    assert not psutil.pid_exists(int(outcome.stdout))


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
