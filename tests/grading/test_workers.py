"""Real worker processes, and the start that the first student gets."""

import pickle
import subprocess
import sys
from contextlib import closing

import pytest

from autograder.grading.engine import work_in
from autograder.grading.scoring import score
from autograder.grading.workers import Workers, check_all, start_early
from autograder.submissions.entries import memory_entry
from tests.programs import program
from tests.support import ROOT, SAMPLE_CLASS, wait_until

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
def checker(grade, tmp_path):
    class Checker:
        assignment = grade.assignment

        def work(self, *mistakes):
            files = program("file", *mistakes).items()
            return work_in(self.assignment, [memory_entry(n, text.encode()) for n, text in files])

        def start(self, work):
            start_early(self.assignment, work, workers, tmp_path)

        def mistakes(self, **works):
            found = check_all(self.assignment, works.items(), workers, tmp_path)
            rubric = self.assignment.rubric
            return sorted((tag, score(rubric, tag, checked).diagnoses) for tag, checked in found)

    with closing(Workers(2)) as workers:
        Checker.workers = workers
        yield Checker()


@pytest.mark.parametrize("has_finished", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_work_that_was_started_early_is_checked_once(checker, tmp_path, has_finished):
    checker.start(checker.work())
    assert len(checker.workers.busy) == 1
    if has_finished:
        wait_until(lambda: any(tmp_path.glob("checked/*.json")))
    assert checker.mistakes(one=checker.work()) == [("one", [])]
    assert len(checker.workers.processes) == 1
    checker.start(checker.work())
    assert not checker.workers.busy


def test_an_early_result_goes_only_to_the_same_work(checker):
    checker.start(checker.work("lowercases"))
    right = checker.work()
    assert checker.mistakes(one=right, two=right) == [("one", []), ("two", [])]


def test_a_worker_is_sent_no_answer_key_of_a_set_and_finds_the_same_one(grade):
    for dataset in grade.assignment.datasets.values():
        key, sent = dataset.key, pickle.loads(pickle.dumps(dataset))
        assert "key" not in vars(sent)
        assert (sent, sent.digest, sent.key) == (dataset, dataset.digest, key)


def test_the_first_student_does_not_wait_for_pytest_or_the_gradebook_to_be_imported():
    code = "import sys, autograder.commands.grade, autograder.prepare, autograder.reviews.subject"
    code += ", autograder.grading.engine, autograder.reviews.observe; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split())
    assert "autograder.grading.workers" in loaded
    assert not {"jinja2", "filelock", "pytest", "autograder.gradebook.store"} & loaded


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only forked workers inherit the wrapper")
def test_no_process_parses_python_in_two_threads(quick, tmp_path):
    """On Python 3.11, that now and then raises SystemError."""
    log, out = tmp_path / "log", tmp_path / "out"
    arguments = "grade", SAMPLE_CLASS, "--rubric", quick, "--out", out, "--jobs", "2", log
    subprocess.run([sys.executable, "-c", NOTE_WHO_PARSES, *arguments], cwd=ROOT, check=True)
    processes = [line.split()[0] for line in set(log.read_text().splitlines())]
    assert len(processes) == len(set(processes)) == 3
