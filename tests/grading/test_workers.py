"""Real worker processes."""

import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from autograder.errors import GraderError
from autograder.grading.engine import work_in
from autograder.grading.scoring import score
from autograder.grading.workers import Workers
from autograder.submissions.entries import memory_entry
from tests.programs import program
from tests.support import AUTO_MAX, ROOT, SAMPLE_CLASS

NOTE_WHO_PARSES = """
import ast, os, sys, threading
from autograder.cli import main
def parse(*arguments, real=ast.parse, log=sys.argv.pop(), **keywords):
    with open(log, 'a') as file:
        print(os.getpid(), threading.get_native_id(), file=file)
    return real(*arguments, **keywords)
ast.parse = parse
main()
"""


@pytest.fixture
def workers(grade, tmp_path):
    with closing(Workers(grade.assignment, tmp_path, 2)) as pool:
        yield pool


@pytest.fixture
def work(grade):
    def make(*mistakes):
        files = program("file", *mistakes).items()
        return work_in(grade.assignment, [memory_entry(n, text.encode()) for n, text in files])

    return make


def mistakes_found(grade, workers, **works):
    rubric = grade.assignment.rubric
    found = workers.check_all(works.items())
    return {tag: score(rubric, tag, checked).diagnoses for tag, checked in found}


@pytest.mark.slow
def test_each_result_comes_with_its_tag_from_no_more_workers_than_allowed(grade, workers, work):
    started, found = set(), {}
    for tag, checked in workers.check_all({1: work(), 2: work("lowercases"), 3: work()}.items()):
        started.update(multiprocessing.active_children())
        found[tag] = score(grade.assignment.rubric, "student", checked).diagnoses
    assert found == {1: [], 2: ["lowercases"], 3: []}
    assert len(started) == 2
    workers.close()
    assert not multiprocessing.active_children()


def test_work_that_was_checked_before_needs_no_worker(grade, workers, work, tmp_path):
    first = mistakes_found(grade, workers, one=work("lowercases"))
    workers.close()
    with closing(Workers(grade.assignment, tmp_path, 2)) as again:
        assert mistakes_found(grade, again, one=work("lowercases")) == first
        assert not multiprocessing.active_children()


def test_a_process_with_threads_does_not_fork(workers, work):
    started = []

    def works():
        yield "one", work()
        started.extend(multiprocessing.active_children())

    with ThreadPoolExecutor(1) as thread:
        found = thread.submit(dict, workers.check_all(works())).result()
    assert {outcome.state for outcome in found["one"].outcomes} == {"passed"}
    assert [type(worker) for worker in started] == [multiprocessing.get_context("spawn").Process]


def test_the_graders_own_process_does_without_pytest():
    code = "import sys, autograder.commands.grade; print('pytest' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert printed.strip() == "False"


def test_a_worker_that_dies_costs_only_its_own_work(grade, workers, work):
    def works():
        yield "lost", work("lowercases")
        workers.interrupt()
        yield "next", work()

    found = dict(workers.check_all(works()))
    assert "ended unexpectedly" in found["lost"].error
    assert score(grade.assignment.rubric, "next", found["next"]).auto_score == AUTO_MAX


def test_the_machines_trouble_is_an_error_and_never_a_score(grade, monkeypatch):
    def refuse(job):
        raise GraderError("The disk is full.")

    assert grade(program()).auto_score == AUTO_MAX
    monkeypatch.setattr(grade.runner.sandbox, "start", refuse)
    result = grade(program())
    assert result.status == "error"
    assert any("The disk is full." in item.reason for item in result.items)


def test_a_worker_is_sent_no_answer_key_of_a_set_and_finds_the_same_one(grade):
    for dataset in grade.assignment.datasets.values():
        key, sent = dataset.key, pickle.loads(pickle.dumps(dataset))
        assert "key" not in vars(sent)
        assert (sent, sent.digest, sent.key) == (dataset, dataset.digest, key)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only forked workers inherit the wrapper")
def test_no_process_parses_python_in_two_threads(quick, tmp_path):
    """On Python 3.11, that now and then raises SystemError."""
    log, out = tmp_path / "log", tmp_path / "out"
    arguments = "grade", SAMPLE_CLASS, "--rubric", quick, "--out", out, "--jobs", "2", log
    subprocess.run([sys.executable, "-c", NOTE_WHO_PARSES, *arguments], cwd=ROOT, check=True)
    processes = [line.split()[0] for line in set(log.read_text().splitlines())]
    assert len(processes) == len(set(processes)) == 3
