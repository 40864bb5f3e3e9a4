import os
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from autograder import resources
from autograder.grading import engine
from autograder.prepare import prepare
from autograder.runner.stage import Stage
from autograder.sandbox.sandbox import LAYERS, Sandbox
from autograder.submissions.entries import folder_entries
from autograder.submissions.upload import Person, Upload
from tests.support import ROOT, quick_rubric, write


class Grader:
    """The real engine, with real child processes."""

    def __init__(self, assignment, folder, layers=LAYERS):
        self.assignment = assignment
        self.folder = folder
        self.stage = Stage(Sandbox(2, layers), assignment)
        self.numbers = count()

    def observe(self, files):
        folder = write(self.folder / str(next(self.numbers)), files)
        submission = Upload("student", Person("student"), folder_entries(folder))
        return engine.observe(self.assignment, self.stage, submission)

    def judge(self, case):
        return engine.judge(self.assignment, "student", case)

    def __call__(self, files):
        return self.judge(self.observe(files))

    def all(self, submissions):
        with ThreadPoolExecutor(2) as pool:
            return [self.judge(case) for case in pool.map(self.observe, submissions)]


@pytest.fixture(scope="session")
def quick(tmp_path_factory):
    return quick_rubric(tmp_path_factory.mktemp("rubric") / "rubric.yaml")


@pytest.fixture(scope="session")
def real_assignment():
    return prepare(resources.RUBRIC)


@pytest.fixture(scope="session")
def grade(quick, tmp_path_factory):
    grader = Grader(prepare(quick), tmp_path_factory.mktemp("work"))
    with closing(grader.stage):
        yield grader


@pytest.fixture(scope="session")
def grade_fully(real_assignment, tmp_path_factory):
    grader = Grader(real_assignment, tmp_path_factory.mktemp("work"))
    with closing(grader.stage):
        yield grader


@pytest.fixture
def grader_with(tmp_path):
    made = []

    def make(edit=None, layers=LAYERS, **settings):
        rubric = quick_rubric(tmp_path / "rubric.yaml", edit, **settings)
        made.append(Grader(prepare(rubric), tmp_path / f"work{len(made)}", layers))
        return made[-1]

    yield make
    for grader in made:
        grader.stage.close()


@pytest.fixture(scope="session")
def sample_run(tmp_path_factory):
    """`make grade` as the README has it, on the real corpus."""
    out = tmp_path_factory.mktemp("sample") / "it's out"
    unset = ("SUBMISSIONS", "RUBRIC", "GRADEBOOK")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    printed = subprocess.check_output(
        ["make", "grade", f"OUT={out}"], cwd=ROOT, text=True, env=environment
    )
    return out, printed


@pytest.fixture(scope="module")
def open_folder():
    """Unlike tmp_path, any user can enter it."""
    folder = Path(tempfile.mkdtemp()).resolve()
    folder.chmod(0o755)
    yield folder
    shutil.rmtree(folder)
