"""Containment as the grader uses it, with whole submissions."""

import os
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
from tests.programs import OUTSIDE, SHAPES, STAGES, alone, program, starting_with
from tests.support import (
    AUTO_MAX,
    SAMPLE_CLASS,
    autograder,
    grades,
    quick_rubric,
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
def test_the_corpus_cannot_be_changed(box_with, real_assignment, wanted):
    box_with(wanted)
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
        assert run(runner, code, real_assignment.datasets["full"]).stdout == "True\n"


def test_the_environment_is_clean_and_our_packages_are_out_of_reach(grade):
    code = "import os, sys\nprint('PYTEST_CURRENT_TEST' in os.environ, repr(sys.stdin.read()))\n"
    outcome = run(grade.runner, code + "import autograder", grade.assignment.datasets["tiny"])
    assert outcome.stdout == "False ''\n"
    assert outcome.crash.kind == "ModuleNotFoundError"


@pytest.mark.slow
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
        started = grader.children(recursive=True)
        grader.send_signal(how)
    wait_until(lambda: all(map(has_ended, started)), 10)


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


@pytest.mark.slow
def test_a_full_disk_is_an_error_until_there_is_room(small_disk, quick, tmp_path):
    logs = starting_with("with open('log.txt', 'w') as log:\n    log.write('x' * 5_000_000)\n")
    arguments = "grade", write(tmp_path / "ann", logs), "--rubric", quick, "--out", tmp_path / "out"
    autograder(*arguments, code=2, TMPDIR=str(small_disk))
    assert grades(tmp_path / "out")["ann"]["status"] == "error"
    feedback = (tmp_path / "out" / "students" / "ann" / "feedback.html").read_text()
    assert f"The disk that holds {small_disk} is full" in feedback
    assert "Traceback" not in feedback
    autograder(*arguments)
    row = grades(tmp_path / "out")["ann"]
    assert (row["status"], row["auto_score"]) == ("graded", "80")


@pytest.mark.slow
def test_a_class_on_one_busy_core_loses_nothing(tmp_path):
    """By the clock, each run takes several times its limit."""
    work = "import time\nwhile time.process_time() < 0.1: pass\n"
    for number in range(24):
        write(tmp_path / "class" / f"s{number}", starting_with(f"{work}# {number}\n"))
    rubric = quick_rubric(tmp_path / "rubric.yaml", lambda r: r["limits"].update(seconds=0.8))
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [max(cores)])
    try:
        autograder(
            "grade", tmp_path / "class", "--rubric", rubric, "--out", tmp_path / "out", "--jobs", 24
        )
    finally:
        os.sched_setaffinity(0, cores)
    rows = grades(tmp_path / "out").values()
    assert [(row["status"], row["auto_score"]) for row in rows] == [("graded", "80")] * 24


@pytest.mark.slow
def test_verdicts_are_the_same_warm_and_cold(grader_with, monkeypatch):
    warm = grader_with()
    monkeypatch.setenv("AUTOGRADER_WITHOUT", "warm")
    cold = grader_with()
    is_warm, tiny = "import sys; print('-c' not in sys.orig_argv)", warm.assignment.datasets["tiny"]
    assert [run(each.runner, is_warm, tiny).stdout for each in (warm, cold)] == [
        "True\n",
        "False\n",
    ]
    samples = [
        {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
        for folder in sorted(SAMPLE_CLASS.iterdir())
        if folder.is_dir()
    ]
    mistaken = [program("file", name) for names in (*STAGES.values(), OUTSIDE) for name in names]
    for files in (*samples, *map(program, SHAPES), *mistaken):
        assert warm(files) == cold(files)
